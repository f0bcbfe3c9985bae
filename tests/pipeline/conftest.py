import pytest

from clones import Clone


@pytest.fixture(scope="session")
def built(tmp_path_factory, tiny_encoder, tiny_language_model):
    """The pipeline after a first run, as from a source archive. Tests that change it take `clone` instead."""
    clone = Clone.create(tmp_path_factory.mktemp("built") / "project", tiny_encoder, tiny_language_model)
    clone.first_run = clone.run('make run BIN="$(dirname $(command -v python))" --assume-old=install')
    clone.commit()
    return clone


@pytest.fixture
def clone(built, tmp_path):
    return built.copy(tmp_path / "project")
