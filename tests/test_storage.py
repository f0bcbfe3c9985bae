import json

import pytest

from whychain.errors import WhychainError
from whychain.storage import DESCRIPTION, open_artifact, write_artifact


@pytest.fixture
def artifact(tmp_path):
    with write_artifact(tmp_path / "thing", "graph", {"edges": 2}) as draft:
        (draft / "edges").write_text("a b")
    return tmp_path / "thing"


def test_a_failed_write_leaves_the_old_artifact_and_nothing_else(artifact):
    with pytest.raises(ZeroDivisionError), write_artifact(artifact, "graph") as draft:
        (draft / "edges").write_text(str(1 / 0))
    assert open_artifact(artifact, "graph") == {"edges": 2}
    assert list(artifact.parent.iterdir()) == [artifact]


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda folder: (folder / "edges").write_text("a c"), "edges is damaged"),
        (lambda folder: (folder / "edges").unlink(), "edges is missing"),
        (lambda folder: (folder / DESCRIPTION).write_text('{"kind'), "artifact.json is damaged"),
        (lambda folder: (folder / DESCRIPTION).write_text("[]"), "artifact.json is damaged"),
        (lambda folder: (folder / DESCRIPTION).unlink(), "artifact.json is missing"),
    ],
)
def test_damage_is_found_and_named(artifact, harm, message):
    harm(artifact)
    with pytest.raises(WhychainError, match=message):
        open_artifact(artifact, "graph")


def test_another_kind_or_a_later_format_is_refused(artifact):
    with pytest.raises(WhychainError, match='holds "graph"; expected "run"'):
        open_artifact(artifact, "run")
    path = artifact / DESCRIPTION
    path.write_text(json.dumps(json.loads(path.read_text()) | {"format_version": 99}))
    with pytest.raises(WhychainError, match="format version 99"):
        open_artifact(artifact, "graph")
