"""The kinds of data frame, behind one interface."""

import os
import pickle
from collections.abc import Callable, Mapping
from copy import deepcopy
from functools import cached_property
from typing import Any, NamedTuple

from . import _engine
from ._columns import column_from, is_from
from ._errors import DataError, RequestError


class _Opened(NamedTuple):
    names: list[Any]
    values_at: Callable[[int], Any]
    row_labels: Any = None


class Frame:
    """The caller's data as they are now. Sorting or assigning to their frame later changes nothing.

    Attributes:
        names: Of all the columns.
        index: The row labels, if the data have any.
        native: The engine's view, which fetches a column when an analysis first names it.
        spark: The means of asking about each row, if the rows are Spark's.
    """

    def __init__(self, data: object, copy: bool = False) -> None:
        self.native: _engine.Source
        self.spark = None
        if is_from("pyspark", data) and hasattr(data, "mapInArrow"):
            from ._spark import SparkRows

            self.spark = SparkRows(data)
            self.names, self.index, self.native = self.spark.names, None, self.spark.native
            return
        opened = _opened(data, copy)
        names = [str(name) for name in opened.names]

        def fetch(position: int) -> _engine.Column:
            values = opened.values_at(position)
            if isinstance(values, _engine.Column):
                return values
            return column_from(values, names[position])

        self.names = names
        self.index = opened.row_labels
        self.native = _engine.Frame(names, fetch, not copy)

    def rows(self) -> int:
        """Of data in memory."""
        return self.native.rows() if isinstance(self.native, _engine.Frame) else 0

    def check_unchanged(self) -> None:
        if isinstance(self.native, _engine.Frame):
            self.native.check_unchanged()

    def term(self, text: str) -> str:
        """`text` in backticks if it is a column's name that a formula would misread."""
        return f"`{text}`" if not text.isidentifier() and text in self._name_set else text

    @cached_property
    def _name_set(self) -> frozenset[str]:
        return frozenset(self.names)


def _opened(data: Any, copy: bool) -> _Opened:
    if is_from("pandas", data) and hasattr(data, "columns"):
        frame = data.copy(deep=copy)
        labels = frame.columns.tolist()
        if frame.columns.is_unique:  # Asking by label takes half the time.
            return _Opened(labels, lambda j: frame[labels[j]], frame.index)
        return _Opened(labels, lambda j: frame.iloc[:, j], frame.index)
    if is_from("polars", data) and hasattr(data, "to_series"):
        # Polars shares the memory of every copy but this one.
        frame = pickle.loads(pickle.dumps(data)) if copy else data.clone()
        return _Opened(frame.columns, frame.to_series)
    if is_from("pyarrow", data) and hasattr(data, "column_names"):
        table = deepcopy(data) if copy else data
        return _Opened(table.column_names, table.column)
    if isinstance(data, Mapping):
        return _opened_mapping(deepcopy(dict(data)) if copy else data)
    if getattr(getattr(data, "dtype", None), "names", None):
        return _opened({name: data[name] for name in data.dtype.names}, copy)
    if hasattr(data, "__arrow_c_stream__") and not is_from("pandas", data):
        if copy:
            raise RequestError("copy=True cannot copy a stream. Collect it in a table first.")
        columns = _engine.arrow_columns(data.__arrow_c_stream__())
        return _Opened([name for name, _ in columns], lambda j: columns[j][1])
    raise RequestError(
        "data= takes a pandas, Polars or Spark frame, an Arrow table or a dict of arrays, not "
        f"{type(data).__name__}.{_advice(data)}"
    )


def _opened_mapping(data: Mapping[Any, Any]) -> _Opened:
    columns = list(data.values())
    indexes = [
        values.index for values in columns if is_from("pandas", values) and hasattr(values, "index")
    ]
    if not all(index.equals(indexes[0]) for index in indexes[1:]):
        raise DataError(
            "The Series in the dict have different indexes, so their rows may not match. Put them "
            "in one DataFrame first."
        )
    return _Opened(list(data), columns.__getitem__, indexes[0] if indexes else None)


def _advice(data: object) -> str:
    if isinstance(data, str) and " ~" in data:
        return " Give the formula first, and then the data."
    if isinstance(data, str | os.PathLike):
        return " Read the file with pandas or Polars first, or use the logitude command."
    return " Call its collect() first." if hasattr(data, "collect") else ""
