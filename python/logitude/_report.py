"""A whole analysis as one page."""

import html
import os
from collections.abc import Mapping

from ._errors import RequestError
from ._output import Path, write_file


class Report(str):
    """The text of an HTML page that holds its own figures. A notebook shows it inline."""

    __slots__ = ()

    def save(self, path: Path) -> None:
        """Write the page to a .html file."""
        if os.path.splitext(path)[1].lower() not in ("", ".html", ".htm"):
            raise RequestError(
                f"A report is an HTML page, so the name '{os.fspath(path)}' must end in .html. "
                "For paper, print it from a browser."
            )
        write_file(path, self.encode())

    def __repr__(self) -> str:
        return "<logitude.Report: write it with save(path)>"

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles and its script apart from the notebook's. In it, a bare
        # fragment would lead to the notebook's own address.
        page = self.replace('<a href="#', '<a href="about:srcdoc#')
        return (
            '<iframe title="logitude report" sandbox="allow-scripts" '
            f'style="width: 100%; height: 40rem; border: 0" srcdoc="{html.escape(page)}"></iframe>'
        )


def delivered(page: str, path: Path | None) -> Report:
    report = Report(page)
    if path is not None:
        report.save(path)
    return report


def call_text(function: str, formulas: object, options: Mapping[str, object]) -> str:
    """The call as its reader would type it again."""
    keywords = [f"{name}={value!r}" for name, value in options.items() if value is not None]
    return f"lg.{function}({', '.join([repr(formulas), 'data', *keywords])})"
