"""The time and memory that a command takes."""

import subprocess
import sys
import time
from typing import Any

from whychain.errors import WhychainError

# A child starts with its parent's peak memory as its own, so a small process stands between.
MEASURE = """
import resource, subprocess, sys
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024))
sys.exit(status)
"""


def cost_of(command: list[str], **options: Any) -> tuple[float, int]:
    """The seconds, and the peak of resident memory in bytes."""
    started = time.perf_counter()
    done = subprocess.run([sys.executable, "-c", MEASURE, *command], stdout=subprocess.PIPE, **options)
    if done.returncode:
        raise WhychainError(f"{' '.join(command)} failed.")
    return time.perf_counter() - started, int(done.stdout)
