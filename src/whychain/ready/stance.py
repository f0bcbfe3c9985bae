"""Whether a sentence asserts the link between two of its events, and whether it hedges it."""

import re
from collections.abc import Sequence

from whychain.extraction.english import lexicon as lex
from whychain.extraction.english.phrases import Sentence
from whychain.extraction.english.senses import DENIAL
from whychain.records import Span

CLAUSE_BREAKS = lex.words(". ; : but while whereas although though")
PHRASE_BREAKS = CLAUSE_BREAKS | lex.words(", and so which rather instead")
NEGATION = re.compile(
    r"\b(?:not(?! only| just| least| merely)|never|neither|nor|cannot|unlikely|no(?! doubt)|nothing|fail(?:s|ed)? to"
    r"|ruled out|unrelated|without)\b|n't\b(?! only| just)"
)
NEGATED_VERB = re.compile(r"(?:\w+ )?(?:not(?! only| just)|never|cannot|\w+n't|no longer|fail(?:s|ed)? to)\b")
NOTHING = lex.words("no none neither nothing")
HEDGES = lex.HEDGES | lex.words(
    "possible probable potential potentially plausibly conceivably presumed believe believes think thinks suspect "
    "suspects suggest suggests suggested suggesting speculate speculated alleged seemingly arguably"
)
UNSURE = lex.words("may might perhaps possibly probably")  # these hedge even within an event
AFTERTHOUGHT = re.compile(r", (?:\w+ ){1,3}(?:believe|suspect|think|suggest|seem|appear)(?:s|d|ed)?\b")


class Stance:
    """Spans count words. `start` is where the sentence begins, if the words open with the one before it."""

    def __init__(self, words: Sequence[str], start: int) -> None:
        self._start = start
        # "May" is a month.
        self._words = [word if word == "May" else word.lower().replace("’", "'") for word in words]

    def asserts(self, cause: Span, effect: Span) -> bool:
        first, second = sorted((cause, effect))
        if "?" in self._words[max(self._start, len(self._words) - 2) :]:
            return False
        lead = self._after_last(CLAUSE_BREAKS, self._start, max(self._start, first.start + 1))
        if DENIAL.search(" ".join(lead)) or not {"if", "unless"}.isdisjoint(lead[-2:]):
            return False
        joint = " ".join(self._after_last(PHRASE_BREAKS, first.end, second.start))
        if NEGATION.search(joint) or DENIAL.search(joint):
            return False
        if first.end == second.start and NEGATED_VERB.match(" ".join(self._words[second.start : second.end])):
            return False
        return cause > effect or not (self._is_nothing(cause) or self._is_nothing(effect))

    def hedges(self, cause: Span, effect: Span, linked: Sequence[Span]) -> bool:
        """`linked` are the events of the text's other links, whose own hedges lie before or between them."""
        first, second = sorted((cause, effect))

        def before(event: Span) -> list[str]:
            after = max([self._start, *(other.end for other in (first, *linked) if other.end <= event.start)])
            return self._after_last(CLAUSE_BREAKS, after, event.start)

        opening = [] if any(other.end <= first.start for other in linked) else before(first)
        verb = self._words[second.start : second.start + 2] if first.end == second.start else []
        return bool(
            HEDGES.intersection(opening + before(second) + verb)
            or UNSURE.intersection(self._words[effect.start : effect.end])
            or AFTERTHOUGHT.match(" ".join(self._words[second.end :]))
        )

    def _after_last(self, breaks: frozenset[str], start: int, end: int) -> list[str]:
        start = max([start, *(place + 1 for place in range(start, end) if self._words[place] in breaks)])
        return self._words[start:end]

    def _is_nothing(self, event: Span) -> bool:
        """True of "no damage", but not of "no rain fell"."""
        words = self._words[event.start : event.end]
        return words[0] in NOTHING and not Sentence(words).has_verb(0, len(words))
