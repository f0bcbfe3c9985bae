"""Time and memory of the installed command, from its start to its end."""

import os
import sys
import tempfile
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path

import torch

from benchmarks.cost import cost_of
from benchmarks.ledger import Row
from benchmarks.ready.links import INPUTS
from whychain.corpora.downloads import fetched
from whychain.corpora.knowledge import passages
from whychain.records import Split

COMMAND = str(Path(sys.executable).with_name("whychain"))


def measure(_: Split, counts: Sequence[int] = (1_000, 100_000)) -> Iterator[Row]:
    with fetched(INPUTS / "public/knowledge") as sources:
        wikipedia = [one.text for one in passages([source for source in sources if source.format == "altlex"])]

    def sentences(count: int) -> str:
        return "".join(f"{text}\n\n" for text in islice(cycle(wikipedia), count))

    texts = {
        "a first answer": (1, "The road closed because the river flooded."),
        **{f"{count:,} sentences": (count, sentences(count)) for count in counts},
        "1,000 sentences with no full stop": (1_000, " ".join(sentences(1_000).replace(".", " ").split())),
        "a sentence with 200 events": (1, ", and ".join(f"leak {n} caused fire {n}" for n in range(100)) + "."),
    }
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "input.txt"
        for name, (count, text) in texts.items():
            path.write_text(text, encoding="utf-8")
            seconds, memory = cost_of([COMMAND, "identify", "--json", str(path)])
            yield {
                "input": name,
                "processor": f"{torch.cpu.get_capabilities()['cpu_name']}, {len(os.sched_getaffinity(0))} cores",
                "MB": f"{path.stat().st_size / 1e6:.1f}",
                "seconds": f"{seconds:.1f}",
                "sentences a second": f"{count / seconds:.0f}" if count > 1 else "",
                "peak GB": f"{memory / 1e9:.2f}",
            }
