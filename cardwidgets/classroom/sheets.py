"""The cells of a CSV, TSV or xlsx file, however it was saved."""

import codecs
import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from cardengine import CardError, msg

MAX_FILE_BYTES = 1_000_000
MAX_ROWS = 5000
MAX_COLUMNS = 200
MAX_COUNT = 1_000_000_000
_MAX_UNPACKED_BYTES = 10_000_000
_MAX_SHEETS = 20
_DELIMITERS = ",;\t|"
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_LEGACY = ["cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "mac_roman", "cp850"]
_OTHER_KIND = msg("It is not a CSV, TSV or xlsx file. Save it as one of those.")


class Sheet(NamedTuple):
    """Row N of the file is `rows[N - 1]`."""

    rows: list[list[str]]
    name: str = ""
    delimiter: str = ""
    """Empty for a sheet of a workbook."""


def sheets(data: bytes) -> list[Sheet]:
    """Each visible sheet of a workbook, or a text file as each delimiter would split it."""
    if len(data) > MAX_FILE_BYTES:
        raise CardError(msg("It is too large: the limit is {most:,} bytes.", most=MAX_FILE_BYTES))
    if data.startswith(b"PK\x03\x04"):
        return _workbook(data)
    text = _decoded(data).replace("\ufeff", "").rstrip("\x1a")
    if "\0" in text:
        raise CardError(_OTHER_KIND)
    return [Sheet(_checked(_split(text, delimiter)), delimiter=delimiter) for delimiter in _DELIMITERS]


def _decoded(data: bytes) -> str:
    encoding = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)
    if encoding is None and data.count(0) > len(data) / 4:
        encoding = "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        if encoding or 0 in data:
            raise CardError(_OTHER_KIND) from None
    from charset_normalizer import from_bytes

    # A tally has few words to go by, so Western Windows wins unless it reads worse than another.
    matches = list(from_bytes(data, cp_isolation=_LEGACY, threshold=1))
    best = min(
        matches, key=lambda each: (each.chaos, "cp1252" not in each.could_be_from_charset), default=None
    )
    return data.decode("cp1252", errors="replace") if best is None else str(best)


def _split(text: str, delimiter: str) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline=None)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        # Excel's hint at the delimiter is not a row of the table.
        yield from ([] if re.fullmatch("sep=.?", delimiter.join(row)) else row for row in reader)
    except csv.Error:
        raise CardError(msg("Row {row} has a cell that is far too long.", row=reader.line_num)) from None


def _checked(rows: Iterator[list[str]]) -> list[list[str]]:
    kept = list(islice(rows, MAX_ROWS))
    if any(any(map(str.strip, row)) for row in rows):
        raise CardError(msg("It has more than {most:,} rows.", most=MAX_ROWS))
    return kept


def _workbook(data: bytes) -> list[Sheet]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > _MAX_UNPACKED_BYTES:
                raise CardError(msg("It unpacks to more than {most:,} bytes.", most=_MAX_UNPACKED_BYTES))
        with warnings.catch_warnings(action="ignore"):
            values, formulas = (
                openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=cached).worksheets
                for cached in (True, False)
            )
            shown = [pair for pair in zip(values, formulas, strict=True) if pair[0].sheet_state == "visible"]
            if len(shown) > _MAX_SHEETS:
                raise CardError(msg("It has more than {most} sheets.", most=_MAX_SHEETS))
            return [Sheet(_checked(_rows(*pair)), pair[0].title) for pair in shown]
    except CardError:
        raise
    except Exception:  # A damaged workbook can fail anywhere in zipfile, the XML parser or openpyxl.
        raise CardError(_OTHER_KIND) from None


def _rows(values: Any, formulas: Any) -> Iterator[list[str]]:
    for sheet in (values, formulas):
        sheet.reset_dimensions()  # Some programs write a wrong size, which would cut rows off.
    for cells, sources in islice(zip(values.rows, formulas.rows, strict=True), 2**20):
        if any(cell.value is not None for cell in cells[MAX_COLUMNS:]):
            raise CardError(msg("It has more than {most} columns.", most=MAX_COLUMNS))
        yield [_text(cell, source) for cell, source in zip(cells[:MAX_COLUMNS], sources, strict=False)]


def _text(cell: Any, source: Any) -> str:
    value = cell.value
    if value is None:
        # A formula that no spreadsheet has worked out has no value, and must not pass for an empty cell.
        return "" if source.value is None or cell.data_type == "str" else str(source.value)
    if isinstance(value, int | float) and not isinstance(value, bool):
        if "%" in cell.number_format:
            return f"{value:.0%}"
        return f"{value:.0f}" if abs(value - round(value)) < 1e-9 else f"{value:.4f}"
    return str(value)
