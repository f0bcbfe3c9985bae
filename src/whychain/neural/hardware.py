"""The device and the precision that this machine is good at."""

import torch

from whychain.progress import warn


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def has_bf16() -> bool:
    """Whether bfloat16 is faster than float32 here.

    Emulated, it is about a hundred times slower. Intel's AVX-512 instructions for it, unlike AMD's, run at half the
    speed of its float32 ones, so an Intel processor needs AMX.
    """
    if torch.cuda.is_available():
        return torch.cuda.is_bf16_supported(including_emulation=False)
    capabilities = torch.cpu.get_capabilities()
    return bool(capabilities.get("amx_bf16") or (capabilities.get("avx512_bf16") and "AMD" in capabilities["cpu_name"]))


def uses_bf16(precision: str) -> bool:
    """Resolve `auto`, `float32` or `bf16`."""
    if precision == "bf16" and not has_bf16():
        warn('"bf16" is slower than float32 on this processor, perhaps a hundred times. "auto" would take float32.')
    return precision == "bf16" or (precision == "auto" and has_bf16())
