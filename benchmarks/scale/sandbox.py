"""A project folder with a cache of its own, in which the real stage scripts run on generated inputs."""

import os
import sys
from pathlib import Path

from ruamel.yaml import YAML

from benchmarks.clone import ROOT
from benchmarks.cost import cost_of
from benchmarks.ledger import METRICS, put_rows


class Sandbox:
    def __init__(self, folder: Path) -> None:
        self.folder, self.data, self.cache = folder, folder / "data", folder / "cache"
        self.params = YAML(typ="safe").load(ROOT / "params.yaml") | {"knowledge": "custom", "eci": "custom"}
        self.knowledge, self.eci = (self.data / "inputs/custom" / name for name in ("knowledge", "eci"))
        for inputs in (self.knowledge, self.eci):
            inputs.mkdir(parents=True)

    def run(self, *command: str) -> tuple[float, int]:
        """A stage and its argument."""
        YAML(typ="safe").dump(self.params, self.folder / "params.yaml")
        script = [sys.executable, str(ROOT / "stages" / f"{command[0]}.py"), *command[1:]]
        environment = os.environ | {"PYTHONPATH": str(ROOT / "src"), "WHYCHAIN_CACHE": str(self.cache)}
        return cost_of(script, cwd=self.folder, env=environment)

    def measure(self, command: str, size: int, unit: str) -> None:
        """Run a stage and record it. Its disk is what it leaves in data/ and in the cache."""
        before = self._bytes()
        seconds, memory = self.run(*command.split())
        row = {
            "stage": command.split()[0],
            "size": size,
            "unit": unit,
            "seconds": f"{seconds:.1f}",
            "memory_gb": f"{memory / 1e9:.2f}",
            "disk_mb": f"{(self._bytes() - before) / 1e6:.1f}",
        }
        print(*row.values(), sep=" | ", flush=True)
        put_rows(METRICS / "scale.csv", [row], ["stage", "size", "unit"])

    def _bytes(self) -> int:
        return sum(path.stat().st_size for path in self.folder.rglob("*") if path.is_file())
