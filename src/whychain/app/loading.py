"""From the values of `knowledge` and `bundle` to the models and graphs that they name."""

from functools import cache, lru_cache
from pathlib import Path

from whychain.app.scorers import ReadyScorer, Scorer
from whychain.errors import WhychainError
from whychain.ready.knowledge import PARTS, Knowledge
from whychain.ready.linker import Linker
from whychain.ready.proposals import Proposer
from whychain.ready.store import ENCODER, STARTER, read_network
from whychain.ready.transformer import Transformer
from whychain.records import TaskName
from whychain.storage import DESCRIPTION, open_artifact, sha256

Place = str | Path | None


@cache
def load_transformer() -> Transformer:
    return Transformer(ENCODER)


@cache
def load_proposer() -> Proposer:
    return Proposer(read_network(Linker, load_transformer()))


def load_scorer(task: TaskName, knowledge: Place, bundle: Place) -> Scorer:
    """By default a bundle reads the graphs of its own project, if it still lies there, and else the starter's."""
    model = _find_bundle(Path(bundle), task) if bundle else None
    project = model.resolve().parents[1] if model and model.resolve().parent.name == "bundles" else None
    name = str(knowledge or (project if project and _holds_graphs(project) else "starter"))
    graphs = _find_graphs(name)
    parts = [*([model] if model else ()), *(graphs / part for part in PARTS if graphs)]
    return _scorer(name, graphs, model, tuple(sha256(part / DESCRIPTION) for part in parts))


@lru_cache(maxsize=2)
def _scorer(name: str, graphs: Path | None, bundle: Path | None, _versions: tuple[str, ...]) -> Scorer:
    knowledge = Knowledge(name, graphs, load_transformer())
    if bundle is None:
        return ReadyScorer(load_transformer(), knowledge)
    from whychain.app.bundled import BundleScorer  # slow to import

    return BundleScorer(bundle, knowledge)


def _find_bundle(given: Path, task: TaskName) -> Path:
    for folder in (given, given / task, given / "bundles" / task, given / "data/bundles" / task):
        if (folder / DESCRIPTION).is_file():
            trained = open_artifact(folder, "model bundle").get("task", task)
            if trained != task:
                raise WhychainError(f'{folder} was trained on the task "{trained}". This needs data/bundles/{task}.')
            return folder
    raise WhychainError(
        f"{given} holds no bundle. Give a project in which `dvc repro` has run, or its data/bundles/{task}."
    )


def _holds_graphs(folder: Path) -> bool:
    return all((folder / part / DESCRIPTION).is_file() for part in PARTS)


def _find_graphs(name: str) -> Path | None:
    if name in ("starter", "none"):
        return STARTER if name == "starter" else None
    if name == "public":
        from whychain.app.public import public_knowledge

        return public_knowledge()
    if found := [folder for folder in (Path(name), Path(name) / "data") if _holds_graphs(folder)]:
        return found[0]
    raise WhychainError(
        f'The knowledge "{name}" is unknown. Give starter, public, none, or a project in which `dvc repro` has run.'
    )
