"""Questions of the choice task, from tables and from COPA's XML."""

import re
from collections.abc import Iterator
from pathlib import Path

from whychain.corpora.sources import Source
from whychain.corpora.tables import Row, read_table
from whychain.corpora.tasks.items import Item, file_id, one_of, part_of, tidy
from whychain.corpora.tasks.markup import parse_xml
from whychain.errors import WhychainError
from whychain.records import Example, Labels, Link, Span

LAYOUTS = (("premise", "ask", "choice1", "choice2", "label"), ("premise", "question", "choice1", "choice2", "label"))
XML_LABEL = "most-plausible-alternative"


def read_questions(sources: list[Source]) -> list[Item]:
    questions: dict[str, Item] = {}
    for source in sources:
        for question in _read_file(source):
            earlier = questions.setdefault(question.document, question)
            if earlier is not question:
                raise WhychainError(f"{question.place}: its id is also that of {earlier.place}. Give each its own.")
    return list(questions.values())


def _read_file(source: Source) -> Iterator[Item]:
    is_xml = source.format == "copa-xml" or source.path.suffix.lower() == ".xml"
    for number, row in enumerate(_xml_rows(source.path) if is_xml else read_table(source.path, *LAYOUTS), 1):
        if is_xml:
            premise, ask, alternatives, label, first_label = "p", "asks-for", _alternatives(row, "a"), XML_LABEL, 1
        else:
            ask = "ask" if "ask" in row.values else "question"
            premise, alternatives, label, first_label = "premise", _alternatives(row, "choice"), "label", 0
        asks_cause = one_of(row, ask, {"cause": True, "effect": False}, '"cause" or "effect"')
        right = _right_alternative(row, label, first_label, alternatives)
        document = f"{file_id(source)}#{row.values.get('id', '').strip() or number}"
        given = tidy(row.text(premise))
        examples = tuple(
            _example(f"{document}/{position}", document, *((clause, given) if asks_cause else (given, clause)))
            for position, clause in enumerate(alternatives.values(), 1)
        )
        labels: Labels = {
            example.id: (Link.FORWARD if position == right else Link.NONE,) for position, example in enumerate(examples)
        }
        yield Item(examples, labels, row.place, part_of(source, row))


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


def _right_alternative(row: Row, column: str, first_label: int, alternatives: dict[str, str]) -> int:
    if row.values.get(column, "").strip() in ("", "-1"):
        raise row.error(f'the question has no "{column}", so it cannot be trained on or scored. Label it or remove it.')
    positions = {str(first_label + position): position for position in range(len(alternatives))}
    expected = " or ".join(f'{label} for "{name}"' for label, name in zip(positions, alternatives, strict=True))
    return one_of(row, column, positions, expected)


def _example(name: str, document: str, cause: str, effect: str) -> Example:
    text = f"{cause} {effect}"
    return Example(name, document, text, ((Span(0, len(cause)),), (Span(len(cause) + 1, len(text)),)), ((0, 1),))
