"""A result's figure."""

from . import _engine
from ._errors import RequestError
from ._output import Path, encoded, write_file


class Figure:
    """A figure that shows itself in a notebook. The engine draws it, with no plotting library."""

    def __init__(self, result: _engine.Result, name: str = "") -> None:
        if not result.figures():
            raise RequestError("This result has no estimates to draw.")
        self._result = result
        self._name = name
        self._svg = result.draw(name, b".svg")

    @property
    def name(self) -> str:
        """Which of the result's figures this is."""
        return self._name or self._result.figures()[0]

    def save(self, path: Path) -> None:
        """Write it as .svg, .png or .pdf, by the extension of `path`."""
        write_file(path, self._result.draw(self._name, encoded(path)))

    def to_svg(self) -> str:
        """The text of an SVG file."""
        return self._svg.decode()

    def to_png(self) -> bytes:
        """The bytes of a PNG file."""
        return self._result.draw(self._name, b".png")

    def __repr__(self) -> str:
        return f"<logitude.Figure '{self.name}': write it with save(path)>"

    _repr_svg_ = to_svg
    _repr_png_ = to_png
