"""A task's data, from its sources to examples, labels and folds."""

from whychain.corpora.sources import Source
from whychain.corpora.tasks import public_questions, timebank
from whychain.corpora.tasks.checks import check_classes, check_training_classes, warn_of_missing_labels, warn_of_repeats
from whychain.corpora.tasks.eventstoryline import read_eventstoryline, shuffled_folds, topic_folds
from whychain.corpora.tasks.folds import cross_validation, folds_of
from whychain.corpora.tasks.items import Item
from whychain.corpora.tasks.news_words import read_news_words
from whychain.corpora.tasks.sentences import read_sentences
from whychain.errors import WhychainError
from whychain.records import Dataset, Fold, Split, TaskName

FORMATS: dict[TaskName, tuple[str, ...]] = {
    "choice": public_questions.FORMATS,
    "eci": ("eventstoryline", "causal-timebank", "causal-news"),
}


def read_dataset(task: TaskName, sources: list[Source], *, seed: int, by_topic: bool = True) -> Dataset:
    """Read and check a task's sources. The seed deals the documents into folds where the data has none.

    `by_topic` matters only to a corpus that has topics.
    """
    if not sources:
        raise WhychainError(
            f"There is no data for the {task} task. Put CSV, TSV or JSON Lines files in data/inputs/custom/{task}/ "
            f"(see docs/own-tasks.md), or skip the task with `-S {task}=none`."
        )
    for source in sources:
        if source.format not in ("", *FORMATS[task]):
            known = " or ".join(f'"{name}"' for name in FORMATS[task])
            raise WhychainError(
                f'{source.name}: "format" is "{source.format}"; the {task} task reads {known}, or "" for a table.'
            )
    formats = {source.format for source in sources}
    if task == "eci" and formats not in ({""}, {"causal-news"}):
        items, folds = _read_corpus(sources, seed, by_topic)
    else:
        items = _read_items(task, sources, seed)
        check_classes(task, items)
        folds = folds_of(items, seed)
        if "ecare" in formats:  # it is large enough for one held-out part
            folds["validation"] = folds["validation"][:1]
        warn_of_missing_labels(items)
        warn_of_repeats(items, folds)
    check_training_classes(task, items, folds)
    examples = [example for item in items for example in item.examples]
    return Dataset(examples, {name: links for item in items for name, links in item.labels.items()}, folds)


def _read_items(task: TaskName, sources: list[Source], seed: int) -> list[Item]:
    if task == "choice":
        return public_questions.read_all_questions(sources)
    if sources[0].format == "causal-news":
        return [item for source in sources for item in read_news_words(source, seed)]
    return read_sentences(sources)


def _read_corpus(sources: list[Source], seed: int, by_topic: bool) -> tuple[list[Item], dict[Split, list[Fold]]]:
    """A public corpus of events, with its own folds. They list only documents that have a pair."""
    corpus, *others = sorted(sources, key=lambda source: not source.format)
    if others:
        raise WhychainError(
            f"{others[0].name} lies beside {corpus.name}, which has its own folds and is read alone. "
            "Move your files to data/inputs/custom/eci/."
        )
    has_topics = corpus.format == "eventstoryline"
    documents = read_eventstoryline(corpus.path) if has_topics else timebank.read_timebank(corpus.path)
    items = [item for document in documents for item in document.items()]
    names = list(dict.fromkeys(item.document for item in items))
    if has_topics:
        return items, topic_folds(names) if by_topic else shuffled_folds(names, seed)
    return items, cross_validation(names, timebank.FOLDS, seed, corpus.name)
