"""Tables, and the results that hold them."""

from collections.abc import Callable, Iterator, Mapping
from difflib import get_close_matches
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _engine
from ._alignment import Alignment, InputRows
from ._errors import Note, RequestError
from ._figure import Figure
from ._output import Path, Printable

if TYPE_CHECKING:
    import pandas
    import polars
    import pyarrow

# Columns and entries that count or number something, and so are integers when they are whole.
_COUNTS = ("n", "events", "model", "row")


class Table(Printable):
    """Named results, stored by column. A table never changes.

    `table["estimate"]` is a read-only NumPy array: floats with NaN where there is no value, or
    objects with None for text. `len(table)` counts its rows, and iterating gives each as a dict.
    """

    def __init__(self, result: _engine.Result, name: str, rows: InputRows | None = None) -> None:
        self._result = result
        self._name = name
        self._input_rows = rows

    @property
    def name(self) -> str:
        """Such as "effects" or "coefficients"."""
        return self._name

    @property
    def columns(self) -> list[str]:
        """The names of the columns. Each variable of `by` and `at` has one."""
        return list(self._stored)

    def row(self, term: str | None = None, /, **values: object) -> dict[str, Any]:
        """The one row with this term and these values, as a dict.

            effects.row("age", sex="male")["estimate"]

        Raises:
            KeyError: No row matches, or several do.
        """
        wanted = values if term is None else {"term": term, **values}
        matches = np.ones(len(self), dtype=bool)
        for name, value in wanted.items():
            matches &= self._column(name) == value
        if matches.sum() != 1:
            raise KeyError(f"{matches.sum()} rows of '{self.name}' match {wanted}, and one must.")
        return {name: self._column(name).item(matches.argmax()) for name in self._stored}

    def to_dict(self) -> dict[str, NDArray[Any]]:
        """Each column as a NumPy array that is the caller's to change."""
        return {name: self._column(name).copy() for name in self._stored}

    def to_pandas(self) -> "pandas.DataFrame":
        """As a pandas frame. With `rows=True` it has the index of the data."""
        import pandas

        index = self._alignment.index() if self._alignment else None
        return pandas.DataFrame(self.to_dict(), index=index, copy=False)

    def to_polars(self) -> "polars.DataFrame":
        """As a Polars frame, with null where there is no value."""
        import polars

        return polars.DataFrame(
            polars.Series(name, values.tolist(), polars.String)
            if values.dtype == object
            else polars.Series(name, values, nan_to_null=True)
            for name, values in self.to_dict().items()
        )

    def to_arrow(self) -> "pyarrow.Table":
        """As an Arrow table, with null where there is no value."""
        import pyarrow

        columns = self.to_dict().items()
        return pyarrow.table({name: pyarrow.array(v, from_pandas=True) for name, v in columns})

    def plot(self, path: Path | None = None, *, figure: str = "") -> Figure:
        """Draw it. A notebook shows the figure inline.

        Args:
            path: A .svg, .png or .pdf file to write it to as well.
            figure: One of the result's `figures`, in place of the one that suits best.
        """
        drawn = Figure(self._result, figure or self._own_figure())
        if path is not None:
            drawn.save(path)
        return drawn

    def __getitem__(self, column: str) -> NDArray[Any]:
        return self._column(column)

    def __contains__(self, column: str) -> bool:
        return column in self._stored

    def __len__(self) -> int:
        if self._alignment:
            return self._alignment.size
        return dict(self._result.sizes()).get(self._name, 0)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        columns = [self._column(name).tolist() for name in self._stored]
        return (dict(zip(self._stored, row, strict=True)) for row in zip(*columns, strict=True))

    def __reduce__(self) -> tuple[Any, ...]:
        return Table, (self._result, self._name, self._input_rows)

    def _ipython_key_completions_(self) -> list[str]:
        return self.columns

    def _content(self) -> tuple[_engine.Result, str]:
        return self._result, self._name

    def _own_figure(self) -> str:
        """The figure that is named after the table, or for the first table the result's own."""
        name = self._name.replace("_", "-")
        is_first = self._name == next(iter(dict(self._result.sizes())), None)
        return "" if is_first and name not in self._result.figures() else name

    @cached_property
    def _stored(self) -> dict[str, tuple[NDArray[np.float64], list[str] | None, bool]]:
        if self._name not in dict(self._result.sizes()):
            return {}
        return {name: (v, labels, at) for name, v, labels, at in self._result.columns(self._name)}

    @cached_property
    def _alignment(self) -> Alignment | None:
        if self._input_rows is None or "row" not in self._stored:
            return None
        return Alignment(self._stored["row"][0], self._input_rows)

    @cached_property
    def _columns(self) -> dict[str, NDArray[Any]]:
        return {}

    def _column(self, name: str) -> NDArray[Any]:
        if name not in self._stored:
            near = get_close_matches(str(name), self._stored, 1)
            raise KeyError(
                f"The table '{self.name}' has no column {name!r}. "
                + (f"Did you mean '{near[0]}'?" if near else f"It has {', '.join(self._stored)}.")
            )
        if name not in self._columns:
            self._columns[name] = self._decoded(name)
            self._columns[name].flags.writeable = False
        return self._columns[name].view()

    def _decoded(self, name: str) -> NDArray[Any]:
        values, labels, is_given = self._stored[name]
        if self._alignment:
            if name == "row":
                return self._alignment.row_numbers()
            values = self._alignment.spread(
                values, is_given or name in ("term", "outcome", "contrast")
            )
        if labels is not None:
            codes = np.where(np.isnan(values), len(labels), values).astype(np.intp)
            return np.array([*labels, None], dtype=object)[codes]
        is_count = name in _COUNTS and bool((values % 1 == 0).all())
        return values.astype(np.int64) if is_count else values


