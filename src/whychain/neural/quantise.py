"""Linear layers in int8, for inference on an x86 CPU.

A transformer's activations have a few very large channels and tokens, and one scale for a whole batch rounds the rest
away. So part of each channel's size moves into the weights, and each token gets a scale of its own.
"""

import warnings
from collections.abc import Callable

import torch
from torch import Tensor, nn

from whychain.neural.hardware import best_device


class Int8Linear(nn.Module):
    def __init__(self, linear: nn.Linear, peaks: Tensor) -> None:
        """`peaks` (inputs,) is each input channel's largest magnitude on some ordinary text."""
        super().__init__()
        self.channel_scale = peaks.clamp(min=peaks.median()).sqrt()
        self.bias = torch.zeros(linear.out_features) if linear.bias is None else linear.bias.detach()
        scaled = nn.Linear(linear.in_features, linear.out_features, bias=False, device="meta")
        scaled.weight = nn.Parameter(linear.weight.detach() * self.channel_scale)
        with warnings.catch_warnings(action="ignore"):  # deprecated in torch, hence the upper bound on its version
            scheme = {nn.Linear: torch.ao.quantization.per_channel_dynamic_qconfig}
            self.product = torch.ao.quantization.quantize_dynamic(nn.Sequential(scaled), scheme)

    def forward(self, inputs: Tensor) -> Tensor:
        """(..., inputs) -> (..., outputs)"""
        inputs = inputs / self.channel_scale
        token_scale = torch.maximum(inputs.amax(-1, keepdim=True), -inputs.amin(-1, keepdim=True)).clamp_(min=1e-12)
        outputs = self.product(inputs.div_(token_scale))
        return torch.addcmul(self.bias, outputs, token_scale, out=outputs)


def has_int8() -> bool:
    """A GPU is faster without it."""
    return best_device().type == "cpu" and bool(torch.cpu.get_capabilities().get("avx2"))


@torch.no_grad()
def quantise(model: nn.Module, calibrate: Callable[[], object]) -> None:
    """Replace, in place, each linear layer that `calibrate` runs."""
    names = {layer: name for name, layer in model.named_modules() if isinstance(layer, nn.Linear)}
    peaks: dict[nn.Linear, Tensor] = {}

    def note(layer: nn.Linear, inputs: tuple[Tensor]) -> None:
        peaks[layer] = inputs[0].flatten(0, -2).abs().amax(0)

    hooks = [layer.register_forward_pre_hook(note) for layer in names]
    calibrate()
    for hook in hooks:
        hook.remove()
    for layer, peak in peaks.items():
        model.set_submodule(names[layer], Int8Linear(layer, peak))
