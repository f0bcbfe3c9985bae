"""A model from its settings."""

from whychain.models.bert import Bert
from whychain.models.encoder import Encoder
from whychain.models.excar import Excar
from whychain.models.interface import PairModel
from whychain.models.lsin import Lsin
from whychain.models.settings import ExcarSettings, LsinSettings, ModelSettings


def build_model(settings: ModelSettings, encoder: Encoder) -> PairModel:
    if isinstance(settings, ExcarSettings):
        return Excar(encoder, settings)
    if isinstance(settings, LsinSettings):
        return Lsin(encoder, settings)
    return Bert(encoder, settings)
