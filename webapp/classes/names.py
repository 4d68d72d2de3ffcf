"""Reads pupils' names from text that was pasted from a spreadsheet, a register or a message."""

import csv
import io
import itertools
import re
from collections import Counter
from collections.abc import Iterable, Sequence

from rules.names import one_line
from webapp.inputs import MAX_NAME_LENGTH

Row = Sequence[str]

_WHOSE = r"(?:(?:pupil|student|child|learner)(?:['\u2019]?s)? |legal )?"
_HEADINGS = {
    "preferred": r"(?:preferred|chosen)(?: first| given)? ?(?:fore)?name|known as|nickname",
    "first": r"(?:first|given|christian)(?: ?names?)?|forenames?|vorname|prénom|nombre|voornaam",
    "last": r"(?:last|family)(?: ?name)?|(?:preferred )?surname|nachname|nom|apellidos?|achternaam",
    "whole": r"(?:full ?)?names?|pupils?|students?|child(?:ren)?|learners?|naam|élèves?|schüler",
}
_TITLE = re.compile(
    r"(?:class|year|grade|form|room|teacher|total|date)\b(?:.*[\d:]| list)|.*(?::|\bregister)$", re.I
)
_LIST_MARK = re.compile(r"^(?:#?\d{1,3}(?:[.):]|\s)|[-\u2013•·*▪◦●☐✓])\s*")
_ADDRESS = re.compile(r"<?[^\s<@]+@[^\s@]+")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f]")
_MARK = re.compile(r"[A-Za-z]|male|female|boy|girl|yes|no|true|false|present|absent|late|n/a", re.I)


def read_names(pasted: str) -> list[str]:
    """Return the names in the order given, each short enough for a seat and unlike the others.

    >>> read_names("No.\\tSurname\\tFirst name\\n1\\tLee\\tAna\\n2\\tOkafor\\tBen")
    ['Ana Lee', 'Ben Okafor']
    >>> read_names("1. Lee, Ana\\n2. Ben\\n\\n3. Ben")
    ['Ana Lee', 'Ben', 'Ben 2']
    """
    rows = _rows(pasted)
    start = next((number for number, row in enumerate(rows) if _is_heading(row, number)), None)
    if start is not None:
        columns, rows = _headed_columns(rows[start]), [row for row in rows[start:] if row != rows[start]]
    elif len(rows) == 1 < len(rows[0]):
        columns, rows = [[0]], [[cell] for cell in rows[0] if not _is_data(cell)]
    else:
        columns = _guessed_columns(rows)
    names = (" ".join(_first_filled(row, choices) for choices in columns).strip() for row in rows)
    return _numbered(_first_name_first(name) for name in names if _has_letters(name))


def _rows(pasted: str) -> list[Row]:
    """Split the text into rows of clean cells, and leave out blank rows and titles."""
    lines = [line for line in _INVISIBLE.sub("", pasted).replace("\0", "").splitlines() if line.strip()]
    delimiter = next((each for each in "\t;" if any(each in line for line in lines)), ",")
    if delimiter == "," and not _is_csv(lines):
        # A comma on each line is "Lee, Ana". More than that, or a single line, separate different people.
        is_list = len(lines) == 1 or sum(line.count(",") > 1 for line in lines) >= len(lines) / 2
        rows = [[cell] for line in lines for cell in (line.split(",") if is_list else [line])]
    else:
        # A cell may hold a line break, but a quotation mark that is never closed must not swallow the list.
        text = "\n".join(lines).replace('"', "" if pasted.count('"') % 2 else '"')
        rows = list(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True))
    cleaned = ([_clean(cell) for cell in row] for row in rows)
    return [row for row in cleaned if any(row) and not _is_title(row)]


def _is_title(row: Row) -> bool:
    first, *others = filter(_has_letters, row) if any(map(_has_letters, row)) else [""]
    return not others and bool(_TITLE.match(first))


def _is_heading(row: Row, number: int) -> bool:
    """Return whether a row is the headings. Further down, a single word such as "Last" may well be a name."""
    return bool(_headed_columns(row)) and (
        number == 0 or any("name" in cell.lower() for cell in row) or len(row) > 1
    )


