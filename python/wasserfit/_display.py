"""How results show themselves: as text, as a notebook's table and as a dictionary."""

import dataclasses
import html
import importlib
import math
import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from pandas import DataFrame


def needed(package: str, purpose: str) -> Any:
    """A package that is not installed with this one."""
    try:
        return importlib.import_module(package)
    except ImportError as error:
        raise ImportError(f"{purpose} needs {package}: pip install {package}") from error


def frame_of(columns_or_rows: Any) -> "DataFrame":
    return needed("pandas", "to_frame").DataFrame(columns_or_rows)


def figure(value: float | None, resolution: float | None = None) -> str:
    """Six digits, or as many more as show a hundredth of `resolution` beside a large offset."""
    if value is None:
        return ""
    digits = 6
    if resolution and value and math.isfinite(value) and math.isfinite(resolution):
        magnitudes = math.log10(abs(value)) - math.log10(abs(resolution))
        digits = min(max(digits, math.ceil(magnitudes) + 3), 17)
    return f"{value:.0f}" if 10**digits <= abs(value) < 1e12 else f"{value:.{digits}g}"


@dataclasses.dataclass(frozen=True)
class Table:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str] = ()
    #: Another table that stands above it.
    lead: "Table | None" = None

    def _lines(self) -> list[tuple[str, ...]]:
        """The header and the rows, without the columns that are empty."""
        columns = zip(self.header, *self.rows, strict=True)
        return list(zip(*(column for column in columns if any(column[1:])), strict=True))

    def text(self) -> str:
        lines = [line for line in self._lines() if any(line)]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        body = [
            "  ".join(["", line[0].ljust(widths[0]), *map(str.rjust, line[1:], widths[1:])])
            for line in lines
        ]
        notes = [textwrap.fill(note, 100, subsequent_indent="  ") for note in self.notes]
        lead = [self.lead.text(), ""] if self.lead else []
        return "\n".join([*lead, self.title, *map(str.rstrip, body), *notes])

    def html(self) -> str:
        def wrap(tag: str, texts: Sequence[str]) -> str:
            return "".join(f"<{tag}>{html.escape(text)}</{tag}>" for text in texts)

        header, *rows = self._lines() or [()]
        head = f"<thead><tr>{wrap('th', header)}</tr></thead>" if any(header) else ""
        body = "".join(f"<tr>{wrap('th', row[:1])}{wrap('td', row[1:])}</tr>" for row in rows)
        table = f"<table>{head}<tbody>{body}</tbody></table>"
        lead = self.lead.html() if self.lead else ""
        return f"{lead}<div>{wrap('strong', [self.title])}{table}{wrap('p', self.notes)}</div>"


def plain(value: Any) -> Any:
    """The same in dictionaries, lists, strings and numbers."""
    if isinstance(value, Result):
        return value.to_dict()
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [plain(each) for each in value]
    return value.tolist() if isinstance(value, np.ndarray) else value


def brief(value: object) -> str:
    if isinstance(value, Result):
        return value._in_brief()
    if isinstance(value, np.ndarray):
        return np.array2string(value, threshold=6, max_line_width=1000).replace("\n", "")
    return figure(value) if isinstance(value, float) else str(value)


class Result:
    """By default, a dataclass shown field by field."""

    __slots__ = ()

    def _fields(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}

    def to_dict(self) -> dict[str, Any]:
        """The result as plain Python values."""
        return {name: plain(value) for name, value in self._fields().items()}

    def to_frame(self) -> "DataFrame":
        """The result as a pandas data frame: its arrays of one length, or else its figures."""
        fields = self._fields()
        arrays = {name: x for name, x in fields.items() if getattr(x, "ndim", 0) == 1}
        if arrays:
            lengths = [len(array) for array in arrays.values()]
            usual = max(lengths, key=lengths.count)
            return frame_of({name: x for name, x in arrays.items() if len(x) == usual})
        scalars = {name: x for name, x in fields.items() if x is None or np.isscalar(x)}
        return frame_of([{name: np.nan if x is None else x for name, x in scalars.items()}])

    def _in_brief(self) -> str:
        return ", ".join(self._fields())

    def _table(self) -> Table:
        fields = self._fields()
        notes = fields.pop("notes", ())
        rows = [(name, brief(value)) for name, value in fields.items() if value is not None]
        return Table(type(self).__name__, ("", ""), rows, notes)

    def __repr__(self) -> str:
        return self._table().text()

    def _repr_html_(self) -> str:
        return self._table().html()
