"""Which source files a stage's script imports, directly or not."""

import ast
from pathlib import Path

ROOT = Path(__file__).parents[1]
API = ROOT / "src/whychain/__init__.py"  # it imports nothing until one of its names is used


def imported_files(script):
    """Paths relative to the root. A package's `__init__.py` counts only if it holds more than a docstring."""
    found, todo = set(), [ROOT / script]
    while todo:
        path = todo.pop()
        if path not in found and path != API:
            found.add(path)
            todo += [file for name in _imports(path) for file in _files(name)]
    return {path.relative_to(ROOT).as_posix() for path in found if len(ast.parse(path.read_bytes()).body) > 1}


def _imports(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def _files(name):
    parts = name.split(".")
    for base in (ROOT / "src", ROOT / "stages"):
        for end in range(1, len(parts) + 1):
            stem = base.joinpath(*parts[:end])
            yield from (file for file in (stem.with_suffix(".py"), stem / "__init__.py") if file.is_file())
