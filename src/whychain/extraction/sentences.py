"""Raw text to sentences of words, each word with its place in the text as it was given."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import spacy

MARKS = str.maketrans("‘’“”`\ufeff\u200b", "''\"\"'  ")
# A blank line, a heading, a table row or a list marker ends a paragraph. A single line break does not.
PARAGRAPH_BREAK = re.compile(
    r"^[ \t]*(?:(?:#{1,6}[ \t]|\|).*|\r?$|[-*•][ \t]|\d{1,2}[.)][ \t])|^.*\n[ \t]*(?:={3,}|-{3,})[ \t]*\r?$",
    re.MULTILINE,
)
TREEBANK_BRACKET = re.compile(r"-([LR])[RSC]B-", re.IGNORECASE)
BLOB = re.compile(r"\S{200,}")  # no word is this long, and the tokenizer's time is quadratic in it
SPACE = re.compile(r"[^\S ]")
# After an abbreviation or an initial, where the sentencizer never splits, these start a sentence.
OPENERS = frozenset({"The", "This", "That", "These", "It", "He", "She", "They", "We", "As", "Because", "Due", "So"})


class Word(NamedTuple):
    """A token in lower case with straight quotes, from `text[start:end]`."""

    text: str
    start: int
    end: int


class Splitter:
    def __init__(self, language: str) -> None:
        self.nlp = spacy.blank(language)
        self.nlp.add_pipe("sentencizer")

    def paragraphs(self, text: str) -> Iterator[Iterator[list[Word]]]:
        """The sentences of each paragraph of prose."""
        text = text.translate(MARKS)  # every replacement keeps the length, and so the offsets
        start = 0
        for gap in PARAGRAPH_BREAK.finditer(text):
            if paragraph := text[start : gap.start()].rstrip():
                yield self._sentences(paragraph, start)
            start = gap.end()
        yield self._sentences(text[start:], start)

    def _sentences(self, text: str, offset: int) -> Iterator[list[Word]]:
        text = BLOB.sub(lambda blob: f";{blob[0][-1]:>{len(blob[0]) - 1}}", text)
        text = TREEBANK_BRACKET.sub(lambda bracket: "  (  " if bracket[1] in "Ll" else "  )  ", SPACE.sub(" ", text))
        self.nlp.max_length = len(text) + 1  # spaCy's limit guards the memory of a parser, and there is none
        sentence: list[Word] = []
        opens = False
        for start, length, first in self.nlp(text).to_array(["IDX", "LENGTH", "SENT_START"]).tolist():
            token = text[start : start + length]
            opens = opens or first == 1
            if token.isspace():
                continue
            word = Word(token.lower(), offset + start, offset + start + length)
            if sentence and (opens or (token in OPENERS and sentence[-1].text.endswith("."))):
                last = sentence[-1]
                quote = [sentence.pop()] if last.text in "\"'([" and last.end == word.start else []
                if sentence:
                    yield _rejoin(sentence)
                sentence = quote
            opens = False
            sentence.append(word)
        if sentence:
            yield _rejoin(sentence)


def _rejoin(words: list[Word]) -> list[Word]:
    """Make one word of "so-called" or "1914–18", so that no part is taken for a connective or a dash, and of "' s"."""
    joined: list[Word] = []
    for word in words:
        if len(joined) > 1 and joined[-1].text in ("-", "–", "/") and joined[-2].end + 1 == word.start:
            hyphen, head = joined.pop(), joined.pop()
            word = Word(head.text + hyphen.text + word.text, head.start, word.end)
        elif word.text == "s" and joined and joined[-1].text == "'":
            word = Word("'s", joined.pop().start, word.end)
        joined.append(word)
    return joined
