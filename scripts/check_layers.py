"""Fails on an include or import against the order of the layers.

python3 scripts/check_layers.py [ROOT]
"""

import ast
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

# In each list, a layer may use only itself and those before it.
LAYERS = {
    "include": ["wasserfit"],
    "src": [
        "numerics",
        "distribution",
        "observations",
        "families",
        "geometry",
        "estimation",
        "inference",
        "selection",
        "extremes",
        "regression",
        "batch",
        "study",
        "record",
    ],
    "cli": ["table", "text", "arguments", "io", "output", "report", "commands", "main.cpp"],
    "python": ["binding"],
}
PACKAGE = Path("python/wasserfit")
MODULES = [
    "_core",
    "_labels",
    "_arrays",
    "_options",
    "_rows",
    "_layout",
    "_display",
    "_record",
    "_files",
    "_scipy",
    "_distribution",
    "_summary",
    "_model",
    "_convert",
    "_inference",
    "_diagnostics",
    "_canvas",
    "_plot",
    "_fit",
    "_rank",
    "_times",
    "_extremes",
    "_covariates",
    "_regression_result",
    "_plot_regression",
    "_regress",
    "_load",
    "_study",
    "_groups",
    "_geometry",
    "_transport",
    "_quantize",
    "_gradient",
    "_batch_result",
    "_batch",
    "_chunked",
    "_fit_many",
    "dask",
    "__init__",
]

INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')


def included_by(root: Path, file: Path) -> Iterator[tuple[int, Path]]:
    """The project's own files that it includes, each with the number of the line."""
    for number, line in enumerate((root / file).read_text().splitlines(), 1):
        if match := INCLUDE.match(line):
            for folder in file.parent, file.parts[0], "include", "src", "cli", ".":
                target = Path(os.path.normpath(Path(folder, match[1])))
                if (root / target).is_file() and not target.is_absolute():
                    yield number, target
                    break


def include_faults(root: Path, file: Path) -> Iterator[str]:
    tree, layer = file.parts[:2]
    order = LAYERS[tree]
    if layer not in order:
        yield f"{file}: {tree}/{layer} is in no layer; list it in scripts/check_layers.py"
        return
    allowed = {("include", "wasserfit"), *((tree, each) for each in up_to(layer, order))}
    for number, target in included_by(root, file):
        if target.parts[:2] not in allowed:
            yield f"{file}:{number}: {tree}/{layer} may not include {target}"


def imported_by(source: str, modules: set[str]) -> Iterator[tuple[int, str]]:
    """The package's modules that it imports anywhere, even in a function or only for types."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            origin = ".".join(filter(None, [PACKAGE.name if node.level else None, node.module]))
            names = [f"{origin}.{alias.name}" for alias in node.names]
        else:
            continue
        for package, *rest in (name.split(".") for name in names):
            if package == PACKAGE.name:
                yield node.lineno, rest[0] if rest and rest[0] in modules else "__init__"


def import_faults(root: Path, file: Path) -> Iterator[str]:
    if file.parent != PACKAGE or file.stem not in MODULES:
        yield f"{file}: it is in no layer; list it in scripts/check_layers.py"
        return
    modules = {*MODULES, *(each.stem for each in (root / PACKAGE).iterdir())}
    for number, module in sorted(set(imported_by((root / file).read_text(), modules))):
        if module not in up_to(file.stem, MODULES):
            yield f"{file}:{number}: {file.stem} may not import {module}"


def up_to(layer: str, order: list[str]) -> list[str]:
    return order[: order.index(layer) + 1]


def faults(root: Path) -> Iterator[str]:
    for tree in LAYERS:
        for path in sorted((root / tree).rglob("*")):
            if path.suffix in (".cpp", ".hpp", ".h"):
                yield from include_faults(root, path.relative_to(root))
            elif path.suffix == ".py" and path.is_relative_to(root / PACKAGE):
                yield from import_faults(root, path.relative_to(root))


if __name__ == "__main__":
    found = list(faults(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1]))
    sys.exit("\n".join(found) or None)
