"""The ready model's parts on disk. Each is an artifact of its own, so that one can be remade alone."""

from pathlib import Path
from typing import TypeVar

from safetensors.torch import load_file, save_file

from whychain.errors import WhychainError
from whychain.ready.chooser import Chooser
from whychain.ready.linker import Linker
from whychain.ready.transformer import Transformer
from whychain.storage import open_artifact, write_artifact

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
RANK = 32
FILES = Path(__file__).with_name("files")
STARTER = FILES / "starter"  # its graphs and index
WEIGHTS = "weights.safetensors"

Network = TypeVar("Network", Linker, Chooser)


def write_network(network: Linker | Chooser, files: Path = FILES) -> None:
    name = type(network).__name__.lower()
    details = {"encoder": network.transformer.name, "weights": network.transformer.weights}
    with write_artifact(files / name, f"ready {name}", details) as draft:
        save_file({key: tensor.half() for key, tensor in network.state_dict().items()}, draft / WEIGHTS)
        (draft / WEIGHTS).chmod(0o644)  # safetensors lets only the owner read it


def read_network(kind: type[Network], transformer: Transformer, files: Path = FILES) -> Network:
    name = kind.__name__.lower()
    if open_artifact(files / name, f"ready {name}")["weights"] != transformer.weights:
        raise WhychainError(
            f'The copy of "{transformer.name}" here is not the one that the ready model was trained on. '
            "Delete it from the model hub's cache (HF_HOME), or upgrade whychain."
        )
    network = kind(transformer, RANK)
    network.load_state_dict(load_file(files / name / WEIGHTS))
    return network.to(transformer.device).eval()
