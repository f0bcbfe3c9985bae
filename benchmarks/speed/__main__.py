"""Time each kind of work beside its baseline, on the public data, and write metrics/bench.csv."""

import argparse
import subprocess
import sys

import torch

from benchmarks.ledger import METRICS, put_rows
from benchmarks.speed import anchors, comet, eci, paths
from benchmarks.speed.workload import public_workload
from benchmarks.tables import render_docs
from whychain.errors import WhychainError

WORK = {
    "eci-train": (eci.train, 6),
    "eci-predict": (eci.predict, 10),
    "lsin-train": (eci.train_lsin, 0.7),
    "flops": (eci.flops, 0.7),
    "embed": (anchors.embed, 1.5),
    "anchors": (anchors.search, 10),
    "paths": (paths.search, 10),
    "comet": (comet.generate, 5),
}
READ_COMET = {"lsin-train", "comet"}


def measure(names: list[str]) -> None:
    with public_workload(comet=not READ_COMET.isdisjoint(names)) as workload:
        for name in names:
            work, target = WORK[name]
            rates = work(workload)
            row = {
                "work": name,
                "ours": f"{rates.ours:.1f}",
                "baseline": f"{rates.baseline:.1f}",
                "unit": rates.unit,
                "ratio": f"{rates.ours / rates.baseline:.2f}",
                "target": target,
            }
            print(*row.values(), rates.agreement, sep=" | ", flush=True)
            put_rows(METRICS / "bench.csv", [row], ["work"])
            capabilities = torch.cpu.get_capabilities()
            machine = f"{capabilities['cpu_name']}, {torch.backends.cpu.get_cpu_capability()}"
            check = {
                "work": name,
                "agreement": rates.agreement,
                "processor": f"{machine}, {torch.get_num_threads()} cores",
            }
            put_rows(METRICS / "bench_checks.csv", [check], ["work"])
    render_docs()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=WORK, default=list(WORK), help="measure just these rows")
    try:
        measure(parser.parse_args().only)
    except (WhychainError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
