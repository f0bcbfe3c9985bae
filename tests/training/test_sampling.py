"""What training sees: the sentences of each epoch, and the wrong evidence of the control."""

from collections import Counter

import tiny
from whychain.records import Evidence, Link
from whychain.training.data import TaskData
from whychain.training.epochs import plan_epochs
from whychain.training.settings import EciSchedule
from whychain.training.wrong_evidence import misdeal

SENTENCES = [tiny.sentence(f"s{number}", "[a] [b] [c]") for number in range(25)]


def test_each_epoch_has_every_linked_sentence_and_a_new_share_of_the_others():
    linked = {example.id for example in SENTENCES[:5]}
    labels = {e.id: (Link.NONE, Link.CAUSAL if e.id in linked else Link.NONE, Link.NONE) for e in SENTENCES}
    schedule = EciSchedule(epochs=2, batch_size=4, negative_weight=1, unlinked_share=0.3)
    epochs = plan_epochs([[example] for example in SENTENCES], TaskData(SENTENCES, {}, None, labels), schedule, 0)
    first, second = ({item[0].id for batch in batches for item in batch} for batches in epochs)
    assert [[len(batch) for batch in batches] for batches in epochs] == [[4, 4, 3]] * 2
    assert (len(first), len(second)) == (11, 11)
    assert linked <= first & second < first


def test_wrong_evidence_is_the_same_evidence_with_none_in_its_own_place():
    def own(example, one, other):
        first, second = (tiny.description(f"{example.id} {event}") for event in (one, other))
        return Evidence(first=first, second=second, path=(first.concept, second.concept))

    right = {example.id: [own(example, *pair) for pair in example.pairs] for example in SENTENCES}
    wrong = misdeal(SENTENCES, right, 0)
    before, after = sum(right.values(), []), sum(wrong.values(), [])
    assert Counter(one.path for one in after) == Counter(one.path for one in before)
    for old, new in zip(before, after, strict=True):
        assert (old.path == new.path, old.first == new.first, old.second == new.second) == (False, False, False)
    for ab, ac, bc in wrong.values():
        assert (ab.first, ab.second, ac.second) == (ac.first, bc.first, bc.second)
    assert wrong == misdeal(SENTENCES, right, 0) != misdeal(SENTENCES, right, 1)
