"""A user's own tables of cause-effect pairs and of concept triples."""

import math
import re
from collections.abc import Iterator

from whychain.corpora.sources import Source
from whychain.corpora.tables import Row, read_table
from whychain.progress import warn
from whychain.records import CausalPair, Triple

PAIR_COLUMNS = ("cause", "effect")
TRIPLE_COLUMNS = ("head", "relation", "tail")
RELATIONS = """
    Antonym AtLocation CapableOf Causes CausesDesire CreatedBy DefinedAs DerivedFrom DesireOf Desires DistinctFrom
    Entails EtymologicallyDerivedFrom EtymologicallyRelatedTo FormOf HasA HasContext HasFirstSubevent HasLastSubevent
    HasPainCharacter HasPainIntensity HasPrerequisite HasProperty HasSubevent InheritsFrom InstanceOf IsA LocatedNear
    LocationOfAction MadeOf MannerOf MotivatedByGoal NotCapableOf NotDesires NotHasA NotHasProperty NotIsA NotMadeOf
    NotUsedFor ObstructedBy PartOf ReceivesAction RelatedTo SimilarSize SimilarTo SymbolOf Synonym UsedFor
"""


def read_pair_table(source: Source) -> Iterator[CausalPair]:
    """`cause` and `effect`, and optionally the `sentence` that says so."""
    for row in read_table(source.path, PAIR_COLUMNS):
        sentence = " ".join(row.values.get("sentence", "").split())
        yield CausalPair(_words(row, "cause"), _words(row, "effect"), source.name, sentence)


def read_triple_table(source: Source) -> Iterator[Triple]:
    """`head`, `relation` and `tail`, and optionally a `weight`. "used for" and "USED_FOR" are ConceptNet's UsedFor."""
    spellings = {relation.lower(): relation for relation in RELATIONS.split()}
    for row in read_table(source.path, TRIPLE_COLUMNS):
        relation = _words(row, "relation").removeprefix("/r/")
        key = re.sub(r"[\W_]", "", relation).casefold()
        if key not in spellings:
            spellings[key] = relation
            warn(f'{row.place}: "{relation}" is not a ConceptNet relation. It is kept, and is not taken as causal.')
        yield Triple(_words(row, "head"), spellings[key], _words(row, "tail"), source.name, _weight(row))


def _words(row: Row, column: str) -> str:
    return " ".join(row.text(column).split())


def _weight(row: Row) -> float:
    cell = row.values.get("weight", "").strip() or "1"
    try:
        weight = float(cell)
    except ValueError:
        weight = math.nan
    if not 0 < weight < math.inf:
        raise row.error(f'"weight" is "{cell}"; expected a number above 0, written like 0.5, or an empty cell.')
    return weight
