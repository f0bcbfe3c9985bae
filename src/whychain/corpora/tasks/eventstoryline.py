"""EventStoryLine v0.9 (Caselli and Vossen 2017): events from its XML, gold links from its .tab files."""

import re
from dataclasses import replace
from pathlib import Path

from whychain.corpora.tasks.cat import Document, Mention, read_mention, read_tokens
from whychain.corpora.tasks.folds import deal
from whychain.corpora.tasks.markup import parse_xml
from whychain.errors import WhychainError
from whychain.records import Fold, Split

ANNOTATIONS = "annotated_data/v0.9"
GOLD = "evaluation_format/full_corpus/v0.9/event_mentions_extended"
WITHOUT_GOLD = {"1_6", "1_17", "4_6", "14_10", "32_7"}
LEFT_OUT = ("ASPECTUAL", "CAUSATIVE", "PERCEPTION", "REPORTING")
TOPIC_FOLDS = ((1, 3, 4, 5), (7, 8, 12, 13), (14, 16, 18, 19), (20, 22, 23, 24), (30, 32, 33, 35))
DEV_TOPICS = (37, 41)
REFETCH = "Delete the corpus's folder and run `dvc repro` to fetch it again."


def read_eventstoryline(folder: Path, *, all_mentions: bool = False) -> list[Document]:
    """The documents, in numeric order. The usual protocol leaves four classes of events out."""
    paths = {path.name.partition("ecbplus")[0]: path for path in (folder / ANNOTATIONS).glob("*/[0-9]*ecbplus.xml.xml")}
    if not paths:
        raise WhychainError(f"{folder / ANNOTATIONS} holds no document of EventStoryLine. {REFETCH}")
    for gold in sorted((folder / GOLD).glob("*/[0-9]*ecbplus.tab")):
        if gold.name.partition("ecbplus")[0] not in paths:
            raise WhychainError(f"{folder / ANNOTATIONS / gold.parent.name / gold.stem}.xml.xml is missing. {REFETCH}")
    names = sorted(paths, key=lambda name: [int(number) for number in name.split("_")])
    return [_read_document(name, paths[name], folder, all_mentions) for name in names]


def topic_folds(documents: list[str]) -> dict[Split, list[Fold]]:
    """A topic's documents retell one story, so they stay on one side."""

    def of(*topics: int) -> tuple[str, ...]:
        return tuple(name for name in documents if _topic(name) in topics)

    topics = [topic for fold in TOPIC_FOLDS for topic in fold]
    if missing := [topic for topic in (*topics, *DEV_TOPICS) if not of(topic)]:
        raise WhychainError(f"EventStoryLine lacks topic {missing[0]}. {REFETCH}")
    dev = of(*DEV_TOPICS)
    test = [
        Fold(f"fold{number}", of(*(topic for topic in topics if topic not in scored)), dev, of(*scored))
        for number, scored in enumerate(TOPIC_FOLDS, 1)
    ]
    return {"test": test, "validation": [Fold("validation", of(*topics), dev, dev)]}


def shuffled_folds(documents: list[str], seed: int) -> dict[Split, list[Fold]]:
    """The same documents dealt out whatever their topic, as many later papers do. This leaks each story."""
    (validation,) = topic_folds(documents)["validation"]
    folds = deal(validation.train, len(TOPIC_FOLDS), seed, "EventStoryLine")
    return {"test": [replace(fold, watch=validation.watch) for fold in folds], "validation": [validation]}


def _topic(name: str) -> int:
    return int(name.partition("_")[0])


def _read_document(name: str, path: Path, folder: Path, all_mentions: bool) -> Document:
    root = parse_xml(path.read_bytes(), path.name)
    mentions = [
        mention
        for markable in root.iterfind("Markables/*")
        if markable.tag.startswith(("ACTION_", "NEG_ACTION_"))
        and (all_mentions or not markable.tag.endswith(LEFT_OUT))
        and (mention := read_mention(markable, "t_id"))
    ]
    document = Document(name, read_tokens(root, "t_id"), mentions, set(), set())
    gold = folder / GOLD / str(_topic(name)) / f"{name}ecbplus.tab"
    if not gold.is_file():
        if name in WITHOUT_GOLD:
            return document
        raise WhychainError(f"{gold} is missing. {REFETCH}")
    for number, line in enumerate(gold.read_text(encoding="utf-8-sig").splitlines(), 1):
        match line.split():
            case []:
                pass
            case [cause, effect, "PRECONDITION"] | [effect, cause, "FALLING_ACTION"] if _are_ids(cause, effect):
                document.causes.add((_mention(cause), _mention(effect)))
            case [first, second, "null"] if _are_ids(first, second):
                document.undirected.add(frozenset((_mention(first), _mention(second))))
            case _:
                raise WhychainError(f"{gold}, line {number}: expected two mentions and a relation. {REFETCH}")
    return document


def _are_ids(*cells: str) -> bool:
    return all(re.fullmatch(r"\d+(_\d+)*", cell) for cell in cells)


def _mention(cell: str) -> Mention:
    return tuple(sorted(int(token) for token in cell.split("_")))
