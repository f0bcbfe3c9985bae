"""How many of a transformer's layers are used, and how many of those are trained."""

from torch import nn
from transformers import PreTrainedModel

from whychain.errors import WhychainError


def keep_layers(transformer: PreTrainedModel, count: int) -> None:
    """Drop those above. A model that was tuned on another task has given its last layers to that task."""
    del _layers(transformer, "layers", count)[count:]
    transformer.config.num_hidden_layers = count


def train_top_layers(transformer: PreTrainedModel, count: int) -> None:
    """The rest get no gradient, which spares two thirds of their work, and no dropout."""
    trained = _layers(transformer, "trained_layers", count)[-count:]
    transformer.requires_grad_(False)
    trained.requires_grad_(True)
    for part in set(transformer.modules()) - set(trained.modules()):
        if isinstance(part, nn.Dropout):
            part.p = 0


def _layers(transformer: PreTrainedModel, key: str, needed: int) -> nn.ModuleList:
    layers = next((part for part in transformer.modules() if isinstance(part, nn.ModuleList)), nn.ModuleList())
    if needed > len(layers):
        raise WhychainError(
            f'"{key}" is {needed}, but "{transformer.name_or_path}" has {len(layers)} layers with weights of their '
            "own in use. Lower it, or set it to null for all of them."
        )
    return layers
