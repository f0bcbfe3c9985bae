"""What a study is given."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ruamel.yaml import YAML

from benchmarks.clone import dvc, exp_run

COPA = {"choice": "copa", "eci": "none", "knowledge_sets.public.comet_steps": 0}  # ExCAR reads nothing of COMET


@dataclass(frozen=True)
class Trial:
    clone: Path
    settings: Sequence[str]  # from the command line; they override the study's own

    @property
    def data(self) -> Path:
        return self.clone / "data"

    def run(self, target: str, **own: object) -> dict:
        """Run the pipeline up to a stage, on the public knowledge, and return its params."""
        given = (setting.partition("=")[::2] for setting in self.settings)
        settings = {"knowledge": "public", **own, **dict(given)}
        dvc(self.clone, *exp_run(*(f"{key}={value}" for key, value in settings.items())), target)
        return YAML(typ="safe").load(self.clone / "params.yaml")
