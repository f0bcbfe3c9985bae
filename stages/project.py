"""What the stages share: params.yaml, the places of inputs and outputs, and the way a fault is reported."""

import atexit
import gc
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from whychain.errors import WhychainError

Params = dict[str, Any]

DATA = Path("data")
METRICS = Path("metrics")
INPUTS = DATA / "inputs"
PAIRS = DATA / "pairs"
CONCEPTS = DATA / "concepts"
TRIPLES = DATA / "triples"
EVENTS = DATA / "events"
INDEX = DATA / "index"
COMET = DATA / "comet"
PRETRAINED = DATA / "pretrained"
# These hold one folder per task.
DATASETS = DATA / "datasets"
GENERATED = DATA / "generated"
EVIDENCE = DATA / "evidence"
FIRST = DATA / "first"
RUNS = DATA / "runs"
BUNDLES = DATA / "bundles"
PREDICTIONS = DATA / "predictions"

DISK_FULL = ("No space left on device", "Disk quota exceeded")

# Every stage imports this first. Collecting garbage while torch loads, and again at exit, is a third of a short stage.
gc.set_threshold(200_000)
atexit.register(gc.freeze)


def read_params() -> Params:
    return YAML(typ="safe").load(Path("params.yaml"))


def knowledge_set(params: Params) -> Params:
    return params["knowledge_sets"][params["knowledge"]]


def inputs(name: str, selector: str) -> Path:
    return INPUTS / name / selector


def folders(params: Params, selector: str) -> tuple[Path, Path]:
    """The inputs and the downloads that `knowledge`, `choice` or `eci` stands for."""
    return inputs(params[selector], selector), DATA / "downloads" / selector


def trains_first(params: Params, task: str) -> bool:
    return "none" not in (params[task], params["first"][task])


def run(stage: Callable[..., None]) -> None:
    """Call a stage with the params and the command's arguments. A fault that is no bug ends in one message."""
    try:
        stage(read_params(), *sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit("Interrupted. Run the same command to go on.")
    except BrokenPipeError:  # as after `| head`
        sys.exit(1)
    except Exception as error:
        if any(words in str(error) for words in DISK_FULL):  # each library wraps this in an error of its own
            sys.exit("error: the disk is full. Free some space for data/ and the cache, then run the same command.")
        if isinstance(error, WhychainError | OSError):
            sys.exit(f"error: {error}")
        raise
