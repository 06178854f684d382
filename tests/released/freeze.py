"""Writes frozen/. Run it only with release 1.0.0, to add a case:

WASSERFIT=RELEASE/bin/wasserfit PYTHONPATH=RELEASE/python python tests/released/freeze.py
"""

import json
import pickle
import shutil
import tempfile
from pathlib import Path

import commands
import package
from commands import FROZEN, run


def write(name, entries):
    """A JSON object with a line for each entry."""
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items())
    (FROZEN / name).write_text("{\n" + ",\n".join(lines) + "\n}\n")


def freeze_commands(folder):
    commands.add_inputs(folder)
    for case, name in ("summarize", "peaks.wfs"), ("summarize_log", "logs.wfs"):
        run(commands.SUMMARIES[case], folder)
        shutil.copy(folder / "made.wfs", FROZEN / name)
    commands.add_inputs(folder)

    results = commands.RESULTS
    simulations = {name: f"{line} --draws 999" for name, line in commands.SIMULATIONS.items()}
    documents = {
        name: json.loads(run(f"{line} --format json", folder))
        for name, line in (results | commands.EVERY_FAMILY | simulations).items()
    }
    for name, line in commands.SUMMARIES.items():
        run(line, folder)
        documents[name] = json.loads(run(commands.FIT_OF_SUMMARY, folder))
    write("json.json", documents)
    tables = {name: run(f"{line} --format csv", folder) for name, line in results.items()}
    tables |= {name: commands.mapped_table(line, folder) for name, line in commands.MAPS.items()}
    write("csv.json", tables)
    write("text.json", {name: run(line, folder) for name, line in results.items()})
    reports = {name: commands.report_text(results[name], folder) for name in commands.REPORTS}
    write("html.json", reports)
    names = "fit", "rank", "compare", "map", "study", "summarize", "merge", "families"
    helps = {name: run(f"{name} --help", folder).partition("Example")[0] for name in names}
    write("flags.json", {name: sorted(commands.flags_in(text)) for name, text in helps.items()})


def freeze_package():
    examples = package.examples()
    write("python_names.json", package.public_names())
    write("python_results.json", {name: package.contents_of(x) for name, x in examples.items()})
    pickles = {name: pickle.dumps(example) for name, example in examples.items()}
    (FROZEN / "python_results.pickle").write_bytes(pickle.dumps(pickles))


if __name__ == "__main__":
    FROZEN.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        freeze_commands(Path(scratch))
    freeze_package()
