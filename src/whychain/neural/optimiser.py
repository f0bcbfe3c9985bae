"""AdamW with a linear warm-up and decay, and the switch that makes training repeatable."""

import os
from collections.abc import Iterable

import torch
from torch import nn

WARM_UP = 0.1  # of all steps
MAX_GRADIENT_NORM = 1.0


def adamw(*groups: tuple[Iterable[nn.Parameter], float]) -> torch.optim.Optimizer:
    """Each group is some parameters and their peak learning rate."""
    return torch.optim.AdamW(
        [
            {"params": [p for p in parameters if p.requires_grad], "lr": peak, "peak": peak}
            for parameters, peak in groups
        ],
        fused=True,
    )


def take_step(optimiser: torch.optim.Optimizer, step: int, steps: int) -> None:
    """Apply the gradients as step number `step` (from 0). The schedule has no state, so a run can resume anywhere."""
    warm = max(1, round(WARM_UP * steps))
    share = min((step + 1) / warm, (steps - step) / max(1, steps - warm))
    for group in optimiser.param_groups:
        group["lr"] = group["peak"] * share
    parameters = [parameter for group in optimiser.param_groups for parameter in group["params"]]
    nn.utils.clip_grad_norm_(parameters, MAX_GRADIENT_NORM)
    optimiser.step()
    optimiser.zero_grad()


def make_repeatable(seed: int) -> None:
    os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")
    torch.use_deterministic_algorithms(True, warn_only=True)
    torch.utils.deterministic.fill_uninitialized_memory = False  # type: ignore[attr-defined]
    if torch.cuda.is_available():  # the fused attention kernels sum their gradients in any order
        torch.backends.cuda.enable_flash_sdp(False)
        torch.backends.cuda.enable_mem_efficient_sdp(False)
        torch.backends.cuda.enable_cudnn_sdp(False)
    torch.manual_seed(seed)
