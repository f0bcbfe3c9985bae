import json
import sys
from typing import NamedTuple

import pytest

from whychain.app import cli


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def command(monkeypatch, capsys, tmp_path):
    """Run `whychain` in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["whychain", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            cli.main()
        out, err = capsys.readouterr()
        code = ended.value.code
        return Ran(1, out, f"{err}{code}\n") if isinstance(code, str) else Ran(int(code or 0), out, err)

    return run
