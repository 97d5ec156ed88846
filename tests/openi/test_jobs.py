"""Staging, uploading and failing, with scripts that need no framework."""

import io
import shutil
import signal
import tarfile
import time

import pytest
from openi.cloud import FIXTURES, PLATFORMS, run_on_laptop
from support import write_files

BIRDS = {"train/a.txt": "wren"}
RESULTS = {"runs/model.txt": b"WREN", "runs/log.txt": b"untouched"}


@pytest.fixture
def plain(make_job, cloud_of):
    def make(platform):
        make_job(platform, fixture="plain")
        return cloud_of(platform)

    return make


@pytest.mark.parametrize("is_zipped", [False, True])
@pytest.mark.parametrize("platform", PLATFORMS)
def test_results_reach_the_store(plain, boot_file, platform, is_zipped):
    cloud = plain(platform)
    cloud.is_zipped = is_zipped
    cloud.add_dataset("鸟类 2024", BIRDS)
    ending = cloud.run(boot_file)
    assert cloud.saved() == RESULTS
    assert "ignored arguments: --added_next_year" in ending.log
    staged = cloud.cache / ("dataset" if platform == "openi" else "data")
    assert len(list(staged.glob("*/train/a.txt"))) == 1


@pytest.mark.parametrize("is_zipped", [False, True])
def test_mounted_datasets(plain, boot_file, is_zipped):
    cloud = plain("openi")
    cloud.is_mounted, cloud.is_zipped = True, is_zipped
    cloud.add_dataset("Birds", {"Birds/train/a.txt": "wren"})
    cloud.run(boot_file)
    assert cloud.saved() == RESULTS


@pytest.mark.parametrize("platform", PLATFORMS[1:])
def test_a_job_on_another_cluster_loses_nothing(make_job, cloud_of, boot_file, platform):
    make_job("openi", fixture="plain")
    cloud = cloud_of(platform)
    cloud.add_dataset("Birds", BIRDS)
    cloud.run(boot_file)
    assert cloud.saved() == RESULTS


def test_run_parameters_choose_among_datasets(plain, boot_file):
    cloud = plain("openi-qizhi")
    cloud.add_dataset("birds", BIRDS)
    cloud.add_dataset("fish", {"train/a.txt": "pike"})
    cloud.run(boot_file, "--data=fish", "--out=/abs/olute")
    assert cloud.saved()["abs/olute/model.txt"] == b"PIKE"


@pytest.mark.parametrize("platform", PLATFORMS)
def test_a_crash_keeps_the_results(plain, boot_file, platform):
    cloud = plain(platform)
    cloud.add_dataset("Birds", BIRDS)
    ending = cloud.launch(boot_file, "--ending=crash")
    assert ending.statuses == [1]
    assert "training failed" in ending.log
    assert "ZeroDivisionError: in training" in ending.log
    assert cloud.saved() == RESULTS


def test_a_stopped_job_keeps_the_results(plain, boot_file):
    cloud = plain("openi")
    cloud.add_dataset("Birds", BIRDS)
    processes = cloud.start(boot_file, "--ending=hang")
    deadline = time.monotonic() + 60
    while b"hanging" not in (cloud.folder / "0.log").read_bytes() and time.monotonic() < deadline:
        time.sleep(0.05)
    processes[0].send_signal(signal.SIGTERM)
    assert cloud.finish(processes).statuses == [143]
    assert cloud.saved() == RESULTS


@pytest.mark.parametrize("platform", PLATFORMS)
def test_a_missing_dataset_is_named(plain, boot_file, platform):
    ending = plain(platform).launch(boot_file)
    assert ending.statuses == [1]
    assert "the dataset `birds` for birds/ is missing; select it in the task form" in ending.log
    assert "请在任务表单中选择" in ending.log
    assert "Traceback" not in ending.log


@pytest.mark.parametrize("platform", PLATFORMS[:3])
def test_a_failed_copy_fails_every_rank(make_job, cloud_of, boot_file, platform):
    make_job(platform, fixture="third")
    cloud = cloud_of(platform)
    cloud.add_dataset("Birds", BIRDS)
    ending = cloud.launch(boot_file, cards=3, STORE_BREAKS="attachment")
    assert ending.statuses == [1, 1, 1]
    assert all("could not copy" in log and "connection was reset" in log for log in ending.logs)
    assert len(cloud.copies("attachment")) == 1
    assert not list(cloud.cache.glob("data*/Birds"))


def test_waiting_has_a_limit(make_job, cloud_of, boot_file):
    make_job("openi", fixture="third")
    cloud = cloud_of("openi")
    cloud.add_dataset("Birds", BIRDS)
    ending = cloud.launch(boot_file, cards=2, STORE_DELAY="4", OPENI_JOB_TIMEOUT="0.2")
    assert ending.log.count("waited 0.2 s for the process that copies") == 1


