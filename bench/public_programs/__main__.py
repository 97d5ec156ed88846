"""Rewrites each public program, trains both versions, and prints a Markdown table."""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy

from public_programs import verdict
from public_programs.recipes import RECIPES, Recipe
from public_programs.training import train

COLUMNS = [
    "Program",
    "Commit",
    "Kind",
    "Changes",
    "Manual steps",
    "Losses compared",
    "Largest difference",
    "Compute operators, NPU / CPU",
    "Result",
]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m public_programs", description=__doc__)
    parser.add_argument("checkouts", type=Path, help="a folder with one clone for each program")
    parser.add_argument("--binary", default="att-migrate", help="default: the one on PATH")
    parser.add_argument("--style", choices=["npu", "portable", "shim"], default="npu")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the copies and logs here")
    names = [recipe.name for recipe in RECIPES]
    parser.add_argument("--only", nargs="+", choices=names, default=names, metavar="NAME")
    return parser.parse_args()


def check_checkout(recipe: Recipe, checkout: Path) -> None:
    def git(*arguments: str) -> str:
        command = ["git", "-C", str(checkout), *arguments]
        return subprocess.run(command, capture_output=True, text=True).stdout.strip()

    if git("rev-parse", "HEAD") != recipe.commit:
        sys.exit(f"{checkout} must be https://github.com/{recipe.repository} at {recipe.commit}")
    if edited := git("diff", "--name-only", "HEAD", "--", "*.py"):
        sys.exit(f"{checkout} has edits in:\n{edited}")


def measure(recipe: Recipe, options: argparse.Namespace, work: Path) -> list[str]:
    """One row of the table."""
    original, migrated, report_file = work / "original", work / "migrated", work / "report.json"
    shutil.copytree(
        options.checkouts / recipe.name, original, ignore=shutil.ignore_patterns(".git")
    )
    recipe.write_data(original, numpy.random.default_rng(0))

    row = [recipe.repository, f"`{recipe.commit[:7]}`", recipe.kind]
    command = [options.binary, "rewrite", original, "-o", migrated, "--report", report_file]
    rewrite = subprocess.run([*command, "--style", options.style], capture_output=True, text=True)
    (work / "rewrite.log").write_text(rewrite.stdout + rewrite.stderr)
    if rewrite.returncode not in (0, 1):
        return [*row, *"-----", f"fail: `rewrite` exits with {rewrite.returncode}"]
    report = json.loads(report_file.read_text(encoding="utf-8"))
    severities = [step["severity"] for step in report["manual_steps"]]

    before = train(recipe, original, "gpu", work / "reference")
    after = train(recipe, migrated, "npu", work / "npu")
    difference, failure = verdict.largest_difference(before, after), verdict.failure(before, after)
    return [
        *row,
        str(len(report["changes"])),
        f"{severities.count('error')} / {severities.count('warning')}",
        "0" if difference is None else str(len(after.losses)),
        "-" if difference is None else f"{difference:.1e}" if difference else "0",
        f"{after.operators['npu_compute']:,} / {after.operators['cpu_compute']:,}",
        f"fail: {failure}" if failure else "pass",
    ]


def print_row(cells: list[str]) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def main() -> int:
    options = parse_options()
    recipes = [recipe for recipe in RECIPES if recipe.name in options.only]
    if not shutil.which(options.binary):
        sys.exit(f"cannot run {options.binary}: build att-migrate and pass it as --binary")
    for recipe in recipes:
        check_checkout(recipe, options.checkouts / recipe.name)
        if options.keep and (options.keep / recipe.name).exists():
            sys.exit(f"{options.keep / recipe.name} exists already")

    print_row(COLUMNS)
    print_row(["---"] * len(COLUMNS))
    passed = 0
    for recipe in recipes:
        with tempfile.TemporaryDirectory() as scratch:
            row = measure(recipe, options, Path(options.keep or scratch, recipe.name).resolve())
        print_row(row)
        passed += row[-1] == "pass"
    print(f"\n{passed} of {len(recipes)} pass.")
    return 0 if passed == len(recipes) else 1


if __name__ == "__main__":
    sys.exit(main())
