"""The outputs of another run: an experiment, a commit, or the workspace."""

import io

import dvc.api
from dvc.exceptions import DvcException
from scmrepo.exceptions import SCMError

import project
from whychain.errors import WhychainError
from whychain.evaluation.scoring import FILE

WORKSPACE = "workspace"


def read(run: str, path: str) -> bytes:
    try:
        return dvc.api.read(path, rev=None if run == WORKSPACE else run, mode="rb")
    except (DvcException, SCMError, FileNotFoundError) as error:
        raise WhychainError(
            f'Could not read {path} of "{run}": {error}\n'
            "Give a name from `make compare`, or a commit, whose outputs are in DVC's cache or remote."
        ) from error


def predictions_file(run: str, task: str) -> io.BytesIO:
    return io.BytesIO(read(run, f"{project.PREDICTIONS}/{task}/{FILE}"))
