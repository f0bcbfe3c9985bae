import random

import pytest
import torch

from clones import ROOT
from whychain.corpora.sources import Source
from whychain.graphs.terms import event_key
from whychain.ready.chooser import Chooser
from whychain.ready.fitting import links
from whychain.ready.fitting.link_data import Variations, joined
from whychain.ready.fitting.marked import parse, read_marked
from whychain.ready.fitting.questions import fit_chooser, reverse_questions
from whychain.ready.linker import Linker
from whychain.ready.proposals import Proposer, Window
from whychain.ready.store import FILES
from whychain.ready.transformer import Transformer

WRITTEN = ROOT / "data/inputs/ready"
LINES = [
    "[c The storm] <brought> [e a flood].",
    "[e The fire] <followed from> [c the crash].",
    "[- Rain] and [- smoke].",
]


def sides(marked):
    return [tuple(marked.text[slice(*span)] for span in relation) for relation in marked.relations]


def test_markup_gives_the_text_its_links_and_its_cues():
    marked = parse("[c Rain] <caused> [e,c2 a flood], <so> [e2 we left] at [- dawn].")
    assert marked.text == "Rain caused a flood, so we left at dawn."
    assert sides(marked) == [("Rain", "a flood"), ("a flood", "we left")]
    assert ([marked.text[slice(*cue)] for cue in marked.cues], len(marked.events)) == (["caused", "so"], 4)


@pytest.mark.parametrize("line", ["[c Rain", "Rain]", "[c a [e b]]", "[x Rain]", "<a"])
def test_faulty_markup_is_refused(line):
    with pytest.raises(ValueError, match="out of place|not closed"):
        parse(line)


def test_varied_and_joined_texts_keep_their_labels_on_events():
    texts, dice = list(map(parse, LINES)), random.Random(0)
    vary, events = Variations(texts), {"the storm", "a flood", "the fire", "the crash", "rain", "smoke"}
    found = [joined(vary(texts[0], dice), vary(texts[1], dice), dice) for _ in range(20)]
    assert len({marked.text for marked in found}) > 10
    for marked in found:
        assert {side.lower() for pair in sides(marked) for side in pair} <= events
        assert [marked.text[slice(*cue)] for cue in marked.cues] == ["brought", "followed from"]


def test_no_held_out_sentence_is_trained_on():
    def keys(*paths):
        return {event_key(marked.text) for path in paths for _, marked in read_marked(path)}

    train, validation, test = (
        keys(*WRITTEN.glob("train/*")),
        keys(WRITTEN / "validation.txt"),
        keys(WRITTEN / "test.txt"),
    )
    assert (len(test), len(test & (train | validation)), len(validation & train)) == (300, 0, 0)


def test_atomics_heads_are_in_one_part_each(mirror):
    sources = [Source("atomic", path, format="atomic") for path in sorted((mirror / "atomic").glob("*.txt"))]
    train, test = (
        {question[0][0] for question in list(reverse_questions(sources, part, random.Random(0)))[::2]}
        for part in ("train", "test")
    )
    assert len(test) > 300
    assert not set(map(event_key, train)) & set(map(event_key, test))


def test_a_linker_learns_events_and_directions(tiny_encoder, monkeypatch):
    monkeypatch.setattr(links, "JOINED_PER_EPOCH", 0)
    torch.manual_seed(0)
    texts, linker = list(map(parse, LINES)), Linker(Transformer(tiny_encoder), 8)
    links.fit_linker(linker, texts * 120, [], [], random.Random(0))
    found = Proposer(linker)([Window.of(marked.text) for marked in texts])
    assert [[one[:2] for one in own if one.logit > 0] for own in found] == [list(one.relations) for one in texts]


def test_a_chooser_learns_which_way_a_link_runs(tiny_encoder):
    torch.manual_seed(0)
    chooser, pairs = Chooser(Transformer(tiny_encoder), 8), [("The storm", "a flood"), ("the crash", "The fire")]
    fit_chooser(chooser, [], [], list(map(parse, LINES)) * 900, random.Random(0))
    assert (chooser(pairs) > chooser([pair[::-1] for pair in pairs]) + 1).all()


def test_the_shipped_files_are_within_25_mb():
    assert 1e6 < sum(path.stat().st_size for path in FILES.rglob("*") if path.is_file()) <= 25e6
