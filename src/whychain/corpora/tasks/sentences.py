"""Sentences of the eci task, from tables with one row for each pair of events."""

import re
from dataclasses import dataclass, field

from whychain.corpora.sources import Source
from whychain.corpora.tables import Row, read_table
from whychain.corpora.tasks.items import Item, Part, file_id, one_of, part_of, tidy
from whychain.progress import warn
from whychain.records import Example, Link, Span

OFFSETS = ("event1_start", "event1_end", "event2_start", "event2_end")
LAYOUTS = (("text", "event1", "event2", "label"), ("text", *OFFSETS, "label"))
LINKS = {
    **{link.value: link for link in Link},
    **dict.fromkeys(("0", "no", "false"), Link.NONE),
    **dict.fromkeys(("1", "yes", "true"), Link.CAUSAL),
}
LINK_NAMES = '"none" (or 0), "forward", "backward" or "causal" (or 1)'
REVERSED = {Link.FORWARD: Link.BACKWARD, Link.BACKWARD: Link.FORWARD}
COUNTING = "Offsets count characters from 0, and the end is one past the last character."


@dataclass
class _Sentence:
    """The rows of one text, merged."""

    id: str
    document: str
    text: str
    place: str
    part: Part | None
    links: dict[tuple[Span, Span], tuple[Link, str]] = field(default_factory=dict)  # with the place of each

    def add(self, first: Span, second: Span, link: Link, row: Row) -> None:
        if first == second:
            raise row.error('"event1" and "event2" are the same words of the text. A pair needs two events.')
        if second < first:
            first, second, link = second, first, REVERSED.get(link, link)
        earlier, place = self.links.setdefault((first, second), (link, row.place))
        if earlier is Link.CAUSAL and link in REVERSED:
            self.links[first, second] = (link, row.place)
        elif earlier is not link and not (link is Link.CAUSAL and earlier in REVERSED):
            raise row.error(f"its label contradicts that of the same pair in {place}. Keep one of the two rows.")

    def item(self) -> Item:
        pairs = sorted(self.links)
        index = {span: number for number, span in enumerate(sorted({span for pair in pairs for span in pair}))}
        events = tuple((span,) for span in index)
        example = Example(self.id, self.document, self.text, events, tuple((index[a], index[b]) for a, b in pairs))
        return Item((example,), {self.id: tuple(self.links[pair][0] for pair in pairs)}, self.place, self.part)


def read_sentences(sources: list[Source]) -> list[Item]:
    sentences: dict[tuple[Part | None, str, str], _Sentence] = {}
    for source in sources:
        before, cuts = len(sentences), []
        rows = list(read_table(source.path, *LAYOUTS))
        has_documents = any(row.values.get("document", "").strip() for row in rows)
        for row in rows:
            row.text("text")
            text = row.values["text"] if any(column in row.values for column in OFFSETS) else tidy(row.values["text"])
            first, second = _span(row, "event1", text), _span(row, "event2", text)
            link = one_of(row, "label", LINKS, LINK_NAMES)
            part, document = part_of(source, row), tidy(row.text("document")) if has_documents else ""
            name = f"{file_id(source)}#{len(sentences) - before + 1}"
            new = _Sentence(name, document or name, text, row.place, part)
            sentences.setdefault((part, document, text), new).add(first, second, link, row)
            cuts += [
                f'{row.place}: "{event}" is "{text[span.start : span.end]}", which does not fit the words of the text'
                for event, span in (("event1", first), ("event2", second))
                if not row.values.get(event, "").strip() and _cuts_a_word(text, span)
            ]
        if cuts:
            warn(f"{cuts[0]} (such events in the file: {len(cuts)}). {COUNTING}")
    return [sentence.item() for sentence in sentences.values()]


def _span(row: Row, event: str, text: str) -> Span:
    """Where an event is: at its offsets if the row gives any, else where its words are."""
    columns = (f"{event}_start", f"{event}_end")
    if event in row.values and not any(row.values.get(column, "").strip() for column in columns):
        return _find(row, event, text)
    start, end = (_offset(row, column) for column in columns)
    if not 0 <= start < end <= len(text):
        raise row.error(
            f'"{event}" runs from {start} to {end}, which is no span of a text of {len(text)} characters. {COUNTING}'
        )
    found, words = tidy(text[start:end]), tidy(row.values.get(event, ""))
    if not found or (words and words.casefold() != found.casefold()):
        raise row.error(
            f'the text from {start} to {end} is "{text[start:end]}"; expected "{words or event}". {COUNTING}'
        )
    return Span(start, end)


def _offset(row: Row, column: str) -> int:
    value = row.text(column)
    if match := re.fullmatch(r"(-?\d{1,9})([.,]0{1,2})?", value):
        return int(match[1])
    raise row.error(f'"{column}" is "{value}"; expected a whole number. {COUNTING}')


def _find(row: Row, event: str, text: str) -> Span:
    """The one place where the event's words stand whole, in their own letter case if they do so anywhere."""
    words = tidy(row.text(event)).split()
    phrase = r"\s+".join(map(re.escape, words))
    pattern = rf"(?<!\w)(?=({phrase})(?!\w))"  # a lookahead, to see occurrences that overlap
    matches = list(re.finditer(pattern, text)) or list(re.finditer(pattern, text, re.IGNORECASE))
    if len(matches) == 1:
        return Span(*matches[0].span(1))
    problem = f'"{event}" is "{" ".join(words)}", which'
    offsets = f'give its offsets in "{event}_start" and "{event}_end"'
    if matches:
        raise row.error(f"{problem} occurs {len(matches)} times in the text. Add a word beside it, or {offsets}.")
    raise row.error(f"{problem} is not in the text as whole words. Copy it from the text, or {offsets}.")


def _cuts_a_word(text: str, span: Span) -> bool:
    """The sign of offsets that are off by one: an edge is a space, or lies between two letters that have case."""
    mention = text[span.start : span.end]
    edges = (text[edge - 1 : edge + 1] for edge in span if 0 < edge < len(text))
    return mention != mention.strip() or any(all(c.lower() != c.upper() for c in edge) for edge in edges)
