"""Runs a training script as an OpenI or ModelArts job. Written by att-migrate; yours to edit.

`run()` stages the inputs, runs the script and uploads its results. `dataset()`, `weights()` and
`output()` turn a laptop's path into the job's. Off the platform the script runs as it did.

OPENI_JOB_ROOT takes the place of /cache. OPENI_JOB_TIMEOUT is how many seconds a process waits
for the one that copies (default 7200). Needs Python 3.7 and nothing else.
"""

import atexit
import contextlib
import gc
import hashlib
import importlib
import importlib.util
import io
import json
import os
import re
import shutil
import signal
import stat
import subprocess
import sys
import tarfile
import time
import zipfile
from types import SimpleNamespace
from typing import Any, Callable, Dict, Iterable, Iterator, List, Optional, Sequence, Tuple, TypeVar

T = TypeVar("T")
Paths = Dict[str, str]

_STATE = "OPENI_JOB_STATE"  # In the environment, so that workers find the same folders.
_ARCHIVE = re.compile(r"\.(zip|tar\.gz|tgz|tar)$", re.IGNORECASE)
_NOT_RESULTS = re.compile(r"\.|__pycache__$|kernel_meta|rank_\d+$")  # Folders of tools.
_MOST_STRAY_FILES = 1000
_TAKES_PATH = re.compile(r"-.*(data|dir|file|folder|list|path|root)", re.IGNORECASE)
_APPENDED = re.compile(
    r"--((multi_data|data|pretrain|ckpt|train|model|result|code)_url|grampus_\w+"
    r"|boot_file|code_name|device_target|init_method|task_index)(=(.*))?",
    re.DOTALL,
)


class JobError(RuntimeError):
    """The job cannot go on."""


class NotOnPlatform(ImportError, ValueError):
    """Is caught wherever a missing moxing or c2net, or c2net's refusal, would have been."""


def _say(english: str, chinese: str) -> None:
    print("openi_job: " + english + "\nopeni_job: " + chinese, file=sys.stderr, flush=True)


def _error(english: str, chinese: str, *values: object) -> JobError:
    return JobError(english.format(*values) + "\n" + chinese.format(*values))


# Paths


def _job() -> Optional[SimpleNamespace]:
    return SimpleNamespace(**json.loads(os.environ[_STATE])) if _STATE in os.environ else None


def _is_address(path: str) -> bool:
    return path.startswith(("s3://", "obs://"))


def _within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip("/") + "/")


def _absolute(path: str, home: str) -> str:
    return os.path.normpath(os.path.join(home, os.path.expanduser(path.replace("\\", "/"))))


def _in_cache(path: str) -> str:
    if not _within(path, "/cache"):
        return path
    job = _job()
    usual = "/cache" if os.access("/cache", os.W_OK) else "cache"
    root: str = job.root if job else os.environ.get("OPENI_JOB_ROOT", usual)
    os.makedirs(root, exist_ok=True)
    return path if _within(path, root) else root + path[len("/cache") :]


def _moved(path: Any, move: Callable[[str, SimpleNamespace], Optional[str]]) -> Any:
    """Keeps the type of the path and its final slash."""
    if isinstance(path, (list, tuple)):
        return type(path)(_moved(item, move) for item in path)
    text = os.fspath(path) if isinstance(path, os.PathLike) else path
    if not isinstance(text, str) or not text or "://" in text or text == os.devnull:
        return path
    job = _job()
    moved = (move(_absolute(text, job.home), job) if job else None) or _in_cache(text)
    if moved == text:
        return path
    return type(path)(os.path.join(moved, "") if text.endswith(("/", "\\")) else moved)


def _input(path: str, job: SimpleNamespace, known: Paths, staging: str) -> Optional[str]:
    if any(place and _within(path, place) for place in known.values()):
        return path
    for local in sorted(known, key=len, reverse=True):
        if _within(path, local) and known[local]:
            return known[local] + path[len(local) :]
    return None if os.path.exists(path) else _selected(path, job, staging)


def _selected(path: str, job: SimpleNamespace, staging: str) -> Optional[str]:
    """A run parameter may name what was selected, as in `--resume last.pt`."""
    parts = [part for part in os.path.relpath(path, job.home).split("/") if part != ".."]
    for start in range(len(parts)):
        for folder in ("", *_listed(staging)):
            named = os.path.join(staging, folder, *parts[start:])
            # The bare name of a file says too little about which input is meant.
            is_vague = folder and 0 < start == len(parts) - 1 and os.path.isfile(named)
            if os.path.exists(named) and not is_vague:
                return named
    return None


def _output(path: str, job: SimpleNamespace) -> str:
    for folder in (job.output, "/cache/output", job.home, job.project):
        if _within(path, folder):
            moved = str(job.output + re.sub(r"^/\w:", "", path[len(folder) :]))
            # The script may write into a folder that came with its code or its data.
            parent = os.path.dirname(path)
            if os.path.isdir(_input(parent, job, job.datasets, job.data) or parent):
                os.makedirs(os.path.dirname(moved), exist_ok=True)
            return moved
    outside = os.path.join(job.output, path.lstrip("/"))
    os.makedirs(os.path.dirname(outside), exist_ok=True)
    return outside


def dataset(path: Any) -> Any:
    """Where the job has the data that a laptop has at `path`."""
    return _moved(path, lambda local, job: _input(local, job, job.datasets, job.data))


def weights(path: Any) -> Any:
    """Where the job has the pretrained weights that a laptop has at `path`."""
    return _moved(path, lambda local, job: _input(local, job, job.weights, job.pretrain))


def output(path: Any) -> Any:
    """The same place within the folder that is uploaded."""
    return _moved(path, _output)


def scratch(path: Any) -> Any:
    """A path in /cache, which a laptop has in ./cache."""
    return _moved(path, lambda local, job: None)


