"""Runs att-migrate beside its peers, and prints what each took and a table of the ratios."""

import argparse
import itertools
import os
import shutil
import statistics
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from speed import editor
from speed.hostile import SHAPES
from speed.measure import Command, cost_of, medians

Rows = Iterator[tuple[str, str]]
RUFF = [str(Path(sys.executable).parent / "ruff"), "check", "--no-cache", "--isolated"]
AST_GREP = [str(Path(sys.executable).parent / "ast-grep"), "run", "-l", "python", "-p", "$X.cuda()"]


@dataclass
class Bench:
    binary: str
    work: Path
    rounds: int
    project: Path | None
    vendor: Path | None

    def analyze(self, *arguments: str | Path) -> Command:
        return [self.binary, "analyze", "--isolated", *arguments]

    def files_of(self, least_lines: int, most_lines: int) -> list[Path]:
        files = sorted((self.work / "corpus").rglob("*.py"))
        return [f for f in files if least_lines <= f.read_bytes().count(b"\n") <= most_lines]

    def forget(self) -> None:
        shutil.rmtree(self.work / "cache", ignore_errors=True)


def large_corpus(bench: Bench) -> Rows:
    commands = {
        "att-migrate": bench.analyze("corpus", "-j2"),
        "att-migrate, one thread": bench.analyze("corpus", "-j1"),
        "ruff": [*RUFF, "corpus"],
        "ast-grep": [*AST_GREP, "corpus"],
    }
    ours, alone, ruff, grep = medians(commands, bench.work, bench.rounds, bench.forget).values()
    yield "Cold analysis, CPU", f"{ours.cpu / grep.cpu:.2f} of ast-grep's"
    yield "Cold analysis, CPU", f"{ours.cpu / ruff.cpu:.2f} of ruff's"
    yield "Two threads, wall time", f"{alone.wall / ours.wall:.2f} times as fast as one"
    yield "Peak memory", f"{ours.megabytes / ruff.megabytes:.2f} of ruff's"

    medians({"filling the cache": bench.analyze("corpus")}, bench.work, 1)
    edited = iter(bench.files_of(500, 5000)[::20])

    def add_function() -> None:
        with next(edited).open("a") as file:
            file.write("\n\ndef added(x):\n    return x.cuda()\n")

    again = {"after a change": bench.analyze("corpus", "-j2")}
    (warm,) = medians(again, bench.work, 9, add_function).values()
    yield "Second run after one file changes, CPU", f"1/{ours.cpu / warm.cpu:.0f} of cold"


def one_file(bench: Bench) -> Rows:
    (bench.work / "alone").mkdir()
    shutil.copy(bench.files_of(295, 305)[0], bench.work / "alone" / "one.py")
    commands = {"att-migrate": bench.analyze("one.py"), "ruff": [*RUFF, "one.py"]}
    ours, ruff = medians(commands, bench.work / "alone", 51).values()
    yield "One 300-line file, wall time", f"{ours.wall / ruff.wall:.2f} of ruff's"


def whole_project(bench: Bench) -> Rows:
    if not bench.project:
        return
    project = shutil.copytree(bench.project, bench.work / "project")
    output = bench.work / "output"

    def clear() -> None:
        bench.forget()
        shutil.rmtree(output, ignore_errors=True)
        output.mkdir()

    tasks: dict[str, Command] = {
        "analysis": bench.analyze(project),
        "rewrite": [bench.binary, "rewrite", "--isolated", project, "-o", output],
    }
    ours = medians(tasks, bench.work, 9, clear)
    if not bench.vendor:
        return
    scripts = {"analysis": "pytorch_analyse.sh", "rewrite": "pytorch_gpu2npu.sh"}
    for task, script in scripts.items():
        # Its scripts call python3, and ask before they read a file that others may write.
        start = ["bash", "-c", 'yes c | PATH="$0:$PATH" bash "$@"', os.path.dirname(sys.executable)]
        command: Command = [*start, bench.vendor / script, "-i", project, "-o", output, "-v2.6.0"]
        (theirs,) = medians({f"vendor's {task}": command}, bench.work, 1, clear).values()
        if not any(output.rglob("*.csv")):
            sys.exit(f"{script} wrote no report. It needs jedi, libcst, pandas and prettytable.")
        times = theirs.wall / ours[task].wall
        yield f"{bench.project.name}, {task}, wall time", f"{times:.0f} times as fast as the vendor"


