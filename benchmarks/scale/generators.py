"""Seeded inputs of any size, in the formats that users bring."""

import csv
import gzip
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.clone import ROOT
from whychain.graphs.terms import STOP_WORDS

STARTER = ROOT / "data/inputs/starter"
BLOCK = 100_000
HUB_SHARE = 0.45  # of mentions; they follow Zipf's law, and the others are events of their own
WORDS = sorted(
    {word for path in STARTER.glob("knowledge/*.txt") for word in re.findall(r"\b[a-z]{3,}", path.read_text())}
    - STOP_WORDS
)


def phrases(numbers: np.ndarray, length: int) -> list[str]:
    """A phrase of starter words for each number: the same for the same number, and almost never for another."""
    state, columns = numbers.astype(np.uint64), []
    for _ in range(length):
        state = (state ^ state >> np.uint64(29)) * np.uint64(0x9E3779B97F4A7C15) + np.uint64(1)
        columns.append([WORDS[index] for index in ((state >> np.uint64(33)) % np.uint64(len(WORDS))).tolist()])
    return list(map(" ".join, zip(*columns, strict=True)))


def pairs(count: int, length: int) -> Iterator[tuple[str, str]]:
    """There are about as many distinct phrases as pairs, and the commonest is in about 7% of the pairs."""
    random = np.random.default_rng(0)
    for start in range(0, count, BLOCK):
        shape = (2, min(BLOCK, count - start))
        common = np.exp(random.random(shape) * np.log(max(2, count // 100))).astype(np.int64)
        numbers = np.where(random.random(shape) < HUB_SHARE, common, random.integers(count, 1000 * count, shape))
        yield from zip(*(phrases(side, length) for side in numbers), strict=True)


def causalbank(folder: Path, count: int) -> None:
    (folder / "therefore_mode").mkdir(parents=True)
    with (folder / "therefore_mode/so").open("w", encoding="utf-8") as file:
        file.writelines(f"so\t{cause}\t{effect}\n" for cause, effect in pairs(count, 6))


def conceptnet_dump(folder: Path, count: int) -> None:
    relations = ["RelatedTo", "RelatedTo", "RelatedTo", "IsA", "Synonym", "UsedFor", "HasProperty", "Causes"]
    with gzip.open(folder / "assertions.csv.gz", "wt", compresslevel=1, encoding="utf-8") as file:
        for number, pair in enumerate(pairs(count, 2)):
            parts = [f"/r/{relations[number % len(relations)]}", *(f"/c/en/{term.replace(' ', '_')}" for term in pair)]
            file.write("\t".join([f"/a/[{'/,'.join(parts)}/]", *parts, '{"weight": 1.0}\n']))


def raw_text(folder: Path, count: int) -> None:
    """Sentences in paragraphs of five, one of them causal."""
    with (folder / "text.txt").open("w", encoding="utf-8") as file:
        for number, (one, other) in enumerate(pairs(count, 8)):
            file.write(f"The {one} and the {other}. " if number % 5 else f"\n\nThe {one} led to the {other}. ")


def sentences(folder: Path, count: int) -> None:
    """An eci table: sentences of 20 words, with three events each."""
    random = np.random.default_rng(0)
    with (folder / "pairs.csv").open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(["split", "text", "event1", "event2", "label"])
        for number in range(count):
            words = random.choice(WORDS, 20, replace=False).tolist()
            split = {0: "test", 1: "validation"}.get(number % 10, "train")
            for one, other, label in ((2, 8, "forward"), (2, 15, "none"), (8, 15, "none")):
                table.writerow([split, " ".join(words), words[one], words[other], label])


def vectors(count: int, width: int, seed: int) -> np.ndarray:
    """Points around 2,000 topics, in float16."""
    topics = np.random.default_rng(0).standard_normal((2000, width), np.float32)
    random = np.random.default_rng([1, seed])
    points = topics[random.integers(len(topics), size=count)] + random.standard_normal((count, width), np.float32)
    return points.astype(np.float16)
