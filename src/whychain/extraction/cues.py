"""Finding a language's connectives in a sentence."""

from collections.abc import Iterable

from spacy.language import Language
from spacy.matcher import PhraseMatcher
from spacy.tokens import Doc

from whychain.extraction.connectives import Connective, Cue


class CueFinder:
    def __init__(self, nlp: Language, connectives: Iterable[Connective]) -> None:
        self._vocab = nlp.vocab
        self._matcher = PhraseMatcher(nlp.vocab)
        self._connectives: dict[int, Connective] = {}
        for connective in connectives:
            self._matcher.add(connective.text, [nlp.make_doc(connective.text)])
            self._connectives[nlp.vocab.strings[connective.text]] = connective

    def __call__(self, words: list[str]) -> list[Cue]:
        """Candidates in text order. Of two that overlap the earlier wins, and then the longer."""
        cues: list[Cue] = []
        for key, start, end in sorted(self._matcher(Doc(self._vocab, words)), key=lambda match: (match[1], -match[2])):
            if not cues or start >= cues[-1].end:
                cues.append(Cue(self._connectives[key], start, end))
        return cues
