"""The baseline for eci: Transformers as its documentation uses it, with one pass for each pair."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.utils.data import DataLoader
from transformers import AutoModel, AutoTokenizer

from whychain.records import Example, Labels, Link

TRAIN_BATCH = 20  # pairs, as in the paper
PREDICT_BATCH = 32

Pair = tuple[Example, int]


class PlainClassifier(nn.Module):
    """The same network as `bert`, from the same weights. Word embeddings are frozen here too."""

    def __init__(self, encoder: str, head: nn.Module) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(encoder)
        self.transformer = AutoModel.from_pretrained(encoder, add_pooling_layer=False)
        self.transformer.get_input_embeddings().requires_grad_(False)
        self.head = head

    def forward(self, pairs: Sequence[Pair]) -> Tensor:
        texts = [example.text for example, _ in pairs]
        inputs = self.tokenizer(texts, padding=True, return_offsets_mapping=True, return_tensors="pt")
        offsets = inputs.pop("offset_mapping")
        masks = torch.zeros(len(pairs), 2, offsets.shape[1])
        for row, (example, number) in enumerate(pairs):
            for side, event in enumerate(example.pairs[number]):
                for span in example.events[event]:
                    masks[row, side] += (offsets[row, :, 0] < span.end) & (offsets[row, :, 1] > span.start)
        device = self.transformer.device
        hidden = self.transformer(**inputs.to(device)).last_hidden_state
        events = (masks / masks.sum(-1, keepdim=True)).to(device) @ hidden
        return self.head(torch.cat([hidden[:, 0], events.flatten(1)], -1))

    def fit(self, examples: Sequence[Example], labels: Labels) -> None:
        self.train()
        optimiser = torch.optim.AdamW(
            [weight for weight in self.parameters() if weight.requires_grad], 2e-5, fused=True
        )
        for batch in DataLoader(_pairs(examples), TRAIN_BATCH, shuffle=True, collate_fn=list):
            logits = self(batch)
            causal = [int(labels[example.id][number] != Link.NONE) for example, number in batch]
            nn.functional.cross_entropy(logits, torch.tensor(causal, device=logits.device)).backward()
            nn.utils.clip_grad_norm_(self.parameters(), 1.0)
            optimiser.step()
            optimiser.zero_grad()

    @torch.inference_mode()
    def probabilities(self, examples: Sequence[Example]) -> Tensor:
        """Forward and backward: (pairs, 2). A sentence's pairs are adjacent, which keeps padding low."""
        self.eval()
        logits = torch.cat([self(batch) for batch in DataLoader(_pairs(examples), PREDICT_BATCH, collate_fn=list)])
        return nn.functional.pad(logits, (1, 0)).softmax(1)[:, 1:].cpu()


def _pairs(examples: Sequence[Example]) -> list[Pair]:
    return [(example, number) for example in examples for number in range(len(example.pairs))]
