"""Printing, and every format that a result can be written in."""

import os

from . import _engine
from ._engine import Format
from ._errors import RequestError

Path = str | os.PathLike[str]

MOST_ROWS_SHOWN = 300
ROWS_OF_A_HEAD = 10


def encoded(path: Path) -> bytes:
    name = os.fsencode(os.path.expanduser(path))
    if b"\0" in name:
        raise RequestError(f"The file name {name!r} holds a null character.")
    return name


def write_file(path: Path, contents: bytes) -> None:
    """The file appears whole or not at all."""
    _engine.write_file(encoded(path), contents)


class Printable:
    """Something that prints, shows itself in a notebook, and can be written for a paper."""

    def _content(self) -> tuple[_engine.Result, str]:
        """The result to render, and its table if only one is meant."""
        raise NotImplementedError

    def to_text(
        self, path: Path | None = None, *, table: str = "", digits: int | None = None
    ) -> str:
        """As the command prints it, with every row.

        Args:
            path: A file to write it to as well.
            table: One table alone: its name, "summary", or "paragraphs" for the methods and
                results paragraphs.
            digits: Decimal places. By default they follow each standard error.
        """
        return self._rendered(Format.text, path, table, digits).decode()

    def to_markdown(
        self, path: Path | None = None, *, table: str = "", digits: int | None = None
    ) -> str:
        """As Markdown. The arguments are those of `to_text`."""
        return self._rendered(Format.markdown, path, table, digits).decode()

    def to_latex(
        self, path: Path | None = None, *, table: str = "", digits: int | None = None
    ) -> str:
        """As LaTeX, for booktabs. The arguments are those of `to_text`."""
        return self._rendered(Format.latex, path, table, digits).decode()

    def to_html(
        self, path: Path | None = None, *, table: str = "", digits: int | None = None
    ) -> str:
        """As a whole HTML page. The arguments are those of `to_text`."""
        return self._rendered(Format.html, path, table, digits).decode()

    def to_csv(self, path: Path | None = None, *, table: str = "") -> str:
        """As CSV, with every digit. The arguments are those of `to_text`."""
        return self._rendered(Format.csv, path, table).decode()

    def to_json(self, path: Path | None = None, *, table: str = "") -> str:
        """As the command's JSON, with every digit. The arguments are those of `to_text`."""
        return self._rendered(Format.json, path, table).decode()

    def to_docx(self, path: Path, *, table: str = "", digits: int | None = None) -> None:
        """Write a Word document. The arguments are those of `to_text`."""
        self._rendered(Format.docx, path, table, digits)

    def to_xlsx(self, path: Path, *, table: str = "", digits: int | None = None) -> None:
        """Write an Excel workbook. The arguments are those of `to_text`."""
        self._rendered(Format.xlsx, path, table, digits)

    def __repr__(self) -> str:
        text, remark = self._shown(Format.text)
        return "\n\n".join(part for part in (text.rstrip(), remark) if part)

    def _repr_html_(self) -> str:
        page, remark = self._shown(Format.html)
        style = page.partition("<style>")[2].partition("</style>")[0]
        body = page.partition("<main>")[2].partition("</main>")[0]
        # Nested, the rules reach nothing else in the notebook. Its theme chooses the colours, and
        # a dollar sign in a label is no mathematics.
        return (
            '<div class="logitude tex2jax_ignore mathjax_ignore"><style>.logitude {\n'
            f"{style}.detail, .table-note {{ color: inherit; opacity: .75 }}\n}}</style>"
            f'{body}<p class="detail">{remark}</p></div>'
        )

    def _shown(self, form: Format) -> tuple[str, str]:
        """For a screen, with a remark if rows are left out."""
        result, table = self._content()
        sizes = [size for name, size in result.sizes() if table in ("", name)]
        if table and not any(sizes):
            return "", f"There are no {table.replace('_', ' ')}."
        longest = max(sizes, default=0)
        if longest <= MOST_ROWS_SHOWN:
            return result.render(form, table, None).decode(), ""
        remark = f"Showing the first {ROWS_OF_A_HEAD} of {longest:,} rows. to_pandas() has all."
        return result.head(ROWS_OF_A_HEAD).render(form, table, None).decode(), remark

    def _rendered(
        self, form: Format, path: Path | None, table: str, digits: int | None = None
    ) -> bytes:
        result, own_table = self._content()
        contents = result.render(form, table or own_table, digits)
        if path is not None:
            write_file(path, contents)
        return contents
