"""Questions of the choice task, from tables and from COPA's XML."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from whychain.corpora.sources import Source
from whychain.corpora.tables import Row, read_table
from whychain.corpora.tasks.items import Item, Part, file_id, one_of, part_of, tidy
from whychain.corpora.tasks.markup import parse_xml
from whychain.errors import WhychainError
from whychain.records import Example, Labels, Link

LAYOUTS = (
    ("premise", "ask", "choice1", "choice2"),
    ("premise", "question", "choice1", "choice2"),  # SuperGLUE
    ("premise", "ask_for", "hypothesis1", "hypothesis2"),  # e-CARE
)
ASKS_CAUSE = {"cause": True, "effect": False, "原因": True, "结果": False}


class Columns(NamedTuple):
    premise: str
    ask: str
    alternative: str  # without its number
    label: str
    first_label: int


XML_COLUMNS = Columns("p", "asks-for", "a", "most-plausible-alternative", 1)


def read_questions(sources: list[Source]) -> list[Item]:
    questions: dict[str, Item] = {}
    for source in sources:
        for question in _read_file(source):
            earlier = questions.setdefault(question.document, question)
            if earlier is not question:
                raise WhychainError(f"{question.place}: its id is also that of {earlier.place}. Give each its own.")
    return list(questions.values())


def _read_file(source: Source) -> Iterator[Item]:
    if source.format in ("copa-xml", "balanced-copa") or source.path.suffix.lower() == ".xml":
        rows, columns = _xml_rows(source.path), XML_COLUMNS
    else:
        rows, columns = read_table(source.path, *LAYOUTS), None
    for number, row in enumerate(rows, 1):
        yield question_of(source, row, number, columns or table_columns(row))


def table_columns(row: Row) -> Columns:
    *_, ask, first, _ = next(layout for layout in LAYOUTS if all(column in row.values for column in layout))
    return Columns("premise", ask, first.removesuffix("1"), "label", 0)


def question_of(source: Source, row: Row, number: int, columns: Columns) -> Item:
    alternatives, part = _alternatives(row, columns.alternative), part_of(source, row)
    asks_cause = one_of(row, columns.ask, ASKS_CAUSE, '"cause" or "effect"')
    right = _right_alternative(row, columns, alternatives, part)
    document = f"{file_id(source)}#{row.values.get('id', '').strip() or number}"
    given = tidy(row.text(columns.premise))
    examples = tuple(
        Example.of_clauses(f"{document}/{position}", document, *((clause, given) if asks_cause else (given, clause)))
        for position, clause in enumerate(alternatives.values(), 1)
    )
    labels: Labels = {
        example.id: () if right is None else (Link.FORWARD if position == right else Link.NONE,)
        for position, example in enumerate(examples)
    }
    return Item(examples, labels, row.place, part)


def _xml_rows(path: Path) -> Iterator[Row]:
    """Each <item> as a row of its attributes and children."""
    items = list(parse_xml(path.read_bytes(), path.name).iterfind(".//{*}item"))
    if not items:
        raise WhychainError(f"{path.name} has no <item>. Write each question as COPA does: see docs/own-tasks.md.")
    for number, item in enumerate(items, 1):
        children = {child.tag.rpartition("}")[2]: "".join(child.itertext()) for child in item}
        row = Row(item.attrib | children, f"{path.name}, item {item.get('id') or number}")
        if len(children) < len(item):
            raise row.error("an element is there twice. Keep one <p>, and number the alternatives <a1>, <a2> and on.")
        yield row


def _alternatives(row: Row, prefix: str) -> dict[str, str]:
    """The clauses by column. A question may leave the last columns empty, but needs two and no gap."""
    filled = [
        int(match[1])
        for column, value in row.values.items()
        if (match := re.fullmatch(rf"{prefix}(\d+)", column)) and value.strip()
    ]
    if 0 in filled:
        raise row.error(f'there is a "{prefix}0". Number the alternatives from "{prefix}1".')
    clauses: dict[str, str] = {}
    for number in range(1, max([2, *filled]) + 1):
        column = f"{prefix}{number}"
        clause = tidy(row.text(column))
        if same := [other for other in clauses if clauses[other] == clause]:
            raise row.error(f'"{same[0]}" and "{column}" are the same. Change one, or delete the question.')
        clauses[column] = clause
    return clauses


def _right_alternative(row: Row, columns: Columns, alternatives: dict[str, str], part: Part | None) -> int | None:
    column = columns.label
    if row.values.get(column, "").strip() in ("", "-1"):
        if part == "test":
            return None
        raise row.error(
            f'the question has no "{column}". Label it, or put it in the test part to get a prediction with no score.'
        )
    positions = {str(columns.first_label + position): position for position in range(len(alternatives))}
    expected = " or ".join(f'{label} for "{name}"' for label, name in zip(positions, alternatives, strict=True))
    return one_of(row, column, positions, expected)
