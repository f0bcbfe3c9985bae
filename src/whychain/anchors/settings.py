"""How the graph's events are embedded."""

from typing import Literal

from pydantic import Field

from whychain.config import Settings


class AnchorSettings(Settings):
    embedder: str = Field(min_length=1)
    precision: Literal["float32", "int8"]
