"""One project's way to one card, to two cards and to the cloud, with no hand edit."""

import json
import shutil
import socket
import subprocess
from pathlib import Path
from typing import Any

import numpy
from public_programs import verdict
from public_programs.training import Training, python_for, train

from field_trial.projects import Project

CHECKPOINTS = {".ckpt", ".model", ".pdparams", ".pkl", ".pt", ".pth", ".tar"}
ONE_CARD = {"ASCEND_RT_VISIBLE_DEVICES": "0"}


def checkpoints_in(folder: Path) -> int:
    return sum(path.suffix in CHECKPOINTS for path in folder.rglob("*") if path.is_file())


def free_port() -> str:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return str(server.getsockname()[1])


class RefusedError(Exception):
    """The rewrite said why it would not do the job, and wrote nothing."""


class Journey:
    def __init__(self, project: Project, checkouts: Path, binary: Path, work: Path) -> None:
        self.project, self.binary, self.work = project, binary, work
        self.source = work / "source"
        checkout = checkouts / project.name / project.part
        shutil.copytree(checkout, self.source, symlinks=True, ignore=shutil.ignore_patterns(".git"))
        project.write_data(self.source, numpy.random.default_rng(0))
        self.reference = self.train_original("original")
        self.saves = checkpoints_in(work / "original") > checkpoints_in(self.source)

    def train_original(self, name: str) -> Training:
        copy = shutil.copytree(self.source, self.work / name, symlinks=True)
        return train(self.project, copy, "gpu", self.work / f"{name}-run", CUDA_VISIBLE_DEVICES="0")

    def is_racy(self) -> bool:
        """Where workers race for a queue, two runs of the original have different losses."""
        return self.train_original("again").losses != self.reference.losses

    def why_unfit(self) -> str | None:
        failure = verdict.failure_of_original(self.reference)
        return failure and f"does not count: {failure}"

    def rewrite(self, name: str, *flags: str) -> tuple[Path, dict[str, Any]]:
        output, report = self.work / name, self.work / f"{name}.json"
        command: list[str | Path] = [
            self.binary,
            "rewrite",
            ".",
            "-o",
            output,
            "--report",
            report,
            *flags,
        ]
        result = subprocess.run(command, cwd=self.source, capture_output=True, text=True)
        (self.work / f"{name}.log").write_text(result.stdout + result.stderr)
        if result.returncode not in (0, 1):
            raise RefusedError(result.stderr.strip())
        return output, json.loads(report.read_text(encoding="utf-8"))

    def on_one_card(self) -> str:
        with (self.work / "analysis.log").open("w") as log:
            subprocess.run([self.binary, "analyze", "."], cwd=self.source, stdout=log)
        output, report = self.rewrite("npu")
        run = train(self.project, output, "npu", self.work / "npu-run", (), None, **ONE_CARD)
        steps = sorted({step["rule"] for step in report["manual_steps"]})
        failure = verdict.failure(self.reference, run)
        if failure and not self.failure(run, "npu") and self.is_racy():
            return "trains; the original's losses vary too"
        return self.outcome(failure, steps)

    def on_two_cards(self) -> str:
        # Paddle's plug-in and MindSpore's names have no collectives, so those ranks use the CPU.
        host, style = ("npu", "npu") if self.project.framework == "torch" else ("cpu", "portable")
        try:
            output, report = self.rewrite("cards", "--distributed", "--style", style, *self.entry())
        except RefusedError:
            return "refused"
        distribution = report["distributed"]
        if not distribution["launcher"]:
            return "distributed already"
        launcher = ["bash", output / distribution["launcher"]]
        variables = {"NPROC_PER_NODE": "2", "MASTER_PORT": free_port()}
        records = self.work / "cards-run"
        run = train(self.project, output, host, records, launcher, None, **variables)
        failure = self.failure(run, host) or (None if run.ranks == 2 else "one rank trained")
        return self.outcome(failure, self.lines_of(distribution))

    def as_cloud_job(self) -> str:
        datasets = ["--dataset", "Tiny"] if self.project.data else []
        try:
            output, report = self.rewrite("job", "--platform", "openi", *datasets, *self.entry())
        except RefusedError:
            return "refused"
        cache = self.work / "cache"
        folders = {"CODE": "code", "DATASET": "dataset", "PRETRAIN_MODEL": "models"}
        variables = {f"LOCAL_{key}_PATH": str(cache / name) for key, name in folders.items()}
        variables |= {"LOCAL_OUTPUT_PATH": str(cache / "output"), "DATA_DOWNLOAD_METHOD": "MOUNT"}
        variables |= {**ONE_CARD, "RANK_ID": "0", "RANK_SIZE": "1", "OPENI_JOB_ROOT": str(cache)}
        (cache / "dataset" / "Tiny").mkdir(parents=True)
        if self.project.data:
            shutil.move(output / self.project.data, cache / "dataset" / "Tiny")
        boot = [python_for(self.project), output / self.project.entry]
        run = train(self.project, output, "npu", self.work / "job-run", boot, cache, **variables)
        failure = self.failure(run, "npu")
        if not failure and self.saves and not checkpoints_in(cache / "output"):
            failure = "no checkpoint reached the output folder"
        return self.outcome(failure, self.lines_of(report["jobs"][0]))

    def entry(self) -> list[str]:
        return ["--entry", self.project.entry]

    @staticmethod
    def lines_of(conversion: dict[str, Any]) -> list[str]:
        return [f"{Path(step['path']).name}:{step['line']}" for step in conversion["manual_steps"]]

    @staticmethod
    def failure(run: Training, device: str) -> str | None:
        if run.error:
            return f"`{run.error}`"
        return (
            None if run.loss_devices == {device} else f"it does not train on the {device.upper()}"
        )

    @staticmethod
    def outcome(failure: str | None, steps: list[str]) -> str:
        return f"fail: {failure}. Steps: {', '.join(steps) or 'none'}" if failure else "trains"
