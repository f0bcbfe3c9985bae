"""The public sets of questions that need more than a reader: Balanced COPA, e-CARE, and COPA in Chinese."""

from dataclasses import replace

from whychain.corpora.sources import Source
from whychain.corpora.tables import Row, read_table
from whychain.corpora.tasks.items import Item
from whychain.corpora.tasks.questions import LAYOUTS, question_of, read_questions, table_columns
from whychain.errors import WhychainError
from whychain.records import Link

FORMATS = ("copa-xml", "balanced-copa", "ecare", "calm-copa", "calm-labels")
MIRROR_OFFSET = 1000  # Balanced COPA's question n + 1000 mirrors question n
COPA_DEV = 500


def read_all_questions(sources: list[Source]) -> list[Item]:
    formats = [source.format for source in sources]
    if any(name.startswith("calm-") for name in formats):
        if formats != ["calm-copa", "calm-labels"]:
            raise WhychainError('CaLM\'s COPA is read alone, from a "calm-copa" file and then a "calm-labels" file.')
        return _read_calm(*sources)
    items = read_questions(sources)
    if "balanced-copa" in formats:
        return [replace(item, group=_original(item)) for item in items]
    if "ecare" in formats:
        return [replace(item, group=_right_pair(item)) for item in items]
    return items


def _original(item: Item) -> str:
    file, _, number = item.document.rpartition("#")
    return f"{file}#{int(number) % MIRROR_OFFSET}" if number.isdecimal() else ""


def _right_pair(item: Item) -> str:
    """e-CARE asks about some pairs more than once."""
    return "".join(one.text.casefold() for one in item.examples if item.labels[one.id] == (Link.FORWARD,))


def _read_calm(questions: Source, answers: Source) -> list[Item]:
    """It numbers COPA's questions as COPA does: dev, then test."""
    labels = {row.text("index"): row.text("gt_answer") for row in read_table(answers.path, ("index", "gt_answer"))}
    items = []
    for number, row in enumerate(read_table(questions.path, LAYOUTS[-1]), 1):
        more = {"label": labels.get(row.text("index"), ""), "split": "train" if number <= COPA_DEV else "test"}
        items.append(question_of(questions, Row(row.values | more, row.place), number, table_columns(row)))
    return items
