import os
from pathlib import Path

import pytest
from hypothesis import settings

import tiny

settings.register_profile("seeded", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("seeded")

MIRROR = os.environ.get("WHYCHAIN_MIRROR")


@pytest.fixture(autouse=True)
def isolated(tmp_path_factory, monkeypatch):
    """No test sees the user's cache, or the mirror unless it asks for it."""
    monkeypatch.setenv("WHYCHAIN_CACHE", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.delenv("WHYCHAIN_MIRROR", raising=False)


@pytest.fixture(scope="session")
def mirror():
    if not MIRROR:
        pytest.skip("WHYCHAIN_MIRROR is not set")
    return Path(MIRROR).resolve()


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    return tiny.make_encoder(tmp_path_factory.mktemp("encoder"))


@pytest.fixture(scope="session")
def tiny_language_model(tmp_path_factory):
    return tiny.make_language_model(tmp_path_factory.mktemp("language-model"))
