"""Questions, typed or in a file, and their answers."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from whychain.app.documents import valid
from whychain.app.loading import Place, load_scorer
from whychain.app.results import Choice, Evidence
from whychain.chunks.batching import batched
from whychain.corpora.sources import Source
from whychain.corpora.tasks.items import tidy
from whychain.corpora.tasks.questions import ASKS_CAUSE, Question, question_rows, read_question
from whychain.errors import WhychainError
from whychain.progress import passing_bar, without_bars

MAX_CHARACTERS = 1000  # of a premise or an alternative
QUESTIONS_PER_BATCH = 128


def typed_question(premise: str, alternatives: Sequence[str], ask: str) -> Question:
    if ask.strip().lower() not in ASKS_CAUSE:
        raise WhychainError(f'"ask" is "{ask}"; expected "cause" or "effect".')
    if isinstance(alternatives, str) or len(alternatives) < 2:
        raise WhychainError("A question needs a premise and at least two alternatives.")
    question = Question(tidy(premise), ASKS_CAUSE[ask.strip().lower()], tuple(map(tidy, alternatives)))
    if not (question.premise and all(question.alternatives)):
        raise WhychainError("The premise or an alternative is empty. Give each some words.")
    valid("".join([premise, *alternatives]), "The question")
    return _within_limit(question, "The question")


def file_questions(path: Path) -> list[Question]:
    """Labels and ids are not read."""
    try:
        rows = list(question_rows(Source(path.name, path)))
    except OSError as error:
        raise WhychainError(f"{path} cannot be read: {error.strerror}.") from error
    return [_within_limit(read_question(row, columns), f"{row.place}: the question") for row, columns in rows]


def _within_limit(question: Question, name: str) -> Question:
    if (size := max(map(len, (question.premise, *question.alternatives)))) > MAX_CHARACTERS:
        raise WhychainError(f"{name} has a clause of {size:,} characters; the limit is {MAX_CHARACTERS:,}. Shorten it.")
    return question


def answers(questions: Iterable[Question], knowledge: Place, bundle: Place) -> Iterator[Choice]:
    scorer = load_scorer("choice", knowledge, bundle)
    batches = list(batched(questions, QUESTIONS_PER_BATCH))
    for batch in passing_bar(iterable=batches, desc="Choosing", unit="batch"):
        with without_bars():
            found = scorer.alternatives([question.pairs() for question in batch])
        for (premise, asks_cause, alternatives), verdicts in zip(batch, found, strict=True):
            probabilities = tuple(verdict.probability for verdict in verdicts)
            evidence = tuple(
                Evidence.of(scorer.knowledge.name, one.chains, one.path, gates=one.gates) for one in verdicts
            )
            best = probabilities.index(max(probabilities))
            yield Choice(premise, "cause" if asks_cause else "effect", alternatives, best, probabilities, evidence)
