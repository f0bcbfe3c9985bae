"""ATOMIC (Sap et al. 2019): if-then triples about John and Tom, reworded as events about anyone."""

import re
from collections.abc import Iterator
from functools import cache

from whychain.corpora.knowledge.lines import line_error, read_cells
from whychain.corpora.sources import Source
from whychain.records import CausalPair

X, Y, Z = "someone", "someone else", "a third person"
HEAD_IS_CAUSE = {"xEffect", "oEffect", "xWant", "oWant", "xReact", "oReact"}
HEAD_IS_EFFECT = {"xNeed", "xIntent"}
NO_ANSWER = {"", "none", "nothing", "no", "na", "n/a", "no effect", "no effects", "no change"}

PERSON = re.compile(r"\b(?:person ?([xyz])|(john|tom)|([xy])(?![- ]?ray))(?: ?('s)|(s))?\b", re.IGNORECASE)
NAMES = {"x": X, "john": X, "y": Y, "tom": Y, "z": Z}
PRONOUNS = {"someone", "he", "she", "they", "i", "we", "you"}
THIRD_PERSON = {"be": "is", "are": "is", "have": "has", "not": "does not"}
AUXILIARIES = {"is", "was", "has", "had", "does", "did", "can", "could", "will", "would", "may", "might", "must"}


def read_atomic(source: Source) -> Iterator[CausalPair]:
    """The causal relations, each the way it points."""
    for event, relation, inference in read_inferences(source):
        cause, effect = (event, inference) if relation in HEAD_IS_CAUSE else (inference, event)
        yield CausalPair(cause, effect, source.name)


def read_inferences(source: Source) -> Iterator[tuple[str, str, str]]:
    """Head, relation and tail, with both as events. xAttr describes a person and is left out."""
    for number, (head, relation, tail) in read_cells(source, "head", "relation", "tail"):
        if relation == "xAttr" or tail.strip().lower() in NO_ANSWER:
            continue
        if relation not in HEAD_IS_CAUSE | HEAD_IS_EFFECT:
            raise line_error(source, number, f'"{relation}" is not one of ATOMIC\'s nine relations')
        yield _own(_neutral(_fill_blank(head))), relation, _own(_as_event(relation, _neutral(tail)))


def _fill_blank(head: str) -> str:
    """ATOMIC's placeholder "___" is, in this copy, an empty word."""
    words = head.split(" ")
    for index, word in enumerate(words):
        if index and not word.strip("_"):
            determined = words[index - 1] in ("a", "an", "the", "every") or words[index - 1].endswith("'s")
            words[index] = "thing" if determined else "something"
    return " ".join(words)


def _neutral(text: str) -> str:
    def name(match: re.Match[str]) -> str:
        return NAMES[(match[1] or match[2] or match[3]).lower()] + ("'s" if match[4] or match[5] else "")

    return " ".join(PERSON.sub(name, text).split()).replace(" 's", "'s")


def _own(event: str) -> str:
    """Say "someone keeps their temper", not "someone keeps someone's temper"."""
    subject = Y if event.startswith(Y) else X
    return event.replace(f" {subject}'s", " their") if event.startswith(f"{subject} ") else event


def _as_event(relation: str, tail: str) -> str:
    """Give a tail the subject and verb that its relation implies, unless it has its own."""
    subject, kind = (X if relation[0] == "x" else Y), relation[1:]
    first, _, rest = tail.partition(" ")
    infinitive = first == "to" and rest
    if first.removesuffix("'s") in PRONOUNS and not re.match(r"(\w+ ){1,2}to ", tail):
        return tail
    if kind == "React":
        return f"{subject} {tail}" if first in ("is", "feels", "felt") else f"{subject} feels {tail}"
    if first in AUXILIARIES or _is_third_person(first):
        return f"{subject} {tail}"
    is_verb = first in _verbs() and bool(rest or kind != "Need")
    if kind in ("Want", "Intent"):
        return f"{subject} wants to {tail}" if is_verb else f"{subject} wants {tail}"
    if infinitive or is_verb:  # a need is met before the event, so it is worded as done
        return f"{subject} {_conjugate(rest if infinitive else tail)}"
    return f"{subject} has {tail}" if kind == "Need" else tail


def _conjugate(phrase: str) -> str:
    verb, space, rest = phrase.partition(" ")
    if verb in THIRD_PERSON:
        verb = THIRD_PERSON[verb]
    elif verb in _verbs():
        verb = re.sub(r"(?<=[^aeiou])y$", "ie", verb) + ("es" if re.search(r"([sxzo]|[cs]h)$", verb) else "s")
    return verb + space + rest


def _is_third_person(word: str) -> bool:
    stems = {word[:-1], word.removesuffix("es"), word.removesuffix("ies") + "y"}
    return word.endswith("s") and word not in _verbs() and not stems.isdisjoint(_verbs())


@cache
def _verbs() -> frozenset[str]:
    """The base forms of English verbs."""
    from spacy.lookups import load_lookups  # slow to import, and no other reader needs it

    return frozenset(load_lookups("en", ["lemma_index"]).get_table("lemma_index")["verb"])
