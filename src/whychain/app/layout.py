"""Which parts of a document are prose, and not headings, tables or code."""

import re
from collections.abc import Iterator

from whychain.records import Span

_END = r"[ \t]*\r?(?:\n|\Z)"
_LINE = r"[^\r\n]*"
NOT_PROSE = re.compile(
    "|".join(
        [
            rf"\A---{_END}\w[\w -]*:(?s:.*?)^---{_END}",  # front matter
            rf"^[ \t]*(?P<fence>```|~~~)[^`\r\n]*{_END}(?s:.*?)^[ \t]*(?P=fence){_LINE}",  # code
            rf"^[ \t]*(?:#{{1,6}}[ \t]|\||<(?i:/?(?:h[1-6]|table|tr|td|th))\b){_LINE}",  # heading, row
            rf"^{_LINE}[^\s.!?]{_END}[ \t]*(?:={{3,}}|-{{3,}}){_END}",  # underlined heading
            r"^[ \t]*(?:[-=*_][ \t]*){3,}\r?$",  # rule
            # a table with no outer bars
            rf"^(?:[^|\r\n]*\|{_LINE}\r?\n)[ \t:|]*--[-: \t]*\|[-:| \t]*\r?\n(?:[^|\r\n]*\|{_LINE}\r?(?:\n|\Z))*",
            rf"^[ \t]*\*\*[^*\r\n]{{0,100}}[^*.!?\r\n]\*\*:?{_END}(?=\s*\S)",  # a bold line
        ]
    ),
    re.MULTILINE,
)
LINE = re.compile(r"[^\r\n]+")
CELL_GAP = re.compile(r"(?<=\S)(?:(?<![.!?]) {3,}| *\t[ \t]*| \| )(?=\S)")
LIST_MARKER = re.compile(r"\s*(?:[-*•+]|\d{1,2}[.)])\s")
SENTENCE_END = re.compile(r"[.!?…][\"'”’)\]*_]*\s*\Z")
NEXT_PARAGRAPH = re.compile(r"[ \t]*\r?\n\s*\n\s*(\S.*?)(?:\n\s*\n|\Z)", re.DOTALL)
NEXT_LINE = re.compile(r"\s+([A-Z])")
# Emphasis, code marks, quotation markers, and all of a link but its words.
MARKUP = re.compile(r"[*`]|(?<![^\W_])_+|_+(?![^\W_])|^[ \t]*>+|\[(?=[^\[\]\n]*\]\()|\]\([^()\s]*\)", re.MULTILINE)
HEADING_WORDS = 12


def prose(text: str) -> Iterator[Span]:
    """Stretches of prose, in order. No sentence, and no reference back, runs from one to the next."""
    start = 0
    for skipped in NOT_PROSE.finditer(text):
        yield from _without_plain_layout(text, Span(start, skipped.start()))
        start = skipped.end()
    yield from _without_plain_layout(text, Span(start, len(text)))


def plain(text: str) -> str:
    """On one line, with a space in place of each character of markup."""
    return re.sub(r"[\s\ufeff\u200b]", " ", MARKUP.sub(lambda mark: " " * len(mark[0]), text))


def _without_plain_layout(text: str, stretch: Span) -> Iterator[Span]:
    """The rows and headings that no markup shows."""
    start, opens, after = stretch.start, True, stretch.start
    for line in LINE.finditer(text, *stretch):
        if line[0].isspace():
            continue
        opens = opens or text.count("\n", after, line.start()) > 1
        if _is_row(line[0]) or (opens and _is_heading(text, line)):
            yield Span(start, line.start())
            start, opens = line.end(), True
        else:
            opens = bool(SENTENCE_END.search(line[0][-20:]))
        after = line.end()
    yield Span(start, stretch.end)


def _is_row(line: str) -> bool:
    """Cells between tabs, bars or wide gaps. One gap makes a row only if the line does not end as a sentence."""
    marker = LIST_MARKER.match(line)
    gaps = CELL_GAP.findall(line, marker.end() + 1 if marker else 0)
    return len(gaps) > 1 or (bool(gaps) and not gaps[0].startswith("   ") and not SENTENCE_END.search(line[-20:]))


def _is_heading(text: str, line: re.Match[str]) -> bool:
    """A short line with no full stop: in capitals above a new sentence, or alone above a paragraph that has one."""
    words = line[0].split(maxsplit=HEADING_WORDS)
    if len(words) > HEADING_WORDS or SENTENCE_END.search(line[0]) or words[0] in "-*•+" or words[-1][-1] in ",;:":
        return False
    capitals = words[-1][0].isupper() and not any(word[0].islower() and len(word) > 4 for word in words)
    if capitals and 2 * sum(word[0].isupper() for word in words) > len(words) and NEXT_LINE.match(text, line.end()):
        return True
    below = NEXT_PARAGRAPH.match(text, line.end())
    return bool(below and words[0][0] == words[0][0].upper() and SENTENCE_END.search(below[1][-20:]))
