"""Where chunks of work run: in this process, or on Ray Data."""

import os
import pickle
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, Literal, Protocol

from pydantic import NonNegativeFloat, PositiveInt

from whychain.chunks.private_ray import private_ray
from whychain.config import Settings
from whychain.errors import WhychainError

Worker = Callable[[list[str]], list[bytes]]  # one result per item; it can be pickled
EngineName = Literal["local", "ray"]
NEEDS_RAY = 'engine is "ray", but Ray is not installed. Run `pip install -e ".[ray]"`, or use engine "local".'


class RaySettings(Settings):
    address: str  # "local" starts Ray on this machine
    cpus_per_worker: PositiveInt
    gpus_per_worker: NonNegativeFloat


class Engine(Protocol):
    @property
    def wave(self) -> int:
        """How many chunks to hand over at once."""

    def run(self, worker: Worker, chunks: list[list[str]]) -> Iterable[tuple[int, list[bytes]]]:
        """Each chunk's number and results, in any order."""


class LocalEngine:
    wave = 1

    def run(self, worker: Worker, chunks: list[list[str]]) -> Iterable[tuple[int, list[bytes]]]:
        return enumerate(map(worker, chunks))


class RayEngine:
    """The code and the worker, weights included, travel through Ray, so nodes need no shared disk and no hub."""

    def __init__(self, settings: RaySettings) -> None:
        local = settings.address == "local"
        if local:  # Ray reads this on import, and then listens on loopback alone
            os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
        try:
            import ray.data
        except ImportError as error:
            raise WhychainError(NEEDS_RAY) from error
        options = {"runtime_env": {"py_modules": [str(Path(__file__).parents[1])]}, "logging_level": "ERROR"}
        try:
            with private_ray() if local else nullcontext():
                ray.init(settings.address, ignore_reinit_error=True, include_dashboard=False, **options)
        except (ConnectionError, ValueError) as error:
            raise WhychainError(f'No Ray cluster answers at ray.address "{settings.address}": {error}') from error
        ray.data.DataContext.get_current().enable_progress_bars = False
        self._ray, self._settings = ray, settings
        self._sent: dict[Worker, Any] = {}

    @property
    def wave(self) -> int:
        return 16 * max(1, int(self._ray.cluster_resources().get("CPU", 0)) // self._settings.cpus_per_worker)

    def run(self, worker: Worker, chunks: list[list[str]]) -> Iterable[tuple[int, list[bytes]]]:
        if worker not in self._sent:
            self._sent[worker] = self._ray.put(self._ray.cloudpickle.dumps(worker))
        rows = [{"number": number, "items": pickle.dumps(chunk)} for number, chunk in enumerate(chunks)]
        done = self._ray.data.from_items(rows, override_num_blocks=len(rows)).map(
            partial(_work, self._sent[worker]),
            num_cpus=self._settings.cpus_per_worker,
            num_gpus=self._settings.gpus_per_worker,
        )
        for batch in done.iter_batches(batch_size=None, batch_format="pyarrow", prefetch_batches=0):
            for row in batch.to_pylist():
                yield row["number"], pickle.loads(row["results"])


@lru_cache(maxsize=1)
def _receive(reference: Any) -> Worker:
    import ray

    return pickle.loads(ray.get(reference))


def _work(reference: Any, row: dict[str, Any]) -> dict[str, Any]:
    return {"number": row["number"], "results": pickle.dumps(_receive(reference)(pickle.loads(row["items"])))}


def start_engine(name: EngineName, ray: RaySettings) -> Engine:
    return RayEngine(ray) if name == "ray" else LocalEngine()
