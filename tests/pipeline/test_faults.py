"""Real stages, killed or starved. Faulty downloads are in corpora/test_downloads.py."""

import shlex
import shutil
import socket
import subprocess

import pandas as pd
import pytest

import tiny
from clones import error_of

KILLED = """
import importlib, itertools, os, runpy, signal, sys
module, name, survives, *sys.argv = sys.argv[1:]
module = importlib.import_module(module)
owner, _, name = name.rpartition(".")
owner = getattr(module, owner) if owner else module
real, calls = getattr(owner, name), itertools.count()
def doomed(*arguments):
    if next(calls) == int(survives):
        os.kill(os.getpid(), signal.SIGKILL)
    return real(*arguments)
setattr(owner, name, doomed)
sys.path.insert(0, "stages")
runpy.run_path(sys.argv[0], run_name="__main__")
"""


def killed_at(function, survives, stage):
    """A command that runs a stage, and gets SIGKILL when `function` is called once more than `survives` times."""
    return f"python -c {shlex.quote(KILLED)} {function} {survives} stages/{stage}"


def test_comet_killed_midway_resumes_and_gives_the_same_weights(built, clone):
    shutil.rmtree(clone.folder / "data/comet")
    clone.run(killed_at("whychain.comet.train take_step", 95, "train_comet.py"), fails=True)
    assert not (clone.folder / "data/comet").exists()
    assert "resumes at step 80 of 200" in clone.run("python stages/train_comet.py")
    assert clone.files("comet") == built.files("comet")


def test_pretraining_killed_midway_resumes_and_gives_the_same_weights_and_accuracies(clone):
    clone.set({"pretrain": True, "pretraining.tokens": 4000, "pretraining.batch_size": 4})
    clone.run("python stages/pretrain.py")
    unbroken, steps = clone.files("pretrained"), clone.json("data/pretrained/artifact.json")["details"]["lessons"] // 4
    shutil.rmtree(clone.folder / "data/pretrained")
    clone.run(killed_at("whychain.pretraining.learner take_step", steps // 2, "pretrain.py"), fails=True)
    assert "Pre-training resumes at step" in clone.run("python stages/pretrain.py")
    assert clone.files("pretrained") == unbroken


def test_generation_killed_midway_resumes_and_gives_the_same_facts(built, clone):
    shutil.rmtree(clone.folder / "data/generated/eci")
    facts = pd.read_parquet(built.folder / "data/generated/eci/facts.parquet")
    assert 128 < facts["head"].nunique() <= 3 * 128
    clone.run(killed_at("whychain.comet.generate Generator.tails", 1, "generate.py eci"), fails=True)
    # The second run would die too, if it did as many chunks as a first one.
    clone.run(
        killed_at("whychain.comet.generate Generator.tails", (facts["head"].nunique() - 1) // 128, "generate.py eci")
    )
    assert clone.files("generated/eci") == built.files("generated/eci")


def test_training_killed_midway_keeps_its_finished_folds_and_gives_the_same_result(clone):
    path = clone.folder / "data/inputs/starter/eci/pairs.csv"
    pd.read_csv(path).drop(columns="split").to_csv(path, index=False)
    clone.set({"eci_sets.starter.epochs": 1})
    clone.run("python stages/prepare.py eci && python stages/train.py eci")
    unbroken = clone.files("runs/eci"), clone.files("bundles/eci")
    shutil.rmtree(clone.folder / "data/runs")
    clone.run(killed_at("whychain.training.folds fit", 2, "train.py eci"), fails=True)
    assert not (clone.folder / "data/runs").exists()
    resumed = clone.run("python stages/train.py eci")
    assert "2 of 6 fits were finished" in resumed
    assert "eci fold2" not in resumed
    assert (clone.files("runs/eci"), clone.files("bundles/eci")) == unbroken


def can_mount():
    return (
        shutil.which("unshare") and not subprocess.run("unshare -rm mount -t tmpfs small /mnt", shell=True).returncode
    )


@pytest.mark.skipif(not can_mount(), reason="needs Linux's user namespaces, for a small disk")
@pytest.mark.parametrize(
    ("stage", "small", "output"),
    [
        ("build_concepts.py", "data", "concepts"),
        ("build_ceg.py", "data", "events"),
        ("index.py", "data", "index"),
        ("train_comet.py", "data", "comet"),
        ("train.py eci", "$WHYCHAIN_CACHE", "runs"),
        ("extract.py", "$WHYCHAIN_CACHE", "pairs"),
    ],
)
def test_a_full_disk_ends_in_one_message_and_leaves_no_output(clone, stage, small, output):
    shutil.rmtree(clone.folder / "data" / output)
    script = f"""
        mv data kept && mkdir -p data {small} && mount -t tmpfs -o size=40k small {small} && ln -s $PWD/kept/* data
        python stages/{stage}; status=$?; ls -A data > left; exit $status
    """
    assert "Free some space" in error_of(clone.run(f"unshare -rm sh -c {shlex.quote(script)}", fails=True))
    left = (clone.folder / "left").read_text().split()
    assert sorted(left) == sorted(path.name for path in (clone.folder / "kept").iterdir())


def test_an_unreachable_hub_ends_in_one_message(clone):
    shutil.rmtree(clone.folder / "data/index")
    clone.set({"knowledge_sets.starter.embedder": "some/model"})
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        hub = f"http://127.0.0.1:{closed.getsockname()[1]}"
        output = clone.run("python stages/index.py", fails=True, HF_ENDPOINT=hub, HF_HUB_OFFLINE="0", NO_PROXY="*")
    assert 'Could not load the model "some/model"' in error_of(output)
    assert not (clone.folder / "data/index").exists()


def test_a_damaged_artifact_is_named_and_the_advice_mends_it(built, clone):
    path = clone.folder / "data/runs/eci/predictions.parquet"
    path.write_bytes(path.read_bytes()[:-100])
    message = error_of(clone.run("python stages/evaluate.py eci", fails=True))
    assert "data/runs/eci/predictions.parquet is damaged" in message
    clone.run(message.split("`")[1])
    clone.run("python stages/evaluate.py eci")
    assert clone.files("predictions/eci") == built.files("predictions/eci")


def test_an_index_built_with_another_embedder_is_refused(clone, tmp_path):
    clone.set({"knowledge_sets.starter.embedder": tiny.make_encoder(tmp_path / "other", seed=1)})
    assert "was built with another embedder" in error_of(clone.run("python stages/retrieve.py eci", fails=True))


def test_two_runs_at_once_share_a_cache_and_both_give_the_same_as_one(built, clone, tmp_path):
    twin = built.copy(tmp_path / "twin")
    command = "rm -r data/pairs data/comet && python stages/extract.py && python stages/train_comet.py"
    running = [one.start(command, WHYCHAIN_CACHE=str(clone.cache), OMP_WAIT_POLICY="passive") for one in (clone, twin)]
    for process, one in zip(running, (clone, twin), strict=True):
        output = process.communicate()[0]
        assert "rror" not in output, output
        assert all(one.files(name) == built.files(name) for name in ("pairs", "comet"))
