"""Which reader a source has, and how the format of a user's file follows from its name and first row."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from whychain.corpora.knowledge import altlex, atomic, conceptnet, own, pairs, reco, text
from whychain.corpora.knowledge.lines import open_text
from whychain.corpora.sources import Source
from whychain.corpora.tables import TABLE_SUFFIXES, read_table
from whychain.errors import WhychainError
from whychain.records import CausalPair, Passage, Triple

PASSAGE_READERS: dict[str, Callable[[Source], Iterator[Passage]]] = {
    "text": text.read_text,
    "altlex": altlex.read_altlex,
    "reco": reco.read_reco_text,
}
PAIR_READERS: dict[str, Callable[[Source], Iterator[CausalPair]]] = {
    "pairs": own.read_pair_table,
    "atomic": atomic.read_atomic,
    "ecare": pairs.read_ecare,
    "delta-causal": pairs.read_delta_causal,
    "causalbank": pairs.read_causalbank,
    "reco": reco.read_reco_pairs,
}
TRIPLE_READERS: dict[str, Callable[[Source], Iterator[Triple]]] = {
    "triples": own.read_triple_table,
    "conceptnet4": conceptnet.read_conceptnet4,
    "relatedto": conceptnet.read_relatedto,
    "ckbc": conceptnet.read_ckbc,
    "conceptnet5": conceptnet.read_conceptnet5,
}
FORMATS = tuple({**PASSAGE_READERS, **PAIR_READERS, **TRIPLE_READERS})


def with_formats(sources: list[Source]) -> list[Source]:
    """The sources, each with a format that has a reader. A file that fits none is an error."""
    for source in sources:
        if source.format and source.format not in FORMATS:
            raise WhychainError(
                f'The manifest gives {source.name} the format "{source.format}"; expected one of {", ".join(FORMATS)}.'
            )
    return [replace(source, format=source.format or _format(source)) for source in sources]


def _format(source: Source) -> str:
    name = source.path.name.lower()
    if source.path.parent.name.lower() in pairs.CAUSALBANK_FOLDERS:
        return "causalbank"
    if name.endswith((".txt", ".txt.gz")):
        headings = {cell.strip('" \n').lower() for cell in re.split("[\t,;]", _first_line(source))}
        if headings.issuperset(own.PAIR_COLUMNS) or headings.issuperset(own.TRIPLE_COLUMNS):
            raise WhychainError(f"{source.path} opens with a table's header, but .txt is raw text. Rename it to .tsv.")
        return "text"
    if name.removesuffix(".gz").endswith((".csv", ".tsv")) and _first_line(source).startswith("/a/["):
        return "conceptnet5"
    if name.endswith(TABLE_SUFFIXES):
        columns = set(next(read_table(source.path, own.PAIR_COLUMNS, own.TRIPLE_COLUMNS)).values)
        if columns.issuperset(own.PAIR_COLUMNS + own.TRIPLE_COLUMNS):
            raise WhychainError(f"{source.path} has the columns of both pairs and triples. Make it two files.")
        return "pairs" if columns.issuperset(own.PAIR_COLUMNS) else "triples"
    raise WhychainError(
        f"{source.path}: cannot read this kind of file. Save text as .txt and a table as .csv, .tsv or .jsonl, "
        "unpack an archive, or move the file out of the folder."
    )


def _first_line(source: Source) -> str:
    with open_text(source) as file:
        return file.readline(1000)
