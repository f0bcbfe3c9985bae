"""Checkpoints, from which an interrupted pass of training goes on."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import torch
from torch import nn

from whychain.errors import WhychainError
from whychain.progress import track, warn
from whychain.storage import atomic

CHECKPOINTS = 5  # per run, at least
MOST_STEPS_UNSAVED = 100


def resumable_steps(
    job: str, count: int, model: nn.Module, optimiser: torch.optim.Optimizer, scratch: Path, notes: list[Any]
) -> Iterator[int]:
    """Yield the steps that are still to do, and save between them.

    The weights, the optimiser, the random state and `notes`, to which the caller may add plain values, are restored in
    place. So a resumed run gives what an unbroken one does.
    """
    checkpoint, start = scratch / "checkpoint.pt", 0
    if checkpoint.exists():
        try:
            state = torch.load(checkpoint, map_location="cpu", weights_only=True)
        except (RuntimeError, OSError) as error:
            raise WhychainError(f"The checkpoint {checkpoint} is damaged. Delete it to start again.") from error
        model.load_state_dict(state.pop("model"), strict=False)
        optimiser.load_state_dict(state.pop("optimiser"))
        torch.set_rng_state(state["random"])
        torch.cuda.set_rng_state_all(state["cuda_random"][: torch.cuda.device_count()])
        start, notes[:] = state["step"], state["notes"]
        warn(f"{job} resumes at step {start} of {count}.")
    interval = min(math.ceil(count / CHECKPOINTS), MOST_STEPS_UNSAVED)
    for step in track(range(start, count), job, unit="step"):
        if step > start and step % interval == 0:
            state = {
                "model": {name: weight.data for name, weight in model.named_parameters() if weight.requires_grad},
                "optimiser": optimiser.state_dict(),
                "random": torch.get_rng_state(),
                "cuda_random": torch.cuda.get_rng_state_all(),
                "step": step,
                "notes": notes,
            }
            with atomic(checkpoint) as draft, draft.open("wb") as file:
                torch.save(state, file)
        yield step