class Result(Table):
    """The answer to one question: a Table, with its words, its notes and any further tables.

    Columns and conversions are those of the first table, which answers the question. The others
    are in `tables`, and are attributes too: `result.contrasts`.
    """

    def __init__(
        self,
        result: _engine.Result,
        rows: InputRows | None = None,
        differentiate: Callable[[], _engine.Result] | None = None,
    ) -> None:
        self._differentiate = differentiate
        sizes = result.sizes()
        super().__init__(result, sizes[0][0] if sizes else "", rows)

    @property
    def tables(self) -> Mapping[str, Table]:
        """Every table, by name."""
        names = [name for name, _ in self._result.sizes()]
        return {name: Table(self._result, name, self._input_rows) for name in names}

    @property
    def summary(self) -> dict[str, float]:
        """Numbers about the whole: "n", "events", "log_likelihood" and so on."""
        return {
            name: int(value) if name in _COUNTS and value.is_integer() else value
            for name, value in self._result.summary()
        }

    @property
    def sentences(self) -> list[str]:
        """The result in words."""
        return self._result.sentences

    @property
    def notes(self) -> list[Note]:
        """What the reader should know, such as which rows were left out."""
        return [Note(*note) for note in self._result.notes()]

    @cached_property
    def jacobian(self) -> NDArray[np.float64]:
        """The derivative of each effect or prediction (a row) in each coefficient (a column).

        The columns are those of the model's `covariance_matrix`. It takes a pass over the data.
        """
        if self._differentiate is None:
            raise RequestError("A Jacobian comes with what a model's effects or predict returns.")
        matrix = np.column_stack([c[1] for c in self._differentiate().columns("jacobian")])
        matrix.flags.writeable = False
        return matrix

    @property
    def figures(self) -> list[str]:
        """The names of the figures that `plot` can draw, the most fitting first."""
        return self._result.figures()

    def __getattr__(self, name: str) -> Table:
        if name.startswith("_") or name not in self.tables:
            raise AttributeError(
                f"This result has no table or attribute '{name}'.", name=name, obj=self
            )
        return self.tables[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.tables]

    def __reduce__(self) -> tuple[Any, ...]:
        return Result, (self._result, self._input_rows)

    def _content(self) -> tuple[_engine.Result, str]:
        return self._result, ""

    def _own_figure(self) -> str:
        return ""
