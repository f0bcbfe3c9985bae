"""Says whether one event causes another, and shows the evidence.

The names here are the whole public API. They are imported on first use, since most of them bring PyTorch.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from whychain.app.api import Links, choose, choose_file, identify
    from whychain.app.results import CausalLink, Choice, Event, Evidence, Gates, Step
    from whychain.errors import WhychainError

__all__ = [
    "CausalLink",
    "Choice",
    "Event",
    "Evidence",
    "Gates",
    "Links",
    "Step",
    "WhychainError",
    "choose",
    "choose_file",
    "identify",
]


def __getattr__(name: str) -> object:
    if name in __all__:
        modules = map(import_module, ("whychain.errors", "whychain.app.results", "whychain.app.api"))
        return next(getattr(module, name) for module in modules if hasattr(module, name))
    raise AttributeError(f"module 'whychain' has no attribute '{name}'")


def __dir__() -> list[str]:
    return __all__
