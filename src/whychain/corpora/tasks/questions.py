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


class Question(NamedTuple):
    premise: str
    asks_cause: bool
    alternatives: tuple[str, ...]

    def pairs(self) -> list[tuple[str, str]]:
        """Each alternative with the premise, the cause first."""
        return [(clause, self.premise) if self.asks_cause else (self.premise, clause) for clause in self.alternatives]


XML_COLUMNS = Columns("p", "asks-for", "a", "most-plausible-alternative", 1)


def read_questions(sources: list[Source]) -> list[Item]:
    questions: dict[str, Item] = {}
    for source in sources:
        for number, (row, columns) in enumerate(question_rows(source), 1):
            question = question_of(source, row, number, columns)
            earlier = questions.setdefault(question.document, question)
            if earlier is not question:
                raise WhychainError(f"{question.place}: its id is also that of {earlier.place}. Give each its own.")
    return list(questions.values())


def question_rows(source: Source) -> Iterator[tuple[Row, Columns]]:
    if source.format in ("copa-xml", "balanced-copa") or source.path.suffix.lower() == ".xml":
        return ((row, XML_COLUMNS) for row in _xml_rows(source.path))
    return ((row, table_columns(row)) for row in read_table(source.path, *LAYOUTS))


def table_columns(row: Row) -> Columns:
    *_, ask, first, _ = next(layout for layout in LAYOUTS if all(column in row.values for column in layout))
    return Columns("premise", ask, first.removesuffix("1"), "label", 0)


def read_question(row: Row, columns: Columns) -> Question:
    alternatives = _alternatives(row, columns.alternative)
    asks_cause = one_of(row, columns.ask, ASKS_CAUSE, '"cause" or "effect"')
    return Question(tidy(row.text(columns.premise)), asks_cause, tuple(alternatives.values()))


def question_of(source: Source, row: Row, number: int, columns: Columns) -> Item:
    pairs, part = read_question(row, columns).pairs(), part_of(source, row)
    right = _right_alternative(row, columns, len(pairs), part)
    document = f"{file_id(source)}#{row.values.get('id', '').strip() or number}"
    examples = tuple(
        Example.of_clauses(f"{document}/{position}", document, *pair) for position, pair in enumerate(pairs, 1)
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


def _right_alternative(row: Row, columns: Columns, count: int, part: Part | None) -> int | None:
    column = columns.label
    if row.values.get(column, "").strip() in ("", "-1"):
        if part == "test":
            return None
        raise row.error(
            f'the question has no "{column}". Label it, or put it in the test part to get a prediction with no score.'
        )
    positions = {str(columns.first_label + position): position for position in range(count)}
    expected = " or ".join(f'{label} for "{columns.alternative}{place + 1}"' for label, place in positions.items())
    return one_of(row, column, positions, expected)