def redirect(options: T, **moves: Callable[[Any], Any]) -> T:
    """Passes parsed options through `dataset`, `weights` or `output`."""
    namespace = options[0] if isinstance(options, tuple) else options
    for name, move in moves.items():
        if hasattr(namespace, name):
            setattr(namespace, name, move(getattr(namespace, name)))
    return options


def tolerant(parser: Any) -> Any:
    """In a job or a notebook's kernel, an unknown argument is reported and ignored."""

    def parse_args(*arguments: Any, **keywords: Any) -> Any:
        options, unknown = parser.parse_known_args(*arguments, **keywords)
        names = " ".join(word.split("=")[0] for word in unknown if word.startswith("-"))
        if unknown:
            _say("ignored arguments: " + names, "已忽略的参数：" + names)
        return options

    is_tolerant = (_job() or "ipykernel" in sys.modules) and hasattr(parser, "parse_known_args")
    return SimpleNamespace(parse_args=parse_args) if is_tolerant else parser


# Copying


def _moxing() -> Any:
    try:
        return importlib.import_module("moxing")
    except ImportError:
        raise _error(
            "moxing is missing, so the store cannot be reached; choose an image that has it",
            "缺少 moxing，无法访问对象存储；请选用自带 moxing 的镜像",
        ) from None


def _copy_here(source: str, target: str, links: bool = False) -> None:
    if os.path.isdir(source):
        os.makedirs(target, exist_ok=True)
        for name in os.listdir(source):
            _copy_here(os.path.join(source, name), os.path.join(target, name), links)
        return
    os.makedirs(os.path.dirname(target) or ".", exist_ok=True)
    if os.path.exists(target) and _stamp(source) == _stamp(target):
        return
    if links and not os.path.lexists(target):
        try:
            os.link(os.path.realpath(source), target)
        except OSError:  # Another disk.
            os.symlink(os.path.realpath(source), target)
        return
    shutil.copy2(source, target)


def _stamp(file: str) -> Tuple[int, int]:
    status = os.stat(file)
    return status.st_size, status.st_mtime_ns


def _copy(source: Any, target: Any, is_folder: bool) -> None:
    source, target = _in_cache(os.fspath(source)), _in_cache(os.fspath(target))
    job = _job()
    try:
        if _is_address(source) or _is_address(target):
            (_moxing().file.copy_parallel if is_folder else _moxing().file.copy)(source, target)
            return
        paths = os.path.realpath(source), os.path.realpath(target)
        if job and _within(paths[0], paths[1]) and _within(paths[0], os.path.realpath(job.output)):
            return  # It is in the output folder already.
        if not _within(paths[1], paths[0]):
            # A staged dataset is linked, so that it needs no second copy.
            _copy_here(source, target, job is not None and _within(source, job.data))
    except Exception as cause:
        raise _error(
            "could not copy {} to {}: {}", "无法把 {} 复制到 {}：{}", source, target, cause
        ) from cause


def _unpack(archive: str, folder: str) -> None:
    def check(name: str, is_plain: bool = True) -> None:
        place = os.path.realpath(os.path.join(folder, name.replace("\\", "/")))
        if not is_plain or not _within(place, os.path.realpath(folder)):
            raise ValueError(name + " would lie outside its folder (会被解压到目录之外)")

    os.makedirs(folder)
    if archive.lower().endswith(".zip"):
        with zipfile.ZipFile(archive) as zipped:
            for name in zipped.namelist():
                check(name)
            zipped.extractall(folder)
        return
    with tarfile.open(archive) as tarred:
        for member in tarred:  # One by one, since an earlier link may lead a later name astray.
            check(member.name, not member.isdev())
            if member.issym() or member.islnk():
                start = os.path.dirname(member.name) if member.issym() else ""
                check(os.path.join(start, member.linkname))
            tarred.extract(member, folder, set_attrs=False)


def _selection(text: Optional[str], kind: str) -> Paths:
    """The address of each name in one of the platform's JSON lists."""
    try:
        chosen = {
            one[kind + "_name"]: one[kind + "_url"] for one in json.loads(text or "[]") if one
        }
        if any(name in ("", ".", "..") or "/" in name for name in chosen):
            raise ValueError
        return chosen
    except (ValueError, KeyError, TypeError):
        raise _error(
            "expected a JSON list of {0}_name and {0}_url, not {1!r}",
            "应为由 {0}_name 和 {0}_url 组成的 JSON 列表，实际却是 {1!r}",
            kind,
            text,
        ) from None


def _fetch(name: str, url: str, folder: str, keeps_archive: bool = True) -> None:
    """The input appears under its name, less an archive's extension, only once it is whole."""
    target = os.path.join(folder, _ARCHIVE.sub("", name))
    if os.path.exists(target):
        return
    draft = os.path.join(folder, ".partial-" + str(os.getpid()))
    copy = os.path.join(draft, name)
    os.makedirs(draft, exist_ok=True)
    try:
        if not _is_address(url) and os.path.exists(url):
            os.symlink(os.path.abspath(url), copy)
        else:
            is_folder = url.endswith("/") or (_is_address(url) and _moxing().file.is_directory(url))
            _copy(url, copy, is_folder)
        if _ARCHIVE.search(name) and os.path.isfile(copy):
            archive, copy = copy, os.path.join(draft, "unpacked")
            try:
                _unpack(archive, copy)
            except Exception as cause:
                raise _error("could not unpack {}: {}", "无法解压 {}：{}", name, cause) from cause
            if keeps_archive and not os.path.lexists(os.path.join(folder, name)):
                os.rename(archive, os.path.join(folder, name))
        _require(copy, url)
        os.rename(copy, target)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _require(path: str, url: str) -> None:
    if not os.path.isfile(path) and not (os.path.isdir(path) and os.listdir(path)):
        raise _error("nothing arrived from {}", "没有从 {} 得到任何内容", url)


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


