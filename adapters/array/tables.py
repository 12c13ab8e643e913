"""Take the columns of a graph out of a pandas, polars or Arrow table."""

from decimal import Decimal
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np

from graphsearch.core.costs import as_number
from graphsearch.core.errors import ArgumentError, InvalidCostError, InvalidGraphError, show


class Table:
    """Each method returns a column as an array or a list, or names the first row at fault."""

    def __init__(self, table: Any) -> None:
        frame: Any = nw.from_native(table, pass_through=True)
        if not isinstance(frame, nw.DataFrame | nw.LazyFrame):
            raise ArgumentError(
                f"from_table takes a pandas, polars or Arrow table, not a {type(table).__name__}"
            )
        self._frame: Any = frame.collect() if isinstance(frame, nw.LazyFrame) else frame
        self.columns: list[Any] = list(self._frame.columns)

    def _column(self, name: Any, role: str, fault: type[Exception], advice: str) -> Any:
        if name not in self.columns:
            names = ", ".join(map(show, self.columns))
            raise ArgumentError(f"{role}={show(name)} names no column; there are {names}")
        column = self._frame.get_column(name)
        missing = column.is_null().to_numpy()
        if column.dtype.is_float() and not missing.any():
            missing = np.isnan(column.to_numpy())
        if missing.any():
            raise fault(f"row {missing.argmax()} of column {show(name)} is null or NaN; {advice}")
        is_plain = column.dtype.is_integer() or column.dtype.is_float()
        return column.to_numpy() if is_plain or column.dtype == nw.Datetime else column.to_list()

    def ends(self, name: Any, role: str) -> Any:
        """Return a column of nodes."""
        return self._column(name, role, InvalidGraphError, "it names no node, so drop or fill it")

    def costs(self, name: Any) -> Any:
        """Return a column of numbers. Decimals become floats."""
        costs = self._column(name, "weight", InvalidCostError, "give a number, or inf for no edge")
        if isinstance(costs, np.ndarray) and costs.dtype.kind in "iuf":
            return costs
        if faults := [row for row, cost in enumerate(costs) if as_number(cost) is None]:
            # In a column of text, the cell that is no numeral is the likely cause.
            row = next((row for row in faults if not _is_numeral(costs[row])), faults[0])
            kind = "text" if isinstance(costs[row], str) else "no number"
            raise InvalidCostError(
                f"row {row} of column {show(name)} holds {show(costs[row])}, which is {kind}; "
                "convert the column to numbers"
            )
        return [float(cost) if isinstance(cost, Decimal) else cost for cost in costs]

    def flags(self, name: Any) -> Any:
        """Return a column of booleans. 0 and 1 will do."""
        flags = self._column(name, "directed", InvalidGraphError, "give True or False")
        for row, flag in enumerate(flags):
            if flag not in (False, True):
                raise InvalidGraphError(
                    f"row {row} of column {show(name)} holds {show(flag)}, not True or False"
                )
        return np.array(flags, bool)


def _is_numeral(cell: object) -> bool:
    try:
        return bool(np.isfinite(float(cell)))  # type: ignore[arg-type]
    except (TypeError, ValueError):
        return False
