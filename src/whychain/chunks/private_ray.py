"""Start Ray so that it talks to nothing beyond this machine."""

import os
import site
from collections.abc import Iterator
from contextlib import contextmanager

from whychain.storage import cache_folder


@contextmanager
def private_ray() -> Iterator[None]:
    """Ray's processes that start within the block inherit its settings.

    Even with usage statistics off, Ray's head asks the clouds' metadata services where it runs, unless the home
    folder holds a cluster configuration. So it gets a home folder with an empty one.
    """
    home = cache_folder("ray")
    (home / "ray_bootstrap_config.yaml").write_text("{}\n", encoding="utf-8")
    before = dict(os.environ)
    os.environ.update(HOME=str(home), PYTHONUSERBASE=site.getuserbase(), RAY_USAGE_STATS_ENABLED="0")
    try:
        yield
    finally:
        for name in ("HOME", "PYTHONUSERBASE"):
            del os.environ[name]
        os.environ.update(before)