@contextlib.contextmanager
def _turn(work: str, name: str) -> Iterator[Dict[str, Any]]:
    """One process of the node at a time. Each finds the notes that the last one left."""
    import fcntl

    limit = float(os.environ.get("OPENI_JOB_TIMEOUT", 7200))
    deadline = time.monotonic() + limit
    os.makedirs(work, exist_ok=True)
    with open(os.path.join(work, name), "a+") as file:
        while True:
            try:
                fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            except (BlockingIOError, PermissionError):
                if time.monotonic() > deadline:
                    raise _error(
                        "waited {:g} s for the process that copies; raise OPENI_JOB_TIMEOUT",
                        "等待负责复制的进程已达 {:g} 秒；请调大 OPENI_JOB_TIMEOUT",
                        limit,
                    ) from None
                time.sleep(0.1)
        file.seek(0)
        notes = json.loads(file.read() or "{}")
        try:
            yield notes
        finally:
            file.truncate(0)
            file.write(json.dumps(notes))


def _once_on_node(job: SimpleNamespace, key: object, stage: Callable[[], None]) -> None:
    """The first process to arrive copies, however many cards the node has. All share its fate."""
    rank = os.environ.get("RANK_ID") or os.environ.get("RANK") or str(os.getpid())
    with _turn(job.work, "staging-" + _digest(key)) as notes:
        # A rank that has been here before is in a new run, as in a notebook.
        if not notes or rank in notes["ranks"] or _number("RANK_SIZE", "WORLD_SIZE") < 2:
            notes.update(ranks=[], failure="the copy was interrupted\n复制被中断")
            try:
                stage()
                notes["failure"] = ""
            except Exception as cause:
                notes["failure"] = str(cause)
        notes["ranks"].append(rank)
    if notes["failure"]:
        raise JobError(notes["failure"])


def _through_sdk(function: str, addresses: Iterable[str], **variables: str) -> bool:
    """False without c2net. The SDK only prints that a copy failed, so its words are read."""
    try:
        call = getattr(importlib.import_module("c2net.context"), function)
    except ImportError:
        return False
    before = {name: os.environ.get(name) for name in variables}
    os.environ.update(variables)
    printed = io.StringIO()
    try:
        with contextlib.redirect_stdout(printed):
            call()
    finally:
        for name, value in before.items():
            os.environ.pop(name) if value is None else os.environ.update({name: value})
    for line in printed.getvalue().splitlines():
        if line.startswith("\u274c") and any(address in line for address in addresses):
            raise _error("could not copy: {}", "复制失败：{}", line[2:])
        if line.startswith("\u274c"):
            _say("c2net reports: " + line[2:], "c2net 报告：" + line[2:])
    return True


def _stage_with_sdk(job: SimpleNamespace, data: Paths, models: Paths) -> None:
    """c2net copies the folders. Archives are kept from it, since it does not check their names."""
    variables = {"DATASET_NEED_UNZIP": "false", "PRETRAIN_MODEL_NEED_UNZIP": "false"}
    variables["LOCAL_DATASET_PATH"] = job.data
    given = {}
    for variable, kind, chosen, folder in (
        ("DATASET_URL", "dataset", data, job.data),
        ("PRETRAIN_MODEL_URL", "model", models, job.pretrain),
    ):
        records = []
        for name, url in chosen.items():
            place = os.path.join(folder, name)
            if url.endswith("/") and not _ARCHIVE.search(name) and not os.path.exists(place):
                _moxing()
                records.append({kind + "_name": name, kind + "_url": url})
                given[url] = place
        variables[variable] = json.dumps(records)
    try:
        _through_sdk("prepare", given, **variables)
    except JobError:
        for place in given.values():  # Half a copy must not pass for a whole one next time.
            shutil.rmtree(place, ignore_errors=True)
        raise


def _stage(job: SimpleNamespace, data: Paths, models: Paths) -> None:
    for folder in (job.data, job.pretrain, job.output):
        os.makedirs(folder, exist_ok=True)
    if job.platform == "openi":
        _stage_with_sdk(job, data, models)
    for chosen, folder in ((data, job.data), (models, job.pretrain)):
        for name, url in chosen.items():
            _fetch(name, url, folder, job.keeps_archives)
            _require(os.path.join(folder, _ARCHIVE.sub("", name)), url)


# Matching what was selected to what the script reads


def _listed(folder: str) -> List[str]:
    names = os.listdir(folder) if os.path.isdir(folder) else []
    return sorted(name for name in names if not name.startswith((".", "__MACOSX")))


def _files(folder: str) -> List[str]:
    return sorted(os.path.join(at, name) for at, _, names in os.walk(folder) for name in names)


def _only_folder(folder: str) -> str:
    inner = _listed(folder)
    return inner[0] if len(inner) == 1 and os.path.isdir(os.path.join(folder, inner[0])) else ""


def _find_folder(selected: str, local: str, part: str, is_alone: bool) -> str:
    """A zip may hold the folder itself, only its contents, or a folder further up."""
    if os.path.isfile(selected):
        return os.path.dirname(selected)
    own = {os.path.basename(selected), *local.split("/")} - set(part.split("/"))
    while _only_folder(selected) in own - {""}:
        own.remove(_only_folder(selected))
        selected = os.path.join(selected, _only_folder(selected))
    names, reached = local.split("/"), os.path.basename(selected)
    has_files = any(os.path.isfile(os.path.join(selected, name)) for name in _listed(selected))
    for start in range(1, len(names)) if not part and reached != names[-1] else ():
        inner = os.path.join(selected, *names[start:])
        if os.path.isdir(inner) and (reached == names[start - 1] or not has_files):
            return inner
    if not part or os.path.isdir(os.path.join(selected, part)):
        return os.path.normpath(os.path.join(selected, part))
    return selected if is_alone else ""


