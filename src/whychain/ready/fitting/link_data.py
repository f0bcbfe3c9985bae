"""The linker's training texts: written ones, variations of them, news, and Wikipedia as the patterns read it."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from whychain.corpora.causal_news import NewsSentence, Relation
from whychain.extraction import Extractor
from whychain.extraction.english import lexicon as lex
from whychain.extraction.english.phrases import MAX_SIDE_WORDS, Sentence
from whychain.ready.fitting.marked import Marked
from whychain.ready.linker import Words
from whychain.records import Passage, Span

LONGEST = 300  # characters of a public sentence
SWAPPED = 0.7  # the share of events that a variation replaces
JOINTS = (", and ", ", but ", ", while ", "; ", ", although ", ", whereas ", " and ")
LOWERED = lex.FUNCTION_WORDS | lex.words("high low heavy poor new more")


def from_news(sentences: Iterable[NewsSentence]) -> Iterator[Marked]:
    """Where the spans of two relations overlap, the shorter stands for both."""
    for text, relations, signals in sentences:
        events: list[Span] = []
        for span in sorted({span for relation in relations for span in relation}, key=lambda s: (s.end - s.start, s)):
            if not any(map(span.overlap, events)):
                events.append(span)
        nearest = [Relation(*(max(events, key=span.overlap) for span in relation)) for relation in relations]
        if len(text) <= LONGEST:
            kept = tuple(relation for relation in nearest if relation.cause != relation.effect)
            yield Marked(text, tuple(sorted(events)), kept, signals)


def from_patterns(passages: Iterable[Passage]) -> Iterator[Marked]:
    """The sentences in which the extractor finds one link, with sides that it has not cut short."""
    extractor = Extractor()
    for passage in passages:
        match list(extractor.locate(passage)) if len(passage.text) <= LONGEST else []:
            case [found] if not found.cause.overlap(found.effect):
                sides = sorted((found.cause, found.effect))
                left_out = len(passage.text) - (sides[1].end - sides[0].start)
                if left_out < 50 and all(len(side.split()) < MAX_SIDE_WORDS - 2 for side in found.pair[:2]):
                    yield Marked(
                        passage.text, tuple(sides), (Relation(found.cause, found.effect),), (found.connective,)
                    )


class Variations:
    """Puts other noun phrases and clauses in a text's events, so that its wording alone tells the label."""

    def __init__(self, donors: Iterable[Marked]) -> None:
        self._phrases: dict[str, list[str]] = defaultdict(list)
        for donor in donors:
            for event in donor.events:
                if not any(map(event.overlap, donor.cues)):
                    phrase = donor.text[event.start : event.end]
                    first = phrase.split()[0]
                    lower = first.lower() in LOWERED or (event.start == 0 and first[1:].islower())
                    self._phrases[_kind(phrase)].append(phrase[0].lower() + phrase[1:] if lower else phrase)

    def __call__(self, marked: Marked, dice: random.Random) -> Marked:
        edits = []
        for event in marked.events:
            # In "reduced the flow", the verb is the cue and stays.
            part = Span(max([event.start, *(cue.end + 1 for cue in marked.cues if cue.overlap(event))]), event.end)
            kind = _kind(marked.text[part.start : part.end])
            if kind and dice.random() < SWAPPED:
                edits.append((part, dice.choice(self._phrases[kind])))
        return _edited(marked, edits)


def joined(first: Marked, second: Marked, dice: random.Random) -> Marked:
    """One long sentence, in which no link runs from one half to the other."""
    text, events, relations, cues = _edited(second, [(Span(0, 0), first.text.removesuffix(".") + dice.choice(JOINTS))])
    return Marked(text, first.events + events, first.relations + relations, first.cues + cues)


def _kind(phrase: str) -> str:
    """ "clause", "noun", or nothing if the phrase could not be swapped for either."""
    sentence = Sentence(Words.of(phrase.lower()).strings())
    first, lexicon = sentence[0], sentence.lexicon
    bound = lex.PREPOSITIONS | lex.AUXILIARIES | lex.ADVERBS | lex.NEGATIVE_QUANTIFIERS | lex.RELATIVES | lex.BE
    verbal = (
        lexicon.is_past(first)
        or lexicon.is_gerund(first)
        or (first in lexicon.verbs and sentence[1] in lex.DETERMINERS)
    )
    if not first or first in bound or verbal or "to" in sentence.words[-3:] or sentence.words[-1] in lex.PRONOUNS:
        return ""
    size = len(sentence.words)
    if sentence.has_verb(0, size):
        return "" if sentence.holds(range(size), lex.RELATIVES | {"that"}) else "clause"
    return "" if sentence.is_clause(range(size)) or sentence.holds(range(size), lex.NEGATIONS | {"to"}) else "noun"


def _edited(marked: Marked, edits: Sequence[tuple[Span, str]]) -> Marked:
    def moved(span: Span) -> Span:
        return Span(*(at + sum(len(new) - old.end + old.start for old, new in edits if old.end <= at) for at in span))

    text = marked.text
    for old, new in reversed(edits):
        text = text[: old.start] + new + text[old.end :]
    relations = tuple(Relation(*map(moved, relation)) for relation in marked.relations)
    return Marked(text, tuple(map(moved, marked.events)), relations, tuple(map(moved, marked.cues)))
