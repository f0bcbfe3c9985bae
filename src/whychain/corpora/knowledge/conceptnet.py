"""ConceptNet in four published forms: version 4, the RelatedTo edges, Li et al.'s triples and the full dump."""

import json
import re
from collections.abc import Iterator

from whychain.corpora.knowledge.lines import line_error, read_cells
from whychain.corpora.sources import Source
from whychain.records import Triple

# The entries of a Python 2 dict of numbers and strings, which is matched and never evaluated.
DICT_ENTRY = re.compile(r"'(\w+)': u?'?([-\w.]+)")
RENAMED_IN_VERSION_5 = {"ConceptuallyRelatedTo": "RelatedTo"}


def read_conceptnet4(source: Source) -> Iterator[Triple]:
    """The assertions that are not negated (`freq` below 0) and that voters upheld (`score` above 0)."""
    for number, (head, tail, details) in read_cells(source, "head", "tail", "details"):
        entries = dict(DICT_ENTRY.findall(details))
        try:
            relation, score, frequency = entries["rel"], float(entries["score"]), float(entries["freq"])
        except (KeyError, ValueError) as error:
            raise line_error(source, number, 'expected a dict with "rel" and the numbers "score" and "freq"') from error
        if frequency >= 0 and score > 0:
            yield Triple(head, RENAMED_IN_VERSION_5.get(relation, relation), tail, source.name, score)


def read_relatedto(source: Source) -> Iterator[Triple]:
    for number, (head, tail, weight) in read_cells(source, "word", "word", "weight"):
        yield Triple(_term(head), "RelatedTo", _term(tail), source.name, _number(source, number, weight))


def read_ckbc(source: Source) -> Iterator[Triple]:
    """The true triples. The last column is a weight in the training file, and elsewhere a label: 0 is false."""
    for number, (relation, head, tail, score) in read_cells(source, "relation", "head", "tail", "score"):
        if (weight := _number(source, number, score)) > 0:
            yield Triple(head, relation, tail, source.name, weight)


def read_conceptnet5(source: Source) -> Iterator[Triple]:
    """The dump's edges from English to English. /c/en/test_drive/n/wikt/en_1 is the term "test drive"."""
    columns = ("assertion", "relation", "start", "end", "details")
    for number, (_, relation, start, end, details) in read_cells(source, *columns):
        if not (start.startswith("/c/en/") and end.startswith("/c/en/")):
            continue
        try:
            weight = float(json.loads(details)["weight"])
        except (ValueError, KeyError, TypeError) as error:
            raise line_error(source, number, 'expected a JSON object with a "weight" in the last cell') from error
        head, tail = _term(start.split("/")[3]), _term(end.split("/")[3])
        if weight > 0:
            yield Triple(head, relation.removeprefix("/r/"), tail, source.name, weight)


def _term(name: str) -> str:
    return name.replace("_", " ").strip() or name


def _number(source: Source, line: int, cell: str) -> float:
    try:
        return float(cell)
    except ValueError as error:
        raise line_error(source, line, f'the last cell is "{cell}"; expected a number') from error
