"""Help, completion in real shells, and the progress bar on a terminal."""

import fcntl
import os
import re
import shlex
import signal
import subprocess
import time

import pexpect
import pytest


@pytest.fixture
def environment(build_dir, tmp_path):
    path = f"{build_dir.resolve()}{os.pathsep}{os.environ['PATH']}"
    return {"PATH": path, "HOME": str(tmp_path), "LANG": "C.UTF-8", "TERM": "xterm"}


def test_version(att_migrate):
    assert re.fullmatch(r"att-migrate \d+\.\d+\.\d+\n", att_migrate("--version").stdout)


def test_every_command_has_examples_whose_flags_exist(att_migrate, commands):
    for command in commands:
        examples = att_migrate(*command, "--help", status=[0]).stdout.partition("Examples:")[2]
        calls = re.findall(r"att-migrate ([^|<>)\n]*)", examples)
        assert examples.strip(), command
        for words in map(shlex.split, calls):
            named = max((c for c in commands if tuple(words[: len(c)]) == c), key=len)
            known = re.findall(r"(?<![\w-])-[\w-]+", att_migrate(*named, "--help").stdout)
            assert {word for word in words if re.match(r"-.", word)} <= set(known)


def test_a_mistyped_flag_or_command_gets_a_suggestion(att_migrate):
    assert "`--torch-version`" in att_migrate("analyze", "--torch-verison", status=[2]).stderr
    assert "`rewrite`" in att_migrate("rewirte", status=[2]).stderr


COMPLETIONS = [
    ("rew", "rewrite"),
    ("analyze --torch-v", "analyze --torch-version"),
    ("analyze --format sa", "analyze --format sarif"),
    ("analyze --format=sa", "analyze --format=sarif"),
    ("analyze --ignore perf,nccl-ba", "analyze --ignore perf,nccl-backend"),
    ("analyze --select torch-setti", "analyze --select torch-settings"),
    ("explain nccl-ba", "explain nccl-backend"),
    ("rules te", "rules test"),
    ("analyze --chip a3 tra", "analyze --chip a3 train.py"),
]


@pytest.mark.parametrize(
    ("shell", "options", "setup"),
    [("bash", ["--norc"], "PS1="), ("zsh", ["-f"], "autoload -U compinit; compinit -u")],
)
def test_tab_completes(write, oracle_program, environment, tmp_path, shell, options, setup):
    write({"train.py": ""})
    terminal = pexpect.spawn(
        oracle_program(shell), options, cwd=tmp_path, env=environment, encoding="utf-8", timeout=120
    )
    terminal.sendline(f'{setup}; eval "$(att-migrate completions {shell})"; echo "[$((0))]"')
    terminal.expect_exact("[0]")
    terminal.sendline('show() { shift; echo "<$((1))|$*>"; }; bindkey -e; echo "[$((1))]"')
    terminal.expect_exact("[1]")
    for typed, completed in COMPLETIONS:
        go_to_start = "\x01"
        terminal.sendline(f"att-migrate {typed}\t{go_to_start}show ")
        terminal.expect(r"<1\|(.*?)>")
        assert terminal.match[1] == completed
    terminal.close()


def test_fish_completes(write, oracle_program, environment, tmp_path):
    write({"train.py": ""})
    for typed, completed in COMPLETIONS:
        script = f"att-migrate completions fish | source; complete -C 'att-migrate {typed}'"
        offered = subprocess.check_output(
            [oracle_program("fish"), "-c", script], cwd=tmp_path, env=environment, text=True
        )
        assert [line.split("\t")[0] for line in offered.splitlines()] == [completed.split()[-1]]


def test_the_progress_bar_is_wiped_and_stays_out_of_reports(write, att_migrate):
    write({f"m{number}.py": "x.cuda()\n" for number in range(5)})
    plain = att_migrate("analyze")
    drawn = att_migrate("analyze", "--progress", "always")
    assert plain.stderr == ""
    assert drawn.stdout == plain.stdout
    *frames, wiped = drawn.stderr.strip("\n").split("\n")
    assert re.match(r"Reading +\[#* *\] \d/5 files", frames[0])
    assert wiped == " " * max(map(len, frames))


def test_the_progress_bar_appears_by_itself_on_a_long_run(write, environment, tmp_path):
    write({"slow.py": "x.cuda()\n"})
    handler = signal.signal(signal.SIGIO, signal.SIG_IGN)
    # A lease keeps the program waiting for the file, however fast the machine is.
    with (tmp_path / "slow.py").open() as leased:
        fcntl.fcntl(leased, fcntl.F_SETLEASE, fcntl.F_WRLCK)
        program = pexpect.spawn("att-migrate analyze", cwd=tmp_path, env=environment)
        while program.isalive() and fcntl.fcntl(leased, fcntl.F_GETLEASE) == fcntl.F_WRLCK:
            time.sleep(0.01)
        time.sleep(0.6)
    signal.signal(signal.SIGIO, handler)
    program.expect(r"Reading +\[#+\] 1/1 files")
    program.expect("slow.py")