def _is_csv(lines: Sequence[str]) -> bool:
    """Return whether the commas separate columns, and not people or the halves of a name."""
    rows = [[_clean(cell) for cell in line.split(",")] for line in lines if "," in line]
    is_tight = all(re.search(r",\S|\"", line) for line in lines if "," in line)
    has_data = all(any(_is_data(cell) for cell in row if cell) for row in rows)
    has_headings = any(_headed_columns(row) for row in rows)
    return len(lines) > 1 and bool(rows) and (is_tight or has_data or has_headings)


def _clean(cell: str) -> str:
    text = _LIST_MARK.sub("", one_line(_ADDRESS.sub("", cell))).strip(" ,;")
    return text.strip('"') if text.count('"') == 1 or text[:1] == text[-1:] else text


def _headed_columns(row: Row) -> list[list[int]]:
    """If this row is the headings, return the columns that may hold each part of a name, best first."""
    words = [re.sub(r"\(.*\)|[:*]", "", cell).replace("_", " ").strip() for cell in row]
    preferred, first, last, whole = (
        [column for column, word in enumerate(words) if re.fullmatch(f"{_WHOSE}(?:{pattern})", word, re.I)]
        for pattern in _HEADINGS.values()
    )
    if last and (first or preferred or whole):
        return [preferred + first + whole, last]
    if first and whole and words[whole[0]].lower() == "name" and words[first[0]].lower() == "vorname":
        return [first, whole]  # In German, "Name" beside "Vorname" is the surname.
    columns = whole + preferred + first + last
    return [columns] if columns else []


def _guessed_columns(rows: Sequence[Row]) -> list[list[int]]:
    """Return the first column of names, and the next too if they look like the two halves of a name."""
    columns = [[cell for cell in cells if cell] for cells in itertools.zip_longest(*rows, fillvalue="")]
    named = [number for number, cells in enumerate(columns) if _holds_names(cells, len(rows))]
    if not named:
        return [[number for number, cells in enumerate(columns) if any(map(_has_letters, cells))]]
    first = named[0]
    is_whole = sum(" " in cell for cell in columns[first]) > len(columns[first]) / 2
    return [[first], [first + 1]] if first + 1 in named and not is_whole else [[first]]


def _holds_names(cells: Sequence[str], rows: int) -> bool:
    """Return whether most rows have a word here, and not a few words that repeat, as a house's name would."""
    has_initials = any(re.fullmatch("[B-EG-KQ-W]", cell) for cell in cells)  # These are no register's marks.
    words = [cell for cell in cells if not _is_data(cell) or (len(cell) == 1 and has_initials)]
    return len(words) > rows / 2 and (len(set(words)) > len(words) / 2 or len(words) < 4)


def _is_data(cell: str) -> bool:
    return not _has_letters(cell) or bool(re.search(r"\d", cell) or _MARK.fullmatch(cell))


def _has_letters(text: str) -> bool:
    return any(letter.isalpha() for letter in text)


def _first_filled(row: Row, columns: Sequence[int]) -> str:
    return next((row[column] for column in columns if column < len(row) and row[column]), "")


def _first_name_first(name: str) -> str:
    last, *others = name.split(",")
    return one_line(" ".join([*others[:1], last, *others[1:]]))


def _shortened(name: str, limit: int) -> str:
    """Return a name that fits: without its middle names, then with its last as an initial, then cut."""
    first, *others = name.split()
    shorter = [f"{first} {others[-1]}", f"{first} {others[-1][0]}."] if others else []
    return next((each for each in (name, *shorter) if len(each) <= limit), name[:limit].rstrip())


def _numbered(names: Iterable[str]) -> list[str]:
    """Tell namesakes apart by a number."""
    unique: dict[str, str] = {}
    counts: Counter[str] = Counter()
    for name in names:
        form = short = _shortened(name, MAX_NAME_LENGTH)
        while form.casefold() in unique:
            counts[short.casefold()] += 1
            ending = f" {counts[short.casefold()] + 1}"
            form = _shortened(short, MAX_NAME_LENGTH - len(ending)) + ending
        unique[form.casefold()] = form
    return list(unique.values())