@pytest.mark.parametrize("platform", ["openi", "openi-qizhi"])
def test_a_failed_upload_fails_the_job(plain, boot_file, platform):
    cloud = plain(platform)
    cloud.add_dataset("Birds", BIRDS)
    ending = cloud.launch(boot_file, STORE_BREAKS="bucket/output")
    assert ending.statuses == [1]
    assert f"the results are still in {cloud.cache / 'output'}" in ending.log
    assert len(cloud.copies("bucket/output")) == 3
    assert (cloud.cache / "output/runs/model.txt").read_text() == "WREN"


@pytest.mark.parametrize("platform", ["openi", "openi-c2net"])
@pytest.mark.parametrize("form", ["zip", "tar", "link"])
def test_an_archive_stays_in_its_folder(plain, boot_file, tmp_path, platform, form):
    cloud = plain(platform)
    cloud.is_zipped = True
    if form == "zip":
        cloud.add_dataset("Birds", {**BIRDS, "../../../stray.txt": "x"})
    else:
        with tarfile.open(cloud.store / "Birds.tar.gz", "w:gz") as archive:
            if form == "link":
                link = tarfile.TarInfo("up")
                link.type, link.linkname = tarfile.SYMTYPE, "../../.."
                archive.addfile(link)
            name = "up/stray.txt" if form == "link" else "../../../stray.txt"
            archive.addfile(tarfile.TarInfo(name), io.BytesIO())
        cloud.select("Birds.tar.gz", "s3://Birds.tar.gz")
    ending = cloud.launch(boot_file)
    assert ending.statuses == [1]
    assert "would lie outside its folder" in ending.log
    assert not list(tmp_path.rglob("stray.txt"))


def test_a_script_for_one_card_runs_once(plain, boot_file):
    cloud = plain("openi-qizhi")
    cloud.add_dataset("Birds", BIRDS)
    ending = cloud.run(boot_file, cards=2)
    assert "runs as one process" in ending.logs[1]
    assert cloud.saved() == RESULTS


@pytest.mark.parametrize("has_sdk", [True, False])
def test_the_job_still_runs_on_a_laptop(plain, boot_file, tmp_path, has_sdk):
    plain("openi")
    write_files(boot_file.parent / "birds", BIRDS)
    write_files(tmp_path, {"hidden/c2net.py": "raise ImportError\n"})
    run_on_laptop(boot_file, path=[] if has_sdk else [tmp_path / "hidden"])
    assert {name: (boot_file.parent / name).read_bytes() for name in RESULTS} == RESULTS


@pytest.mark.parametrize("is_on_platform", [True, False])
def test_the_job_runs_as_a_notebooks_cell(plain, boot_file, is_on_platform):
    cloud = plain("openi")
    cloud.add_dataset("Birds", BIRDS)
    kernel = boot_file.with_name("kernel.py")
    kernel.write_text(
        "import os, sys\nsys.modules['ipykernel'] = sys\nos.chdir(sys.path[0])\n"
        "sys.argv[1:] = ['-f', 'kernel.json']\n"
        "exec(open('train.py').read() + 'log.close()', {'__name__': '__main__'})\n"
    )
    if is_on_platform:
        cloud.run(kernel)
        assert cloud.saved() == RESULTS
    else:
        write_files(boot_file.parent / "birds", BIRDS)
        run_on_laptop(kernel)
        assert (boot_file.parent / "runs/model.txt").read_text() == "WREN"


CONVERSIONS = [(name, platform) for name in ("first", "second") for platform in PLATFORMS[:3]]
CONVERSIONS += [("first", "modelarts"), ("third", "openi"), ("third", "openi-c2net")]


def with_inputs(cloud, generation):
    cloud.add_dataset("Birds", BIRDS)
    cloud.add_model("start.ckpt", "base+")
    if generation == "third" and cloud.platform != "openi":
        cloud.models = [{"model_url": "s3://bucket/aimodels/0/", "model_name": "Model"}]
    return cloud


@pytest.mark.parametrize(("generation", "platform"), CONVERSIONS)
def test_each_generation_converts(make_job, cloud_of, boot_file, generation, platform):
    make_job(platform, fixture=generation)
    cloud = with_inputs(cloud_of(platform), generation)
    cloud.run(boot_file, cards=2)
    assert cloud.saved() == {"model_0.txt": b"base+wren", "model_1.txt": b"base+wren"}
    assert len(cloud.copies("attachment")) == 1


