"""The cells of a delimited file, wherever its header is and whatever separates them."""

import csv
import difflib
import io
import re
from collections.abc import Iterator, Sequence

from isecheck.errors import InputError, suggestion

__all__ = ["MAX_ROWS", "quoted", "rows", "visible"]

MAX_ROWS = 1_000_000
_MAX_HEADER_LINE = 1000
_MAX_LINE_CHARACTERS = 100_000
_DELIMITERS = ",;\t| "
_SEPARATOR_HINT = re.compile(r'"?sep=(.)', re.IGNORECASE)
_SPREADSHEET_ERROR = re.compile(r"#(?:[A-Z/0]{3,8}[!?]|N/A|#{3,})\"?[,;\t]\"?\w")
# Editors and web pages leave these behind, and nobody can see them.
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\x1a]")


def quoted(text: str) -> str:
    """A user's value in a message."""
    return '"' + "".join(c if c.isprintable() else " " for c in text[:40]) + ('..."' if text[40:] else '"')


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text)


def _clean(cell: str) -> str:
    # ="text" and 'text are how a spreadsheet is told to leave a value alone.
    return cell.strip().removeprefix("=").strip("\"'").strip()


def _names(line: str, delimiter: str) -> list[str]:
    cells = next(csv.reader([line[:_MAX_LINE_CHARACTERS]], delimiter=delimiter, skipinitialspace=True), [])
    return [_clean(cell).lstrip("# ").lower() for cell in cells]


def _header(lines: Sequence[str], columns: Sequence[str], file: str) -> tuple[int, str, list[str]]:
    """The index, delimiter and names of the line that is most like the header."""
    hint = _SEPARATOR_HINT.match(lines[0].lstrip())
    delimiters = (hint[1] if hint and hint[1] != '"' else "") + _DELIMITERS
    best, best_score = None, (1, True, True)
    for index, line in enumerate(lines[:_MAX_HEADER_LINE]):
        if not any(column in line.lower() for column in columns):
            continue
        for delimiter in delimiters:
            names = _names(line, delimiter)
            # A title or comment may list the columns too, so the real header wins a tie with it.
            plain = all(name in columns for name in names[:1] if name) and not line.lstrip().startswith("#")
            score = (len(set(names) & set(columns)), delimiter != " ", plain)
            if score > best_score:
                best, best_score = (index, delimiter, names), score
        if best_score == (len(columns), True, True):
            break
    if best is None:
        if not any(line.strip() for line in lines):
            raise InputError(f"{file}: holds no cases; the file is empty")
        raise InputError(f"{file}: has no header; the first row must name the columns {', '.join(columns)}")
    return best


def _positions(names: Sequence[str], columns: Sequence[str], where: str) -> list[int]:
    for column in columns:
        if names.count(column) > 1:
            raise InputError(f'{where}: two columns are named "{column}"')
        if column not in names:
            missing = [other for other in columns if other not in names]
            near = [n for n in names[:100] if n not in columns and f'"{column}"' in suggestion(n, missing)]
            found = ", ".join(quoted(name) for name in names[:12] if name)
            hint = f'there is {quoted(near[0])}; did you mean "{column}"?' if near else f"it has {found}"
            raise InputError(f'{where}: the header has no column "{column}"; {hint}')
    return [names.index(column) for column in columns]


def _refuse_misspelt(names: Sequence[str], known: Sequence[str], optional: Sequence[str], where: str) -> None:
    """An optional column under a wrong name would be ignored, and its values never checked."""
    absent = [column for column in optional if column not in names]
    for name in (name for name in names[:1000] if name not in known):
        stem = re.sub(r"^state[\W_]*|_o$|\[\d+]$", "", name)
        close = difflib.get_close_matches(name, absent, n=1, cutoff=0.85)
        close += [column for column in absent if column == f"state_{stem}"]
        if close or name.startswith("state"):
            hint = f'did you mean "{close[0]}"?' if close else f"there may be {', '.join(optional)}"
            raise InputError(f"{where}: the column {quoted(name)} would not be checked; {hint}")


def rows(
    text: str, columns: Sequence[str], file: str, optional: Sequence[str] = ()
) -> Iterator[tuple[int, dict[str, str]]]:
    """The number of each row under the header, and its cells by column. Those of `optional` may be absent."""
    lines = visible(text).split("\n", MAX_ROWS + _MAX_HEADER_LINE)
    index, delimiter, names = _header(lines, columns, file)
    names = [plain if (plain := re.sub("[ -]", "_", name)) in optional else name for name in names]
    wanted, where = [*columns, *optional], f"{file}: row {index + 1}"
    columns = [*columns, *(column for column in optional if column in names)]
    positions = _positions(names, columns, where)
    if optional:
        _refuse_misspelt(names, wanted, optional, where)
    if len(lines) - index - 1 - (not lines[-1]) > MAX_ROWS:
        raise InputError(f"{file}: more than the limit of {MAX_ROWS} rows; split the file")
    # A comment may hold a lone quote, which would swallow the rows after it.
    body = "\n".join("" if _is_comment(line) else line for line in lines[index + 1 :])
    reader = csv.reader(io.StringIO(body), delimiter=delimiter, skipinitialspace=True)
    needed, width, last = max(positions) + 1, len(names), index + 1
    try:
        for cells in reader:
            row, last = last + 1, index + 1 + reader.line_num
            if last > row and any(map(_holds_a_row, cells)):
                raise InputError(f"{file}: row {row}: a quote is not closed, and takes in the next rows")
            if not "".join(cells).strip():
                continue
            if len(cells) < needed:
                absent = next(name for name in names[len(cells) :] if name in columns)
                raise InputError(f'{file}: row {row}: ends before the column "{absent}"; is it cut short?')
            picked = [_clean(cells[position]) for position in positions]
            if "".join(cells[width:]).strip() and not cells[width].lstrip().startswith("#"):
                raise InputError(
                    f"{file}: row {row}: has {len(cells)} cells, but the header has {width}; "
                    f"does a value hold a {quoted(delimiter)}?"
                )
            # Files that were joined repeat their header.
            if [cell.lower() for cell in picked] != list(columns):
                yield row, dict(zip(columns, picked, strict=True))
    except csv.Error as error:
        raise InputError(f"{file}: row {last + 1}: {error}; is a quote not closed?") from error


def _is_comment(line: str) -> bool:
    start = line.lstrip(' \t"')
    return start.startswith(("#", "//", "```")) and not _SPREADSHEET_ERROR.match(start)


def _holds_a_row(cell: str) -> bool:
    """Whether a cell of several lines is more than a note."""
    return any(len(re.findall(r"[,;\t| ]\W*(?:0[xX]|\d)", line)) >= 4 for line in cell.split("\n")[1:])
