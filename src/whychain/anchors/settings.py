"""How the graph's events are embedded."""

from typing import Literal

from whychain.config import Settings


class AnchorSettings(Settings):
    precision: Literal["float32", "int8"]
