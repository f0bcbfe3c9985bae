"""`make sheet`: a blind sheet for rating the explanations of some runs. This is not a stage."""

import pyarrow.parquet as pq

import project
from experiments import predictions_file
from whychain.evaluation.sheet import blind_sheet
from whychain.records import TASKS
from whychain.storage import atomic

PAIRS = 200


def main(params: project.Params, *names: str) -> None:
    for task in TASKS:
        runs = {name: pq.read_table(predictions_file(name, task)).to_pylist() for name in names}
        if not any(runs.values()):
            continue
        tables = blind_sheet(runs, PAIRS, params["evaluation"]["seed"])
        paths = [project.DATA / "sheets" / f"{task}{suffix}.csv" for suffix in ("", "-key")]
        if paths[0].exists():
            raise FileExistsError(f"{paths[0]} exists, and may hold ratings. Move it and its key away first.")
        for path, table in zip(paths, tables, strict=True):
            with atomic(path) as draft:
                table.to_csv(draft, encoding="utf-8-sig")
        print(f"{task}: {len(tables[0])} explanations in {paths[0]}. Keep {paths[1]} from those who rate them.")


if __name__ == "__main__":
    project.run(main)
