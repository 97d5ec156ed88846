"""Each shell command in the README and the manual, as it is written there."""

import os
import re
import subprocess
import sys

import pytest
from cli.test_manual import PAGES, ROOT

TRAIN = """\
import argparse
import torch

parser = argparse.ArgumentParser()
parser.add_argument("--epochs", type=int, default=1)
args = parser.parse_args()
device = "cuda" if torch.cuda.is_available() else "cpu"
torch.manual_seed(0)
model = torch.nn.Linear(4, 1).to(device)
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
loader = torch.utils.data.DataLoader(torch.randn(8, 4), batch_size=4)
for epoch in range(args.epochs):
    for x in loader:
        loss = model(x.to(device)).square().mean()
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
torch.save(model.state_dict(), "old.pth")
"""
LOG = "".join(f"step {step} loss {1 / step}\n" for step in range(1, 9))
FILES = {
    **dict.fromkeys(["train.py", "project/train.py", "my_project/train.py"], TRAIN),
    **dict.fromkeys(["gpu.log", "npu.log"], LOG),
    "train.log": "AssertionError: Torch not compiled with CUDA enabled\n",
    "venv/lib/python3.11/site-packages/kornia/__init__.py": "import cupy\n",
}
# What a page takes for granted, as a command.
BEFORE = {
    "first-aid.md": "mkdir -p envs/train/bin && ln -s $PYTHON envs/train/bin/python",
    "openi.md": "echo 'open(\"data/birds.txt\")' >> my_project/train.py",
    "openi.zh.md": "echo 'open(\"data/birds.txt\")' >> my_project/train.py",
    "stand-in.md": "cp -r project original && att-migrate rewrite original -o out",
    "to-mindspore.md": "cd my_project && python train.py",
}
# The start of a command that needs more than a folder of files, and what runs it.
ELSEWHERE = {
    "pip install .": "tests/install",
    "pip install '.[tensorboard]'": "tests/install",
    "pip install --user att_migrate-": "scripts/release",
    "scripts/release": "scripts/release",
    "scripts/demo": ".ci/run",
    "scripts/test-on-npu": "tests/executed/test_on_npu.py",
    "scripts/test": ".ci/run",
    "scripts/lint": ".ci/run",
    "NNODES=2": "tests/distributed",
    "tensorboard --logdir": "tests/verify",
    "$PYTHON -m pytest": "scripts/test",
    "build/oracles/torch/bin/python -m pytest": "scripts/test",
}
# These pages show how to repeat a benchmark, or have a test of their own.
OTHER_PAGES = {"architecture.md", "editors.md", "field-trial.md", "public-programs.md", "speed.md"}
RUNS_A_BENCHMARK = re.compile(r"cd bench$|\.\./build/")


def commands(page):
    blocks = re.findall(r"```sh\n(.*?)```", page.read_text("utf-8"), re.S)
    lines = [line for block in blocks for line in block.splitlines() if line]
    return [
        x for x in lines if not x.startswith(tuple(ELSEWHERE)) and not RUNS_A_BENCHMARK.match(x)
    ]


@pytest.mark.parametrize(
    "page", [x for x in PAGES if commands(x) and x.name not in OTHER_PAGES], ids=lambda x: x.name
)
def test_the_commands_of(page, write, build_dir, tmp_path):
    write(FILES)
    (tmp_path / "tests").symlink_to(ROOT / "tests")
    folders = [build_dir.resolve(), ROOT / "compat", os.path.dirname(sys.executable), os.defpath]
    environment = {
        "PATH": os.pathsep.join(map(str, folders)),
        "PYTHON": sys.executable,
        "PYTHONPATH": str(ROOT / "tests" / "standin"),
        "NPROC_PER_NODE": "2",
        "HOME": str(tmp_path),
        "GLOO_SOCKET_IFNAME": "lo",
    }

    def run(command, status=(0,)):
        result = subprocess.run(
            ["bash", "-c", command], cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert result.returncode in status, f"{command}\n{result.stdout}{result.stderr}"

    run(BEFORE.get(page.name, "true"))
    for command in commands(page):
        # 1 is for findings, a diff, or a host with no NPU.
        finds = re.match(r"att-migrate (analyze|doctor|rewrite .*--diff)", command)
        run(command, (0, 1) if finds else (0,))