def typing(bench: Bench) -> Rows:
    files = bench.files_of(1800, 2200)
    root = bench.work / "corpus"
    edits = list(itertools.chain(*(editor.latencies(bench.binary, root, f) for f in files)))
    print(f"  {len(edits)} edits in {len(files)} files")
    for name, rank in (("median", 9), ("95th percentile", 18)):
        seconds, parses = (statistics.quantiles(s, n=20)[rank] for s in zip(*edits, strict=True))
        yield f"Edit to diagnostics, {name}", f"{parses:.1f} bare parses ({seconds * 1000:.0f} ms)"


def scaling(bench: Bench) -> Rows:
    for copy in range(10):
        shutil.copytree(
            bench.work / "corpus", bench.work / "tenfold" / str(copy), copy_function=os.link
        )
    text = bench.files_of(8000, 100_000)[0].read_bytes()
    for name, times in (("once", 1), ("tenfold", 10)):
        (bench.work / f"file_{name}").mkdir()
        (bench.work / f"file_{name}" / "long.py").write_bytes(text * times)
    for what, paths in (("corpus", ("corpus", "tenfold")), ("file", ("file_once", "file_tenfold"))):
        commands = {path: bench.analyze(path, "--no-cache") for path in paths}
        once, tenfold = medians(commands, bench.work, 1 if what == "corpus" else 5).values()
        time, memory = tenfold.cpu / once.cpu, tenfold.megabytes / once.megabytes
        yield f"Ten times the {what}", f"{time:.1f} times the CPU, {memory:.1f} times the memory"


def hostile_code(bench: Bench) -> Rows:
    growth = {}
    for name, shape in SHAPES.items():
        costs = []
        for size in (10_000, 100_000):
            folder = bench.work / f"{name}{size}"
            folder.mkdir()
            for file, text in shape(size).items():
                (folder / file).write_text(text, encoding="utf-8")
            costs.append(cost_of(bench.analyze("--no-cache", "-j1"), folder))
        growth[name] = costs[1].cpu / costs[0].cpu
        print(f"  {name}: {costs[1]}, {growth[name]:.1f} times the CPU of a tenth", flush=True)
    worst = max(growth, key=lambda name: growth[name])
    yield (
        f"Ten times each of {len(SHAPES)} hostile shapes",
        f"at most {growth[worst]:.1f} ({worst})",
    )


PARTS = {
    part.__name__: part
    for part in (large_corpus, one_file, whole_project, typing, scaling, hostile_code)
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m speed", description=__doc__)
    parser.add_argument("package", type=Path, help="an installed torch; its .py files are copied")
    parser.add_argument("--binary", default="att-migrate", help="default: the one on PATH")
    parser.add_argument("--project", type=Path, help="a checkout of yolov5")
    parser.add_argument("--vendor", type=Path, help="the folder of pytorch_analyse.sh")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    options = parser.parse_args()
    binary = shutil.which(options.binary) or parser.error(f"{options.binary} is not a program")
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder).resolve()
        os.environ["ATT_MIGRATE_CACHE_DIR"] = str(work / "cache")
        for file in options.package.rglob("*.py"):
            copy = work / "corpus" / file.relative_to(options.package.parent)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file, copy)
        vendor = options.vendor and options.vendor.resolve()
        bench = Bench(os.path.abspath(binary), work, options.rounds, options.project, vendor)
        rows: list[tuple[str, str]] = []
        for name in options.only:
            print(name, flush=True)
            rows += PARTS[name](bench)
    print("\n| Measure | Result |\n|---|---|")
    for measure, result in rows:
        print(f"| {measure} | {result} |")


if __name__ == "__main__":
    main()
