"""The fast gradient method (Miyato et al. 2016) on word embeddings: ExCAR's Table 2."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import pandas as pd
import torch
from torch import Tensor, nn

from whychain import metrics
from whychain.models.interface import PairModel
from whychain.progress import track
from whychain.records import Example
from whychain.training.data import TaskData
from whychain.training.tasks import Item, Task


def attack(
    model: PairModel, task: Task, data: TaskData, examples: Sequence[Example], strengths: Sequence[float]
) -> list[pd.DataFrame]:
    """The decided pairs under each strength, which is a share of the mean length of a word embedding.

    Each distinct token of a question or sentence is moved that far, the way that most raises its loss. So every model
    has the same tokens moved by the same amount. Evidence is touched only where the encoder reads those tokens in it.
    """
    embeddings = model.eval().encoder.transformer.get_input_embeddings()
    unit = embeddings.weight.norm(dim=1).mean()
    rows: list[list[tuple]] = [[] for _ in strengths]
    for item in track(task.items(examples), "Attacking", unit="item"):
        batch, labels, tokens = data.batch([item]), data.labels_of([item]), _tokens(model, item).to(unit.device)
        moves = embeddings.weight.new_zeros(len(tokens), embeddings.embedding_dim, requires_grad=True)
        with moved(embeddings, tokens, moves):
            losses = task.losses(model(batch).scores, [item], labels)
        (gradient,) = torch.autograd.grad(losses @ losses.new_tensor(list(map(task.weight, labels))), moves)
        direction = nn.functional.normalize(gradient.double(), dim=1, eps=1e-300).to(gradient)
        for found, strength in zip(rows, strengths, strict=True):
            with torch.no_grad(), moved(embeddings, tokens, strength * unit * direction):
                probabilities = task.log_probabilities(model(batch).scores, [item]).exp().tolist()
            found += [(item[0].document, label, *both) for label, both in zip(labels, probabilities, strict=True)]
    columns = ["document", "label", "forward", "backward"]
    return [metrics.decide(pd.DataFrame(found, columns=columns), model.encoder.task, 0.5) for found in rows]


def _tokens(model: PairModel, item: Item) -> Tensor:
    read = {token for example in item for reading in model.encoder.readings(example) for token in reading.tokens}
    return torch.tensor(sorted(read - set(model.encoder.tokenizer.all_special_ids)), dtype=torch.long)


@contextmanager
def moved(embeddings: nn.Module, tokens: Tensor, moves: Tensor) -> Iterator[None]:
    """Add `moves` (tokens, width) to these tokens' embeddings, wherever they are read."""

    def add(_: nn.Module, inputs: tuple[Tensor], vectors: Tensor) -> Tensor:
        return vectors + (inputs[0][..., None] == tokens).to(moves.dtype) @ moves

    with embeddings.register_forward_hook(add):
        yield
