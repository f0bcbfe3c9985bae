"""What users stored with a release still opens, and gives the same answers."""

import json
from pathlib import Path

import pytest

from released.store import answers
from whychain.storage import FORMAT_VERSION


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_stored_bundles_graphs_and_indexes_give_the_answers_that_they_gave(version):
    folder = Path(__file__).with_name(f"format-{version}")
    for name, stored in json.loads((folder / "answers.json").read_bytes()).items():
        assert answers(folder, name) == stored | {"probabilities": pytest.approx(stored["probabilities"], abs=1e-4)}