@pytest.mark.parametrize("generation", ["first", "second", "third"])
def test_a_converted_script_survives_a_crash(make_job, cloud_of, boot_file, generation):
    make_job("openi", fixture=generation)
    cloud = with_inputs(cloud_of("openi"), generation)
    assert cloud.launch(boot_file, CRASH="1").statuses == [1]
    assert cloud.saved() == {"model_0.txt": b"base+wren"}


@pytest.mark.parametrize("generation", ["first", "second", "third"])
def test_a_converted_script_needs_its_dataset(make_job, cloud_of, boot_file, generation):
    make_job("openi-qizhi", fixture=generation)
    assert "the dataset is missing" in cloud_of("openi-qizhi").launch(boot_file).log


def test_the_platforms_folders_may_be_given_as_on_the_laptop(write, make_job, cloud_of, boot_file):
    script = """
import argparse
parser = argparse.ArgumentParser()
parser.add_argument("--data_url")
parser.add_argument("--train_url")
args = parser.parse_args()
open(args.train_url + "m.txt", "w").write(open(args.data_url + "/a.txt").read())
"""
    write({"laptop/train.py": script})
    make_job("openi")
    cloud = cloud_of("openi")
    cloud.is_mounted = True
    cloud.add_dataset("Zoo", {"birds/a.txt": "wren"})
    cloud.run(boot_file, "--data_url", "birds", "--train_url", "out/")
    assert cloud.saved() == {"m.txt": b"wren"}


FALLBACKS = {
    "import": """
try:
    from c2net.context import prepare
    root = prepare().dataset_path + "/Birds"
except ImportError:
    root = "birds"
""",
    "call": """
from c2net.context import prepare
try:
    root = prepare().dataset_path + "/Birds"
except ValueError:
    root = "birds"
""",
    "moxing": """
import argparse
parser = argparse.ArgumentParser()
parser.add_argument("--data_url")
try: import moxing
except ImportError: moxing = None
root = "/cache/data" if moxing else "birds"
if moxing:
    moxing.file.copy_parallel(parser.parse_args().data_url, "/cache/data")
""",
}


@pytest.mark.parametrize("form", FALLBACKS)
def test_a_scripts_own_fallback_survives(write, make_job, cloud_of, boot_file, form):
    work = 'open("m.txt", "w").write(open(root + "/train/a.txt").read())\n'
    write({"laptop/train.py": FALLBACKS[form] + work, "laptop/birds/train/a.txt": "home"})
    make_job("openi")
    cloud = cloud_of("openi")
    cloud.add_dataset("Birds", BIRDS)
    cloud.run(boot_file)
    assert cloud.saved() == {"m.txt": b"wren"}
    run_on_laptop(boot_file)
    assert (boot_file.parent / "m.txt").read_text() == "home"


def test_from_c2net_to_qizhi(make_job, cloud_of, boot_file, tmp_path):
    shutil.copytree(FIXTURES / "second", tmp_path / "laptop")
    for file in (tmp_path / "laptop").iterdir():
        text = file.read_text().replace("openi_multi", "c2net_multi")
        file.write_text(text.replace("train_url", "model_url"))
    make_job("openi-qizhi")
    assert "import openi_multidataset_to_env as DatasetToEnv" in boot_file.read_text()
    own = [(tmp_path / folder / "openi.py").read_bytes() for folder in ("laptop", "job")]
    assert own[0] == own[1]
    cloud = with_inputs(cloud_of("openi-qizhi"), "second")
    cloud.run(boot_file)
    assert cloud.saved() == {"model_0.txt": b"base+wren"}


@pytest.mark.parametrize(
    ("generation", "data", "weights", "results"),
    [
        ("first", "data", "", "results"),
        ("second", "data/Birds", "pretrain", "output"),
        ("third", "dataset/Birds", "pretrainmodel/Model", "output"),
    ],
)
def test_a_converted_script_runs_on_a_laptop(
    make_job, boot_file, generation, data, weights, results
):
    make_job("openi", fixture=generation)
    cache = boot_file.parent / "cache"
    write_files(cache / data, BIRDS)
    write_files(cache / weights, {"start.ckpt": "base+"})
    run_on_laptop(boot_file, OPENI_JOB_ROOT="cache")
    assert (cache / results / "model_0.txt").read_text() == "base+wren"


LISTED_SAMPLES = """\
import argparse, os
parser = argparse.ArgumentParser()
parser.add_argument("--train_list", default="/data08/voices/train.txt")
parser.add_argument("--noise_list", default="/data08/noise/all.txt")
parser.add_argument("--resume", default="")
args = parser.parse_args()
if args.resume:
    import torch
    torch.load(os.path.join(args.resume, "model.pt"))
names = open(args.train_list).read().split() + open(args.noise_list).read().split()
open("heard.txt", "w").write("".join(open(name).read() for name in names))
"""