def _find_file(selected: str, local: str, is_alone: bool) -> str:
    """By its name. The only file that is wanted may have another."""
    files = [selected] if os.path.isfile(selected) else _files(selected)
    stems = sorted({os.path.splitext(file)[0] for file in files})  # Paddle adds the extension.
    name, extension = os.path.basename(local), os.path.splitext(local)[1]
    choices = [
        [file for file in paths if os.path.basename(file) == name] for paths in (files, stems)
    ]
    if is_alone:
        choices += [[file for file in files if extension and file.endswith(extension)], files]
    return next((choice[0] for choice in choices if len(choice) == 1), "")


def _choose(names: Sequence[str], needed: Sequence[str], folder: str) -> Paths:
    """For each name that the script has, the one that was selected."""
    there = [name for name in _listed(folder) if not _ARCHIVE.search(name)]
    chosen = {}
    for name in names:
        fitting = [one for one in there if one == name]
        fitting = fitting or [one for one in there if one.lower() == name.lower()]
        fitting = fitting or [
            one for one in there if os.path.isfile(os.path.join(folder, one, name))
        ]
        if len(fitting) == 1:
            chosen[name] = fitting[0]
    open_names = set(needed) - set(chosen) or set(names) - set(chosen)
    spare = set(there) - set(chosen.values())
    if len(open_names) == len(spare) == 1:
        chosen[open_names.pop()] = spare.pop()
    return chosen


def _match(job: SimpleNamespace, wanted: Paths, folder: str, optional: Sequence[str]) -> Paths:
    """For each local path, its place in the job, or "" for an optional one that is missing."""
    names = {path: name.split("/")[0] for path, name in wanted.items()}
    needed = [name for path, name in names.items() if path not in optional]
    chosen = _choose(list(names.values()), needed, folder)
    places = {}
    for path, name in names.items():
        local, place = _absolute(path, job.home), ""
        if name in chosen:
            selected = os.path.join(folder, chosen[name])
            is_alone = list(names.values()).count(name) == 1
            if path.endswith("/"):
                place = _find_folder(selected, local, wanted[path][len(name) + 1 :], is_alone)
            else:
                # Any file of a dataset would be a wild guess at one that the script can do without.
                is_guess = folder == job.data and path in optional
                place = _find_file(selected, local, is_alone and not is_guess)
        places[local] = place
        if place:
            _say(path + " is " + place, path + " 对应 " + place)
            continue
        kind = ("dataset", "数据集") if folder == job.data else ("model", "模型")
        missing = _error(
            "the {0} `{2}` for {3} is missing; select it in the task form. Selected: {4}",
            "缺少 {3} 对应的{1} `{2}`；请在任务表单中选择它。已选择：{4}",
            *(*kind, wanted[path], path, ", ".join(_listed(folder)) or "-"),
        )
        if path not in optional and not os.path.exists(local):
            raise missing
        _say(*str(missing).split("\n", 1))
    return places


def _unfound_parameters(home: str, words: Sequence[str]) -> List[str]:
    """The values of run parameters that look like paths, and lead nowhere from `home`."""
    pieces = [piece for word in words for piece in word.split("=", 1)]
    return [
        value
        for flag, value in zip(["", *pieces], pieces)
        if ("/" in value or _TAKES_PATH.match(flag)) and not os.path.exists(_absolute(value, home))
    ]


def _working_folder(home: str, words: Sequence[str]) -> str:
    """A script in tools/ is run from above, as `--config configs/a.yaml` shows."""
    values = _unfound_parameters(home, words)
    for folder in (_absolute("..", home), _absolute("../..", home)):
        if any(os.path.isfile(_absolute(value, folder)) for value in values):
            return folder
    return home


def _named_by_parameters(job: SimpleNamespace, words: Sequence[str]) -> Paths:
    """The laptop's folders that run parameters such as `--data birds/train` find in a dataset."""
    found = {}
    for value in _unfound_parameters(job.home, words):
        local = _absolute(value, job.home)
        place = _selected(local, job, job.data)
        while place and not os.path.exists(os.path.dirname(local)):
            outer = os.path.dirname(local), os.path.dirname(place)
            if outer[1] == job.data:
                break
            local, place = outer
        if place and local not in found:
            found[local] = place
            _say(local + " is " + place, local + " 对应 " + place)
    return found


def _link(local: str, place: str) -> None:
    if os.path.islink(local) and not os.path.exists(local):
        with contextlib.suppress(OSError):
            os.remove(local)
    if os.path.isdir(place) and not os.path.lexists(local):
        with contextlib.suppress(OSError):  # Another rank was faster, or it is read-only.
            os.makedirs(os.path.dirname(local), exist_ok=True)
            os.symlink(place, local)


def _link_folders(job: SimpleNamespace, linked: Sequence[str]) -> None:
    """A list of samples may name them by the laptop's relative paths."""
    wanted = [_absolute(path, job.home) for path in linked]
    for local, place in job.datasets.items():
        if _within(local, job.home) or any(_within(local, folder) for folder in wanted):
            _link(local, place)
    # The script may reach a dataset by a path that nobody followed, under the name of its folder.
    for name in _listed(job.data):
        selected = os.path.join(job.data, name)
        if not any(_within(place, selected) for place in job.datasets.values() if place):
            inner = _only_folder(selected)
            _link(os.path.join(job.home, inner or name), os.path.join(selected, inner))
    for local in wanted:
        if local not in job.datasets:
            os.makedirs(_output(local, job), exist_ok=True)
            _link(local, _output(local, job))


# Several cards


