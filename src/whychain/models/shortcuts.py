"""Two savings inside the transformer, which change nothing that it computes."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from transformers import PreTrainedModel

from whychain.neural.packing import token_vectors

BERT_LIKE = frozenset({"bert", "electra", "roberta", "xlm-roberta"})


def some_token_vectors(
    model: PreTrainedModel, sequences: Sequence[Sequence[int]], segments: Sequence[Sequence[int]], wanted: list[int]
) -> Tensor:
    """The `wanted` rows of `token_vectors`. After the last attention no other token is worked on."""
    if model.config.model_type not in BERT_LIKE:
        return token_vectors(model, sequences, segments)[wanted]
    rows = torch.tensor(wanted, device=model.device)
    after_attention = model.encoder.layer[-1].attention.output
    with after_attention.register_forward_pre_hook(lambda _, inputs: tuple(x.index_select(1, rows) for x in inputs)):
        return token_vectors(model, sequences, segments)


class QuickDropout(nn.Dropout):
    """On a CPU, drawing the mask is most of dropout's time. This gets four 16-bit draws from each random number."""

    def forward(self, inputs: Tensor) -> Tensor:
        if not (self.training and 0 < self.p < 1 and inputs.is_cpu):
            return super().forward(inputs)
        numbers = torch.empty(-(-inputs.numel() // 4), dtype=torch.int64).random_(-(2**63), None)
        draws = numbers.view(torch.int16)[: inputs.numel()].view(inputs.shape)
        kept = draws >= int(self.p * 2**16) - 2**15
        return inputs * kept.to(inputs.dtype).div_(1 - self.p)


def use_quick_dropout(model: nn.Module) -> None:
    for name, layer in list(model.named_modules()):
        if type(layer) is nn.Dropout:
            model.set_submodule(name, QuickDropout(layer.p).train(layer.training))