@pytest.mark.parametrize("folder", ["mine", "../mine"])
def test_run_parameters_replace_the_authors_paths(make_job, cloud_of, write, boot_file, folder):
    write({"laptop/train.py": LISTED_SAMPLES})
    make_job("openi")
    cloud = cloud_of("openi")
    cloud.add_dataset("Sounds", {"mine/lists/a.txt": f"{folder}/wren.wav", "mine/wren.wav": "song"})
    listing = f"{folder}/lists/a.txt"
    cloud.run(boot_file, "--train_list", listing, f"--noise_list={listing}")
    assert cloud.saved() == {"heard.txt": b"songsong"}


@pytest.mark.parametrize("top", ["", "photos/"])
def test_a_dataset_of_several_parts_may_hold_their_folder(
    make_job, cloud_of, write, boot_file, top
):
    script = 'import os\nnames = os.listdir("photos/a") + os.listdir("photos/b")\n'
    write({"laptop/train.py": script + 'open("seen.txt", "w").write("".join(names))\n'})
    make_job("openi", "--dataset", "Birds/a=photos/a", "--dataset", "Birds/b=photos/b")
    cloud = cloud_of("openi")
    cloud.add_dataset("Birds", {f"{top}a/wren": "", f"{top}b/tit": ""})
    cloud.run(boot_file)
    assert cloud.saved() == {"seen.txt": b"wrentit"}


@pytest.mark.parametrize("top", ["", "photos/", "data/photos/"])
def test_a_zip_may_hold_any_of_the_folders_above_the_data(
    make_job, cloud_of, write, boot_file, top
):
    write(
        {"laptop/train.py": 'import os\nopen("seen.txt", "w").write(*os.listdir("data/photos"))\n'}
    )
    make_job("openi")
    cloud = cloud_of("openi")
    cloud.add_dataset("Birds", {f"{top}wren": ""})
    cloud.run(boot_file)
    assert cloud.saved() == {"seen.txt": b"wren"}


UNFOLLOWED = """\
import argparse, pickle
parser = argparse.ArgumentParser()
parser.add_argument("--load")
args = parser.parse_args()
if args.load:
    pickle.load(open(args.load, "rb"))
open("seen.txt", "w").write(eval('open("photos/a.txt").read()'))
"""


def test_a_dataset_that_no_known_path_reads_is_linked(make_job, cloud_of, write, boot_file):
    write({"laptop/train.py": UNFOLLOWED})
    make_job("openi", "--dataset", "Birds", leaves_steps=True)
    cloud = cloud_of("openi")
    cloud.add_dataset("Birds", {"photos/a.txt": "wren"})
    cloud.run(boot_file)
    assert cloud.saved() == {"seen.txt": b"wren"}


def test_a_script_for_torchrun_gets_its_variables_on_one_card(make_job, cloud_of, write, boot_file):
    script = (
        "import os\ndef never():\n    import torch\n    torch.distributed.init_process_group()\n"
    )
    script += 'if os.environ.get("NEVER"):\n    never()\n'
    write({"laptop/train.py": script + 'open("size.txt", "w").write(os.environ["WORLD_SIZE"])\n'})
    make_job("openi")
    cloud = cloud_of("openi")
    cloud.run(boot_file)
    assert cloud.saved() == {"size.txt": b"1"}


def test_a_run_parameter_shows_the_working_folder(make_job, cloud_of, write, tmp_path):
    script = 'import sys\nopen("seen.txt", "w").write(open(sys.argv[2]).read())\n'
    write({"laptop/tools/main.py": script, "laptop/configs/a.yaml": "rate: 1"})
    make_job("openi", leaves_steps=True)
    cloud = cloud_of("openi")
    cloud.run(tmp_path / "job/tools/main.py", "-c", "configs/a.yaml")
    assert cloud.saved() == {"seen.txt": b"rate: 1"}


CACHED_BESIDE_DATA = """\
import argparse, os
parser = argparse.ArgumentParser()
parser.add_argument("--data", default="texts/penn")
args = parser.parse_args()
words = open(os.path.join(args.data, "train.txt")).read()
open(args.data + "/corpus", "w").write(words)
"""


@pytest.mark.parametrize("folder", ["texts/penn", "mine"])
def test_a_script_may_write_beside_its_data(make_job, cloud_of, write, boot_file, folder):
    write({"laptop/train.py": CACHED_BESIDE_DATA})
    make_job("openi")
    cloud = cloud_of("openi")
    cloud.add_dataset("Words", {f"{folder}/train.txt": "wren"})
    cloud.run(boot_file, "--data", folder)
    assert cloud.saved() == {f"{folder}/corpus": b"wren"}
