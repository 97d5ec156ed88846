"""Users' packs, `explain`, `rules list` and `rules test`, and the pages made from the packs."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PACK = """\
rules:
  - id: slow-norm
    severity: warning
    message: "`{name}` is slow."
    match: {call: lab.norm}
    fix: {rename: lab.fast_norm}
"""


def test_a_pack_finds_and_fixes(write, places, att_migrate):
    write({"packs/lab.yaml": PACK, "a.py": "import lab as l\nl.norm(1)\nnorm(2)\n"})
    assert places("a.py", "--rules", "packs") == ["a.py:2 slow-norm"]
    assert "+l.fast_norm(1)" in att_migrate("rewrite", "a.py", "--diff", "--rules", "packs").stdout


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        (
            "severity",
            "severty",
            "lab.yaml:3: unknown key `severty`; the nearest valid key is `severity`",
        ),
        (
            "warning",
            "warn",
            "lab.yaml:3: unknown value `warn`; the nearest valid value is `warning`",
        ),
        ("{name}", "{nmae}", "lab.yaml:4: unknown placeholder"),
        ("call:", "cal:", "lab.yaml:5: unknown key `cal`; the nearest valid key is `call`"),
        (
            "lab.fast_norm",
            "torch.npu.CUDAGraph",
            "lab.yaml:6: torch_npu has no `torch.npu.CUDAGraph`",
        ),
        ("slow-norm", "cuda-api", "lab.yaml:2: the rule `cuda-api` is already defined"),
        ("rules:", "format: 2\nrules:", "lab.yaml:1: this pack needs a newer att-migrate"),
        ("{call: lab.norm}", "{call: [", "invalid YAML"),
        ("{call: lab.norm}", "[]", "lab.yaml:5: `match` has no pattern"),
        (
            "norm}",
            "norm, where: {mode: {matches: '(a'}}}",
            "lab.yaml:5: invalid regular expression",
        ),
        ("rename: lab.fast_norm", "replace: abs($itt)", "lab.yaml:6: unknown variable `$itt`"),
        ("warning", "warning\n    severity: error", "the key `severity` is given twice"),
    ],
)
def test_mistakes_in_a_pack_are_refused(write, att_migrate, right, wrong, message):
    write({"lab.yaml": PACK.replace(right, wrong)})
    assert message in att_migrate("analyze", "--rules", "lab.yaml", status=[2]).stderr


def test_a_fix_that_never_ends_changes_nothing(write, att_migrate, tmp_path):
    source = "import lab\nlab.norm(1)\n"
    write({"lab.yaml": PACK.replace("rename: lab.fast_norm", "replace: abs($it)"), "a.py": source})
    assert (
        "keeps matching"
        in att_migrate("rewrite", "a.py", "--in-place", "--rules", "lab.yaml", status=[1]).stdout
    )
    assert (tmp_path / "a.py").read_text() == source


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (
            {"t/slow-norm.py": "import lab\nlab.norm(1)\n"},
            "slow-norm.py:2: error unexpected finding",
        ),
        (
            {"t/slow-norm.py": "norm(1)  # expect: slow-norm\n"},
            "slow-norm.py:1: error missing finding",
        ),
        (
            {"t/slow-norm.py": "import lab\nlab.norm(1)  # expect: slow-norm\n"},
            "the rewrite differs",
        ),
        ({}, "no fixture expects this rule"),
    ],
)
def test_rules_test_can_fail(write, att_migrate, files, message):
    write({"t/lab.yaml": PACK, **files})
    assert message in att_migrate("rules", "test", "t", status=[1]).stdout


def test_the_example_in_the_manual_works(write, att_migrate):
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    files = dict(re.findall(r"`(my-rules/[^`]+)`[^`]*:\n\n```\w+\n(.*?)```", page, re.S))
    assert len(files) == 3
    write(files)
    assert "1 passed, 0 failed" in att_migrate("rules", "test", "my-rules", status=[0]).stdout


def test_explain(att_migrate):
    assert "is_hccl_available" in att_migrate("explain", "nccl-backend", status=[0]).stdout
    assert "torch.npu.NPUGraph" in att_migrate("explain", "torch.cuda.CUDAGraph", status=[0]).stdout
    assert "2.7.1" in att_migrate("explain", "F.relu", status=[0]).stdout
    assert "runs on the CPU" in att_migrate("explain", "linalg.inv", status=[0]).stdout
    assert "`paddle-cpu-fallback`" in att_migrate("explain", "paddle.erf", status=[0]).stdout
    assert "`nccl-backend`" in att_migrate("explain", "nccl-backnd", status=[2]).stderr


@pytest.mark.parametrize(("language", "page"), [("en", "rules.md"), ("zh", "rules.zh.md")])
def test_the_rule_reference_is_current(att_migrate, language, page):
    generated = att_migrate("rules", "list", "--format", "markdown", "--lang", language).stdout
    assert generated == (ROOT / "docs" / page).read_text(encoding="utf-8"), (
        "run scripts/update-docs"
    )