def _number(*variables: str, default: int = 0) -> int:
    return next((int(os.environ[name]) for name in variables if os.environ.get(name)), default)


def _map_ranks(framework: str) -> None:
    """Gives the framework what its own launcher would have set."""
    size, rank = _number("RANK_SIZE"), _number("RANK_ID")
    launched = {"torch": "TORCHELASTIC_RUN_ID", "paddle": "PADDLE_MASTER", "mindspore": "MS_ROLE"}
    # A script for torchrun may need its process group on one card too.
    if size < (1 if framework == "torch" else 2) or launched[framework] in os.environ:
        return
    hosts = (os.environ.get("VC_WORKER_HOSTS") or os.environ.get("MASTER_ADDR") or "").split(",")
    cards = _number("MA_NUM_GPUS", default=size // len(hosts) if len(hosts) > 1 else min(size, 8))
    has_table = framework == "mindspore" and "RANK_TABLE_FILE" in os.environ
    if size > cards and not hosts[0] and not has_table:
        raise _error(
            "the job has several nodes; set MASTER_ADDR to the address of the first",
            "任务包含多个节点；请把 MASTER_ADDR 设为第一个节点的地址",
        )
    master, port = hosts[0] or "127.0.0.1", _number("MASTER_PORT", default=29500)
    card = _number("ASCEND_DEVICE_ID", "DEVICE_ID", default=rank % cards)
    values: Dict[str, object] = {"DEVICE_ID": card}
    if framework == "torch":
        values.update(RANK=rank, WORLD_SIZE=size, LOCAL_RANK=card, LOCAL_WORLD_SIZE=cards)
        values.update(MASTER_ADDR=master, MASTER_PORT=port)
    elif framework == "paddle":
        nodes = hosts if len(hosts) > 1 else [master] * size
        ends = [f"{nodes[one // cards]}:{port + 1 + one}" for one in range(size)]
        values.update(PADDLE_TRAINER_ID=rank, PADDLE_TRAINERS_NUM=size, PADDLE_RANK_IN_NODE=card)
        values.update(PADDLE_MASTER=f"{master}:{port}", PADDLE_CURRENT_ENDPOINT=ends[rank])
        values.update(PADDLE_TRAINER_ENDPOINTS=",".join(ends), FLAGS_selected_npus=card)
        if os.path.exists("/dev/davinci_manager"):
            values.update(PADDLE_DISTRI_BACKEND="xccl", PADDLE_XCCL_BACKEND="npu")
        elif os.path.exists("/dev/nvidiactl"):
            values.update(FLAGS_selected_gpus=card)
        else:
            values.update(PADDLE_DISTRI_BACKEND="gloo")
    else:
        values.update(MS_WORKER_NUM=size)
        if not has_table:
            values.update(MS_ROLE="MS_WORKER", MS_NODE_ID=rank)
            values.update(MS_SCHED_HOST=master, MS_SCHED_PORT=port)
    for name, value in values.items():
        os.environ.setdefault(name, str(value))
    if "MS_ROLE" in values and rank == 0:  # Without a rank table the workers meet at a scheduler.
        code = "from mindspore import communication; communication.init()"
        variables = {name: text for name, text in os.environ.items() if name != "MS_NODE_ID"}
        scheduler = subprocess.Popen(
            [sys.executable, "-c", code], env=dict(variables, MS_ROLE="MS_SCHED")
        )
        atexit.register(scheduler.terminate)


# The job


def _stray_files(job: SimpleNamespace) -> Iterator[str]:
    """What the job has written into its code folder, and so would lose."""
    kept = [job.output, job.data, job.pretrain, job.work, *job.also_upload]
    groups: Dict[str, List[str]] = {}
    for at, folders, names in os.walk(job.project):
        folders[:] = [
            name
            for name in folders
            if not _NOT_RESULTS.match(name) and os.path.join(at, name) not in kept
        ]
        for file in (os.path.join(at, name) for name in names):
            with contextlib.suppress(OSError):
                status = os.lstat(file)
                if stat.S_ISREG(status.st_mode) and status.st_mtime >= job.started:
                    start = job.home if _within(at, job.home) else job.project
                    top = os.path.relpath(at, start).split("/")[0]
                    groups.setdefault(top, []).append(file)
    for top, files in groups.items():
        if len(files) <= _MOST_STRAY_FILES:
            yield from files
            continue
        _say(
            f"{top} has {len(files)} new files, so it is taken for data and not uploaded",
            f"{top} 中有 {len(files)} 个新文件，因此被视为数据，不会上传",
        )


def _gather(job: SimpleNamespace) -> None:
    copies = [(file, _output(file, job)) for file in _stray_files(job)]
    for source, target in [*copies, *((folder, job.output) for folder in job.also_upload)]:
        try:
            if os.path.exists(source):
                _copy(source, target, is_folder=True)
        except JobError as failure:  # It must not hold up the rest.
            print("openi_job: " + str(failure), file=sys.stderr)


def _upload(job: SimpleNamespace) -> None:
    """Whichever process finds the node's results changed sends them."""
    with _turn(job.work, "upload") as notes:
        _gather(job)
        stamps = [job.url]
        for file in _files(job.output):
            with contextlib.suppress(FileNotFoundError):
                stamps.append((file, _stamp(file)))
        # Without an address the platform collects the folder by itself.
        if not job.url or len(stamps) == 1 or notes.get("sent") == _digest(stamps):
            return
        for pause in (1, 2, None):
            try:
                if _is_address(job.url):
                    _moxing()
                if job.platform != "openi" or not _through_sdk("upload_output", [job.url]):
                    _copy(job.output, job.url, is_folder=True)
                break
            except JobError:
                if pause is None:
                    raise
                time.sleep(pause)
        notes["sent"] = _digest(stamps)
    _say("results uploaded to " + job.url, "结果已上传到 " + job.url)


def _try_upload(job: Optional[SimpleNamespace]) -> bool:
    try:
        if job:
            _upload(job)
        return True
    except JobError as failure:
        print("openi_job: " + str(failure), file=sys.stderr)
        folder = job.output if job else ""
        _say("the results are still in " + folder, "结果仍保存在 " + folder)
        return False


def upload() -> None:
    """Sends the results so far. A failure is reported, and training goes on."""
    _try_upload(_job())


def uploading(epochs: Iterable[T]) -> Iterator[T]:
    """Uploads after each pass of a loop."""
    for epoch in epochs:
        yield epoch
        upload()


def _callback(framework: str, action: Callable[[], None]) -> Any:
    package = importlib.import_module(framework)
    base = package.callbacks.Callback if framework == "paddle" else package.train.callback.Callback
    # Paddle saves after the user's callbacks have ended the epoch. MindSpore renamed it in 1.8.
    names = ("on_train_epoch_end", "on_epoch_begin", "epoch_end")
    method = next(name for name in names if hasattr(base, name))
    return type("Upload", (base,), {method: lambda *arguments, **keywords: action()})()


def with_upload(callbacks: Any, framework: str) -> List[Any]:
    """A trainer's callbacks, and one that uploads after each epoch."""
    if not isinstance(callbacks, (list, tuple)):
        callbacks = [] if callbacks is None else [callbacks]
    return [*callbacks, _callback(framework, upload)]


def _split_arguments(words: List[str]) -> Tuple[Paths, List[str]]:
    appended, rest = {}, []
    while words:
        word, words = words[0], words[1:]
        match = _APPENDED.fullmatch(word)
        if not match:
            rest.append(word)
        elif match.group(3) or not words or words[0].startswith("--"):
            appended[match.group(1)] = match.group(4) or ""
        else:
            appended[match.group(1)], words = words[0], words[1:]
    return appended, rest


def _describe_sdk_job(job: SimpleNamespace) -> Tuple[Paths, Paths]:
    job.data, job.pretrain, job.output = (
        os.path.abspath(os.environ.get("LOCAL_" + name + "_PATH") or job.root + "/" + default)
        for name, default in (
            ("DATASET", "dataset"),
            ("PRETRAIN_MODEL", "pretrainmodel"),
            ("OUTPUT", "output"),
        )
    )
    job.root = os.path.abspath(os.environ.get("OPENI_JOB_ROOT") or os.path.dirname(job.output))
    if os.environ["DATA_DOWNLOAD_METHOD"] == "MOXING":
        job.url = os.environ.get("OUTPUT_URL", "")
        data = _selection(os.environ.get("DATASET_URL"), "dataset")
        return data, _selection(os.environ.get("PRETRAIN_MODEL_URL"), "model")
    job.is_mounted = True
    data, models = (
        {name: os.path.join(folder, name) for name in _listed(folder) if _ARCHIVE.search(name)}
        for folder in (job.data, job.pretrain)
    )
    return data, models


def _describe_argument_job(job: SimpleNamespace, given: Paths) -> Tuple[Paths, Paths]:
    job.data, job.pretrain, job.output = (job.root + n for n in ("/data", "/pretrain", "/output"))
    is_c2net = job.platform == "openi-c2net" or "grampus_code_file_name" in given
    urls = [given.get("train_url"), given.get("result_url")]
    urls.insert(0 if is_c2net else 2, given.get("model_url"))
    job.url = next(filter(None, urls), "")
    if not job.url and not is_c2net:
        raise _error(
            "the job has no --train_url, so its results would be lost; it was rewritten for {}",
            "任务没有 --train_url，结果将会丢失；该脚本是按 {} 改写的",
            job.platform,
        )
    job.platform = "arguments"
    data = _selection(given.get("multi_data_url"), "dataset")
    models = _selection(given.get("pretrain_url"), "model")
    for chosen, url in ((data, given.get("data_url")), (models, given.get("ckpt_url"))):
        if url and not chosen:
            chosen[os.path.basename(url.rstrip("/"))] = url
    return data, models


def _describe(
    platform: str, given: Paths, declared: Sequence[str]
) -> Optional[Tuple[SimpleNamespace, Paths, Paths]]:
    """The job's folders, datasets and models. None off the platform.

    A job that is started by another convention than `platform` follows that one, and loses nothing.
    """
    root = os.path.abspath(os.environ.get("OPENI_JOB_ROOT", "/cache"))
    job = SimpleNamespace(platform=platform, root=root, url="", is_mounted=False)
    has_arguments = (
        re.search(r'(s3|obs)://|"grampus_', json.dumps(given))
        or any(name.endswith("_url") and name not in declared for name in given)
        or (platform == "modelarts" and "MA_JOB_DIR" in os.environ)
    )
    if os.environ.get("DATA_DOWNLOAD_METHOD") and (platform == "openi" or not has_arguments):
        job.platform = "openi"
        data, models = _describe_sdk_job(job)
    elif has_arguments:
        data, models = _describe_argument_job(job, given)
    else:
        return None
    job.work = os.path.join(job.root, ".openi_job")
    if "data_url" in declared and not job.is_mounted:
        job.data = os.path.join(job.work, "data")  # The script fills the usual folder itself.
    return job, data, models


def _local_arguments(job: SimpleNamespace, given: Paths, data: Paths) -> Paths:
    """The platform's arguments, as a script that declares them gets them: with local folders."""
    values = dict(given, train_url=job.output, model_url=job.output, result_url=job.output)
    for option, kind, folder in (
        ("multi_data_url", "dataset", job.data),
        ("pretrain_url", "model", job.pretrain),
    ):
        names = [name for name in _listed(folder) if not _ARCHIVE.search(name)]
        names.sort(key=lambda name: name != _ARCHIVE.sub("", next(iter(data), "")))
        paths = [os.path.join(folder, name) for name in names]
        values[option] = json.dumps(
            [{kind + "_name": name, kind + "_url": path} for name, path in zip(names, paths)]
        )
        if paths and kind == "dataset":
            typed = given.get("data_url")  # A run parameter may give it as on the laptop.
            named = (
                typed and "://" not in typed and _selected(_absolute(typed, job.home), job, folder)
            )
            values["data_url"] = named if named and job.is_mounted else paths[0]
        elif paths:
            values["ckpt_url"] = _find_file(paths[0], "a.ckpt", is_alone=True) or paths[0]
    for name, value in given.items():
        if value.endswith("/") and os.path.isdir(values[name]):  # A script may add a name to it.
            values[name] = os.path.join(values[name], "")
    return values


def _flush_files() -> None:
    """Python would flush a file that was left open only after the upload."""
    for thing in gc.get_objects():
        if type(thing) in (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom):
            with contextlib.suppress(OSError, ValueError, RuntimeError):
                thing.flush()


def _run_script(job: SimpleNamespace, script: Dict[str, Any]) -> None:
    """Runs the script from its top inside a `try`: copying needs threads, which `atexit` lacks."""
    owner = os.getpid()

    def stop(number: int, frame: object) -> None:
        signal.signal(number, signal.SIG_DFL)
        if os.getpid() != owner:
            os.kill(os.getpid(), number)
        raise SystemExit(128 + number)

    before = signal.signal(signal.SIGTERM, stop)
    is_sent = True
    try:
        with open(script["__file__"], "rb") as file:
            code = compile(file.read(), script["__file__"], "exec", dont_inherit=True)
        exec(code, script)
    except Exception:
        _say("training failed; keeping what it wrote", "训练出错；将保留已写出的结果")
        raise
    finally:
        if os.getpid() == owner:
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
            _flush_files()
            is_sent = _try_upload(job)
            signal.signal(signal.SIGTERM, before)
            del os.environ[_STATE]
            if is_sent:  # For what a thread or an exit handler still writes.
                atexit.register(_try_upload, job)
        failure = sys.exc_info()[1]
        if not is_sent and (not failure or getattr(failure, "code", 1) in (0, None)):
            sys.exit(1)
    sys.exit(0)


def run(
    platform: str,
    *,
    datasets: Optional[Paths] = None,
    weights: Optional[Paths] = None,
    optional: Sequence[str] = (),
    needs_dataset: bool = False,
    keeps_archives: bool = False,
    options: Optional[Paths] = None,
    declared: Sequence[str] = (),
    linked: Sequence[str] = (),
    folders: Sequence[str] = (),
    also_upload: Sequence[str] = (),
    start_in: str = ".",
    project: str = ".",
    cards: str = "one",
) -> None:
    """Call it first. On the platform it runs the rest of the script, and does not return.

    datasets, weights: for each path on a laptop, its name on the platform. A folder ends in "/".
    optional: those paths whose input need not be selected.
    needs_dataset: the script finds its data by itself, so any dataset must be selected.
    keeps_archives: the script opens an archive itself, so it stays beside its unpacked folder.
    options: arguments to add unless the task form has them.
    declared: the platform's arguments that the script parses itself. The rest are removed.
    linked: folders that the script uses under their own names. Each is a dataset, or gets results.
    folders: those that the script writes into without making them.
    also_upload: folders whose contents are results too.
    start_in, project: the working folder and the top of the code, from the script's own.
    cards: "torch", "paddle" or "mindspore" to set that framework's rank variables; "own" if the
        script reads RANK_ID itself; "one" to let only rank 0 run.
    """
    script = sys._getframe(1).f_globals
    if _job() or script.get("__name__") != "__main__":
        return
    given, rest = _split_arguments(sys.argv[1:])
    typed = {word.split("=")[0] for word in rest}
    options = options or {}
    replaced = [path + end for flag, path in options.items() if flag in typed for end in ("", "/")]
    try:
        described = _describe(platform, given, declared)
        if not described:
            return
        job, data, models = described
        if cards == "one" and _number("RANK_ID") > 0:
            _say(
                "this script runs as one process, on rank 0", "该脚本以单进程运行，由 0 号进程执行"
            )
            sys.exit(0)
        job.home, job.project, job.keeps_archives = os.getcwd(), os.getcwd(), keeps_archives
        if "__file__" in script:
            script["__file__"] = sys.argv[0] = os.path.realpath(script["__file__"])
            own = os.path.dirname(script["__file__"])
            job.home = _working_folder(_absolute(start_in, own), rest)
            top = min(job.home, _absolute(project, own), key=len)
            # If only a part of the project was pushed, what lies above it is the platform's.
            job.project = job.home if _within(job.output, top) else top
        _once_on_node(job, [data, models], lambda: _stage(job, data, models))
        if needs_dataset and not _listed(job.data):
            raise _error(
                "the dataset is missing; select it in the task form",
                "缺少数据集；请在任务表单中选择",
            )
        named = _named_by_parameters(job, rest)
        # Run parameters that name other data take the place of the script's own.
        unused = [*optional, *replaced, *(datasets if datasets and named else ())]
        job.datasets = {**_match(job, datasets or {}, job.data, unused), **named}
        job.weights = _match(job, weights or {}, job.pretrain, [*optional, *replaced])
        if cards not in ("one", "own"):
            _map_ranks(cards)
    except JobError as failure:
        sys.exit("openi_job: " + str(failure))
    _link_folders(job, [*linked, *named])
    job.started = time.time() - 0.02  # A file's clock is coarser.
    job.also_upload = [
        _absolute(
            job.root + folder[len("/cache") :] if _within(folder, "/cache") else folder, job.home
        )
        for folder in also_upload
    ]
    os.environ[_STATE] = json.dumps(vars(job))
    os.chdir(job.home)
    for folder in folders:
        os.makedirs(output(folder), exist_ok=True)
    if "__file__" not in script:  # A notebook's cell, whose last line should be `upload()`.
        atexit.register(_try_upload, job)
        return
    values = _local_arguments(job, given, data)
    added = ["--" + name + "=" + values[name] for name in declared if name in values]
    places = {**job.datasets, **job.weights}
    for flag, path in options.items():
        held = [found for at, found in places.items() if _within(at, _absolute(path, job.home))]
        if flag not in typed and (not held or any(held)):
            added.append(flag + "=" + path if flag.startswith("-") else path)
    sys.argv[1:] = added + rest
    _run_script(job, script)


# The names of OpenI's own examples and of c2net. A failed copy raises JobError.


def _transfer(source: Any, target: Any, is_folder: bool) -> None:
    if not source or not target:
        return
    job = _job()
    ends = [os.fspath(source), os.fspath(target)]
    if job and _within(os.path.abspath(ends[1]), job.output):
        with _turn(job.work, "upload"):
            _copy(source, target, is_folder)
        upload()
    elif job and not _is_address(ends[1]):
        _once_on_node(job, ends, lambda: _copy(source, target, is_folder))
    else:
        _copy(source, target, is_folder)


def obs_copy_file(src_url: Any, dst_url: Any, *unused: Any, **unused_keywords: Any) -> None:
    _transfer(src_url, dst_url, is_folder=False)


def obs_copy_folder(src_url: Any, dst_url: Any, *unused: Any, **unused_keywords: Any) -> None:
    _transfer(src_url, dst_url, is_folder=True)


def _selection_to_env(text: str, kind: str, folder: Any) -> None:
    job, target = _job(), _in_cache(os.fspath(folder))

    def fetch() -> None:
        os.makedirs(target, exist_ok=True)
        # Scripts give a path as the default, which on a laptop selects nothing.
        for name, url in _selection(text if job or "[" in (text or "") else "", kind).items():
            if job and not _is_address(url):
                _copy(url, os.path.join(target, name), is_folder=True)
                for file in _listed(os.path.dirname(url)):
                    if file != name and _ARCHIVE.sub("", file) == name:
                        _copy(url + file[len(name) :], os.path.join(target, file), is_folder=False)
                # The SDK gives a model as a folder, where the older clusters gave its files.
                for file in _listed(url) if kind == "model" else []:
                    if not os.path.lexists(os.path.join(target, file)):
                        os.symlink(os.path.join(url, file), os.path.join(target, file))
            else:
                _fetch(name, url, target)

    if job:
        _once_on_node(job, [text, target], fetch)
    else:
        fetch()
    if kind == "dataset":  # The other ranks of many scripts wait for it.
        open(_in_cache("/cache/download_input.txt"), "w").close()


def openi_multidataset_to_env(multi_data_url: str, data_dir: str) -> None:
    """Each dataset ends up in data_dir/<name>, whether it comes as a folder or an archive."""
    _selection_to_env(multi_data_url, "dataset", data_dir)


def pretrain_to_env(pretrain_url: str, pretrain_dir: str) -> None:
    _selection_to_env(pretrain_url, "model", pretrain_dir)


def env_to_openi(train_dir: str, train_url: str) -> None:
    if _job() or _number("ASCEND_DEVICE_ID", "DEVICE_ID", default=_number("RANK_ID") % 8) == 0:
        obs_copy_folder(train_dir, train_url)


def EnvToOpenIEpochEnd(train_dir: str, obs_train_url: str) -> Any:
    return _callback("mindspore", lambda: env_to_openi(train_dir, obs_train_url))


def require_platform(module: str = "") -> None:
    """Raises off the platform, unless that module is installed."""
    if not _job() and not (module and importlib.util.find_spec(module)):
        raise NotOnPlatform("this is not a job on the platform (当前不是平台上的任务)")


def prepare() -> SimpleNamespace:
    """The folders of c2net's context. A laptop has them in ./cache."""
    job = _job()
    folders = [_in_cache("/cache/" + name) for name in ("dataset", "pretrainmodel", "output")]
    data, pretrain, results = (job.data, job.pretrain, job.output) if job else folders
    os.makedirs(results, exist_ok=True)
    return SimpleNamespace(
        code_path=os.environ.get("LOCAL_CODE_PATH", os.path.dirname(os.getcwd())),
        dataset_path=data,
        pretrain_model_path=pretrain,
        output_path=results,
        tensorboard_path=os.environ.get("LOCAL_TENSORBOARD_PATH", results),
    )


class _Moxing:
    """moxing, imported only for what needs it, with copies that also work without it."""

    def __init__(self, part: str = "", **own: Any) -> None:
        vars(self).update(own, _part=part)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(getattr(_moxing(), self._part) if self._part else _moxing(), name)


def _here_or_there(name: str, here: Callable[[str], Any]) -> Callable[[str], Any]:
    return lambda url: (
        getattr(_moxing().file, name)(url) if _is_address(url) else here(scratch(url))
    )


c2net_multidataset_to_env = openi_multidataset_to_env
openi_dataset_to_Env = openi_dataset_to_env = obs_copy_folder
upload_output = upload
moxing = _Moxing(
    file=_Moxing(
        "file",
        copy=obs_copy_file,
        copy_parallel=obs_copy_folder,
        exists=_here_or_there("exists", os.path.exists),
        list_directory=_here_or_there("list_directory", os.listdir),
        make_dirs=_here_or_there("make_dirs", lambda path: os.makedirs(path, exist_ok=True)),
    )
)
