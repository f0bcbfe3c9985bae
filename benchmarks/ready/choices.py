"""`choose`, with the starter's knowledge: the public graphs hold ATOMIC's heads and e-CARE's training pairs."""

import random
from collections.abc import Iterator

from scipy.stats import binomtest

from benchmarks.ledger import Row, percent
from benchmarks.ready.links import INPUTS
from whychain.app.loading import load_scorer
from whychain.corpora.downloads import fetched
from whychain.graphs.terms import event_key
from whychain.ready.fitting.questions import labelled_questions, reverse_questions
from whychain.records import Split


def _key(pair: tuple[str, str]) -> frozenset[str]:
    return frozenset(map(event_key, pair))


def measure(split: Split) -> Iterator[Row]:
    with fetched(INPUTS / "public/knowledge") as sources:
        atomic = [source for source in sources if source.format == "atomic"]
        sets = {"ATOMIC, a need against an effect": list(reverse_questions(atomic, split, random.Random(0)))}
    for name, folder in (("e-CARE", "ecare"), ("COPA", "copa")):
        with fetched(INPUTS / folder / "choice") as sources:
            (source,) = (source for source in sources if (source.role == "test") == (split == "test"))
            sets[name] = list(labelled_questions(source, split if folder == "ecare" else None))
    if split == "test":
        with fetched(INPUTS / "ecare/choice") as sources:
            (train,) = (source for source in sources if source.role == "train")
            seen = {_key(right) for right, _ in labelled_questions(train, None)}
        sets["e-CARE, less the pairs in its training file"] = [
            one for one in sets["e-CARE"] if _key(one[0]) not in seen
        ]
    for name, questions in sorted(sets.items()):
        verdicts = load_scorer("choice", "starter", None).alternatives(questions)
        right = sum(first.probability > second.probability for first, second in verdicts)
        low, high = binomtest(right, len(questions)).proportion_ci()
        yield {
            "questions": name,
            "count": f"{len(questions):,}",
            "accuracy": f"{percent(right, len(questions))} ({percent(low)}–{percent(high)})",
            "mean probability of the choice": percent(
                sum(max(one.probability for one in own) for own in verdicts), len(questions)
            ),
        }
