"""Turn a task's data into examples, labels and folds."""

import project
from whychain.corpora.sources import list_sources
from whychain.corpora.tasks import read_dataset
from whychain.prepared import write_dataset
from whychain.records import Dataset, TaskName


def main(params: project.Params, task: TaskName) -> None:
    if params[task] == "none":
        dataset = Dataset([], {}, {})
    else:
        sources = list_sources(*project.folders(params, task))
        dataset = read_dataset(task, sources, seed=params["data_seed"], by_topic=params["folds_by_topic"])
    write_dataset(project.DATASETS / task, dataset)


if __name__ == "__main__":
    project.run(main)
