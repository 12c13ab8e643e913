from typing import Any, TypeAlias

Answer: TypeAlias = tuple[list[Any], float, list[Any] | None, int]

class Router:
    def routes(
        self, pairs: list[tuple[int, int] | None], max_expansions: int = ...
    ) -> list[Answer]: ...
