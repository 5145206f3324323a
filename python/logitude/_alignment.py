"""Results for each row, spread out so that they line up with the rows of the data."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


class InputRows(NamedTuple):
    """The data that a result for each row is about."""

    size: int
    labels: Any


class Alignment:
    """The engine leaves out the rows that it did not use. Here they come back, as missing.

    Each row of the data has the same number of results, one after the other.
    """

    def __init__(self, row_numbers: Floats, rows: InputRows) -> None:
        self._each = int(np.searchsorted(row_numbers, row_numbers[0], side="right"))
        self._rows = rows
        self._numbers = row_numbers
        self.size = rows.size * self._each

    def spread(self, values: Floats, is_label: bool) -> Floats:
        """An unused row still gets the labels that all rows share, such as its terms."""
        if len(values) == self.size:
            return values
        by_row = values.reshape(-1, self._each)
        is_shared = is_label and bool((by_row == by_row[0]).all())
        spread = np.tile(
            by_row[0] if is_shared else np.full(self._each, np.nan), (self._rows.size, 1)
        )
        spread[self._numbers[:: self._each].astype(np.intp) - 1] = by_row
        return spread.ravel()

    def row_numbers(self) -> NDArray[np.int64]:
        return np.arange(1, self._rows.size + 1).repeat(self._each)

    def index(self) -> Any:
        """For pandas: the data's own labels, or else positions."""
        labels = self._rows.labels
        labels = np.arange(self._rows.size) if labels is None else labels
        return labels if self._each == 1 else labels.repeat(self._each)
