"""Setting aside what interrupts a sentence, so that a subject stands next to its verb."""

from whychain.extraction.connectives import Kind
from whychain.extraction.cues import CueFinder
from whychain.extraction.english import lexicon as lex
from whychain.extraction.english.phrases import Sentence
from whychain.extraction.sentences import Word

QUOTES = frozenset({'"', "''", "*", "_"})


def without_asides(words: list[Word], find_cues: CueFinder) -> list[Word]:
    """Drop brackets with their contents, quotation marks, ", however," and appositions that hold no connective."""
    words = _without_brackets(words)
    words = [word for before, word in zip([None, *words], words, strict=False) if not _is_quote(word, before)]
    sentence = Sentence([word.text for word in words])
    commas = [i for i, word in enumerate(words) if word.text == ","]
    dropped: set[int] = set()
    for left, right in zip(commas, commas[1:], strict=False):
        inside = sentence.words[left + 1 : right]
        if not inside or left in dropped or sentence.has_verb(sentence.segment_start(left), left):
            continue
        if sentence[sentence.segment_start(left)] in lex.PREPOSITIONS | lex.SUBORDINATORS | lex.DISCOURSE_ADVERBS:
            continue
        cues = [cue for cue in find_cues(inside) if cue.connective.text != "as"]
        if cues and cues[0].connective.kind is Kind.ADVERB and cues[0].end - cues[0].start == len(inside):
            dropped |= {left, right}
        elif not cues and (inside == ["however"] or sentence.starts_predicate(right + 1)):
            dropped.update(range(left, right + 1))
    return [word for i, word in enumerate(words) if i not in dropped]


def _is_quote(word: Word, before: Word | None) -> bool:
    possessive = before is not None and before.text.endswith("s") and before.text not in lex.FUNCTION_WORDS
    return word.text in QUOTES or (word.text == "'" and not possessive)


def _without_brackets(words: list[Word]) -> list[Word]:
    """A sentence that is wholly in brackets is no aside."""
    kept: list[Word] = []
    opened: list[int] = []
    for i, word in enumerate(words):
        if word.text in ("(", "["):
            opened.append(len(kept))
        elif word.text not in (")", "]"):
            kept.append(word)
        elif opened:
            start = opened.pop()
            if start > 0 or i < len(words) - 2:
                del kept[start:]
    return kept
