"""A model from its settings."""

from collections.abc import Callable

from whychain.models import settings
from whychain.models.bert import Bert
from whychain.models.encoder import Encoder
from whychain.models.excar import Excar
from whychain.models.fused import Fused
from whychain.models.interface import PairModel
from whychain.models.lsin import Lsin

NETWORKS: dict[type[settings.ModelSettings], Callable[..., PairModel]] = {
    settings.BertSettings: Bert,
    settings.ExcarSettings: Excar,
    settings.LsinSettings: Lsin,
    settings.FusedSettings: Fused,
}


def build_model(chosen: settings.ModelSettings, encoder: Encoder) -> PairModel:
    return NETWORKS[type(chosen)](encoder, chosen)
