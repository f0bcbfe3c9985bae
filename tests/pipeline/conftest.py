import pytest
from filelock import FileLock

from clones import Clone


@pytest.fixture(scope="session")
def built(request, tmp_path_factory, tiny_encoder, tiny_language_model):
    """The pipeline after a first run, as from a source archive. Tests that change it take `clone` instead."""
    shared = tmp_path_factory.getbasetemp()
    if hasattr(request.config, "workerinput"):  # pytest-xdist: the first worker builds it for all
        shared = shared.parent
    output = shared / "first-run.txt"
    with FileLock(shared / "built.lock"):
        if not output.exists():
            clone = Clone.create(shared / "built/project", tiny_encoder, tiny_language_model)
            printed = clone.run('make run BIN="$(dirname $(command -v python))" --assume-old=install')
            clone.commit()
            output.write_text(printed)
    clone = Clone(shared / "built/project")
    clone.first_run = output.read_text()
    return clone


@pytest.fixture
def clone(built, tmp_path):
    return built.copy(tmp_path / "project")
