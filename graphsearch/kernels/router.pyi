from typing import Any

class Router:
    def routes(
        self, pairs: list[tuple[int, int] | None]
    ) -> list[tuple[list[Any], float, list[Any] | None, int]]: ...
