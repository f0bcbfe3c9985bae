"""The device and the precision that this machine is good at."""

import torch

from whychain.progress import warn


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def has_bf16() -> bool:
    """Whether bfloat16 runs in hardware. Emulated, it is about a hundred times slower than float32."""
    if torch.cuda.is_available():
        return torch.cuda.is_bf16_supported(including_emulation=False)
    capabilities = torch.cpu.get_capabilities()
    return bool(capabilities.get("avx512_bf16") or capabilities.get("amx_bf16"))


def uses_bf16(precision: str) -> bool:
    """Resolve `auto`, `float32` or `bf16`."""
    if precision == "bf16" and not has_bf16():
        warn('this processor has no bfloat16 instructions, so "bf16" will be very slow. "auto" would take float32.')
    return precision == "bf16" or (precision == "auto" and has_bf16())
