"""Analyses, rewrites and trains each project of a round, and prints a Markdown table."""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from public_programs.__main__ import check_checkout, print_row

from field_trial.journey import Journey
from field_trial.projects import ROUNDS

STEPS = {"npu": Journey.on_one_card, "cards": Journey.on_two_cards, "openi": Journey.as_cloud_job}
COLUMNS = {"npu": "One card", "cards": "`--distributed`", "openi": "`--platform openi`"}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m field_trial", description=__doc__)
    parser.add_argument("checkouts", type=Path, help="a folder with one clone for each project")
    parser.add_argument("--binary", default="att-migrate", help="default: the one on PATH")
    parser.add_argument("--round", type=int, choices=range(1, len(ROUNDS) + 1), default=len(ROUNDS))
    parser.add_argument("--only", nargs="+", metavar="NAME")
    parser.add_argument(
        "--steps", nargs="*", choices=STEPS, default=list(STEPS), help="none: only the original"
    )
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the copies and logs here")
    options = parser.parse_args()
    binary = shutil.which(options.binary) or parser.error(f"{options.binary} is not a program")
    projects = ROUNDS[options.round - 1]
    if options.only:
        projects = [each for each in projects if each.name in options.only]
    for project in projects:
        check_checkout(project, options.checkouts / project.name)
        if options.keep and (options.keep / project.name).exists():
            sys.exit(f"{options.keep / project.name} exists already")

    columns = ["Project", "Commit", "Kind", *(COLUMNS[step] for step in options.steps)]
    print_row(columns)
    print_row(["---"] * len(columns))
    for project in projects:
        with tempfile.TemporaryDirectory() as scratch:
            work = Path(options.keep or scratch, project.name).resolve()
            journey = Journey(project, options.checkouts, Path(binary).resolve(), work)
            unfit = journey.why_unfit()
            results = [unfit] if unfit else [STEPS[step](journey) for step in options.steps]
        print_row([project.repository, f"`{project.commit[:7]}`", project.kind, *results])


if __name__ == "__main__":
    main()
