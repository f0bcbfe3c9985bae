"""`--bundle`, on what the pipeline has trained."""

import shutil

import pandas as pd
import pytest

import whychain


def test_choose_gives_the_probabilities_that_the_pipeline_gave(built):
    stored = pd.read_parquet(built.folder / "data/predictions/choice/predictions.parquet")
    choices = whychain.choose_file(built.folder / "data/inputs/starter/choice/questions.csv", bundle=built.folder)
    found = {
        " ".join((one.premise, alternative)[:: 1 if one.ask == "effect" else -1]): probability
        for one in choices
        for alternative, probability in zip(one.alternatives, one.probabilities, strict=True)
    }
    assert [found[text] for text in stored["text"]] == pytest.approx(list(stored["forward"]), abs=0.02)


def test_identify_scores_with_a_bundle_in_its_project_or_moved_out_of_it(built, tmp_path):
    text = "The unsaved work was lost because the computer shut down."
    (ready,), (own,) = whychain.identify(text), whychain.identify(text, bundle=built.folder, threshold=0)
    assert {own.cause, own.effect} == {ready.cause, ready.effect}
    assert own.probability != ready.probability
    assert own.evidence.knowledge == str(built.folder.resolve() / "data")
    shutil.copytree(built.folder / "data/bundles/eci", tmp_path / "model")
    assert whychain.identify(text, bundle=tmp_path / "model").knowledge == "starter"
    with pytest.raises(whychain.WhychainError, match='trained on the task "eci"'):
        whychain.choose("It rained.", ["It was wet.", "It was dry."], ask="effect", bundle=tmp_path / "model")
