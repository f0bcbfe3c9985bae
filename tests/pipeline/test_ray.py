import json
import shutil
from pathlib import Path

import numpy as np
import pytest

pytest.importorskip("ray")


@pytest.fixture(scope="module")
def found(built, tiny_encoder, tmp_path_factory):
    folder, script = tmp_path_factory.mktemp("ray"), Path(__file__).parents[1] / "ray_cluster.py"
    clone = built.copy(folder / "project")
    clone.run(f"timeout 400 python {script} {folder} {tiny_encoder} data/comet", RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0")
    return json.loads((folder / "found.json").read_text())


def test_two_nodes_give_what_the_local_engine_does_and_one_killed_halfway_loses_no_chunk(found):
    ray, local = found["ray"], found["local"]
    assert found["nodes"] == 2
    assert len(local["pairs"]) > 500
    assert len(local["facts"]) > 100
    assert (ray["pairs"], ray["facts"]) == (local["pairs"], local["facts"])
    np.testing.assert_allclose(ray["vectors"], local["vectors"], atol=2e-3)

    on_doomed_node = dict(found["kill"]["results"])
    assert list(on_doomed_node) == [str(number) for number in range(30)]
    assert on_doomed_node[found["kill"]["lost"]] is False


def test_a_stage_starts_ray_on_this_machine_and_writes_the_same_files(built, clone):
    shutil.rmtree(clone.folder / "data/pairs")
    clone.set({"engine": "ray"})
    clone.run("python stages/extract.py")
    assert clone.files("pairs") == built.files("pairs")
