"""However a script spells its paths, the job reads the dataset and keeps the result."""

import shutil

import pytest
from openi.cloud import run_on_laptop
from support import write_files

HEAD = "import argparse, glob, json, os, sys, types\nfrom pathlib import Path\n"
WORK = """
def work(source, target):
    os.makedirs(os.path.dirname(target) or ".", exist_ok=True)
    with open(target, "w") as file:
        file.write(open(source).read().upper())
"""
FORMS = {
    "literals": 'work("birds/train/a.txt", "out/m.txt")',
    "constants": 'D, O = "./birds/", "out"\nwork(D + "train/a.txt", f"{O}/m.txt")',
    "one root for both": 'R = "."\nwork("%s/birds/train/a.txt" % R, "{}/out/m.txt".format(R))',
    "pathlib": """
R = Path(__file__).parent
work(R / "birds/train/a.txt", R.joinpath("out", "m.txt"))""",
    "a tuple of parts": 'work("%s/%s/a.txt" % ("birds", "train"), "%s/%s.txt" % ("out", "m"))',
    "own folder": """
here = os.path.dirname(os.path.abspath(__file__))
work(os.path.join(here, "birds", "train", "a.txt"), os.path.join(here, "out/m.txt"))""",
    "defaults from the own folder": """
R = Path(os.path.relpath(Path(__file__).resolve().parent, Path.cwd()))
parser = argparse.ArgumentParser()
parser.add_argument("--data", default=R / "birds")
parser.add_argument("--out", default=os.path.join(os.path.dirname(__file__), "out"))
args = parser.parse_args()
work(f"{args.data}/train/a.txt", os.getenv("O", args.out) + "/m.txt")""",
    "an absolute later part": """
R = Path(__file__).resolve().parent
work(R / "elsewhere" / (R / "birds/train/a.txt"), R / "out/m.txt")""",
    "keys from a loop": """
config = json.load(open("c.json"))
for key in ("data",):
    work(config[key]["dir"] + "/train/a.txt", "out/m.txt")""",
    "another suffix": """
work(Path("birds/train/a.jpg").with_suffix(".txt"), "out/m.pt".replace(".pt", ".txt"))
assert open("out/m.txt").read()""",
    "dictionary": """
config = {"in": "birds", "to": "out"}
work(config["in"] + "/train/a.txt", config.get("to") + "/m.txt")""",
    "namespace": """
config = types.SimpleNamespace(data="birds", out="out")
work(config.data + "/train/a.txt", config.out + "/m.txt")""",
    "class": """
class Config:
    data = "birds/train"
    def __init__(self):
        self.out = "out"
work(Config.data + "/a.txt", Config().out + "/m.txt")""",
    "json": """
config = json.load(open("c.json"))
work(os.path.join(config["data"]["dir"], "train/a.txt"), config["out"]["dir"] + "/m.txt")""",
    "ini": """
import configparser
config = configparser.ConfigParser()
config.read("c.cfg")
work(config.get("data", "Dir") + "/train/a.txt", config["out"]["dir"] + "/m.txt")""",
    "toml": """
import tomllib
config = tomllib.load(open("c.toml", "rb"))
work(config["data"]["dir"] + "/train/a.txt", config["out"]["dir"] + "/m.txt")""",
    "hydra": """
import hydra
sys.argv = [word for word in sys.argv if "next_year" not in word]  # Hydra refuses the unknown.
@hydra.main(config_path="conf", config_name="run", version_base=None)
def main(config):
    work(config.data.dir + "/train/a.txt", config.out + "/m.txt")
main()""",
    "a template in a variable": """
SOURCE, TARGET = "birds/train/{}.txt", "out/%s.txt"
work(SOURCE.format("a"), TARGET % "m")""",
    "a numbered parent": """
R = Path(__file__).resolve().parents[0]
work(R / "birds/train/a.txt", R / "out/m.txt")""",
    "a number from a config is no folder": """
import random
config = json.load(open("c.json"))
random.gauss(0, config["sigma"] / 255.0 / config["sigma"])
work("birds/train/a.txt", "out/m.txt")""",
    "spread": """
def main(data, out):
    work(data + "/train/a.txt", out + "/m.txt")
parser = argparse.ArgumentParser()
parser.add_argument("--data", default="birds")
parser.add_argument("-o", "--output", dest="out", default="out")
main(**vars(parser.parse_args()))""",
    "environment": """
work(os.getenv("D", "birds") + "/train/a.txt", os.getenv("O", "out") + "/m.txt")""",
    "a name that is also text": """
name = "birds"
assert name == "birds" and {"birds": 1}[name]
short = name[0].replace("b", "m")
work(os.path.join(name, "train", "a.txt"), os.path.join("out", short + ".txt"))""",
    "listed files": """
for source in glob.glob("birds/train/*.txt"):
    work(source, "out/m.txt")""",
    "files named in a list": 'work(open("birds/list.txt").read(), "out/m.txt")',
    "read back": """
work("birds/train/a.txt", "out/m.txt")
assert os.path.exists("out/m.txt") and open("./out/m.txt").read() == "WREN"
assert os.listdir("out")""",
    "a folder that the repository has": """
open("out/m.txt", "w").write(open("birds/train/a.txt").read().upper())""",
    "a helper for several kinds": """
def checked(path):
    assert os.path.exists(path), path
work("birds/train/a.txt", "out/m.txt")
for path in ("out/m.txt", "birds/train", "train.py", __file__):
    checked(path)""",
}
BIRDS = {"train/a.txt": "wren", "list.txt": "birds/train/a.txt"}
FILES = {
    "laptop/c.json": '{"data": {"dir": "birds"},\n\t"out": {"dir": "out"}, "sigma": 15}',
    "laptop/c.cfg": "[data]\n; dir = old\nDir = birds\n\n[out]\ndir: out\n",
    "laptop/c.toml": '[data]\ndir = "birds"\n[out]\ndir = "out"\n',
    "laptop/conf/run.yaml": "data: {dir: birds}\nout: out\n"
    "hydra: {output_subdir: null, run: {dir: .}, "
    "job_logging: {root: {handlers: [console]}, handlers: {file: {delay: true}}}}\n",
    "laptop/out/.keep": "",
}


@pytest.mark.parametrize("form", FORMS)
def test_form(form, write, make_job, cloud_of, boot_file):
    write({"laptop/train.py": HEAD + WORK + FORMS[form] + "\n", **FILES})
    report = make_job("openi-qizhi")
    assert "`birds`, for `birds`" in [field["value"] for field in report["jobs"][0]["form"]]
    cloud = cloud_of("openi-qizhi")
    cloud.add_dataset("Other", BIRDS)
    cloud.run(boot_file)
    assert cloud.saved() == {"out/m.txt": b"WREN"}
    assert not (boot_file.parent / "out/m.txt").exists()

    (boot_file.parent / "birds").unlink()
    write_files(boot_file.parent / "birds", BIRDS)
    run_on_laptop(boot_file)
    assert (boot_file.parent / "out/m.txt").read_text() == "WREN"


@pytest.fixture
def run_job(write, make_job, cloud_of, boot_file):
    def run(script, *flags, datasets, models=(), **options):
        write({"laptop/train.py": HEAD + WORK + script + "\n"})
        make_job("openi-c2net", *flags, **options)
        cloud = cloud_of("openi-c2net")
        for name, files in datasets.items():
            cloud.add_dataset(name, files)
        for name in models:
            cloud.add_model(name, "base")
        cloud.run(boot_file)
        return cloud.saved()

    return run


def test_options_without_defaults_get_values(run_job):
    script = """
parser = argparse.ArgumentParser()
parser.add_argument("data")
parser.add_argument("--out", required=True)
parser.add_argument("--resume")
args = parser.parse_args()
work(args.data + "/train/a.txt", args.out + "/m.txt")
if args.resume:
    import torch
    torch.load(args.resume)"""
    assert run_job(script, datasets={"Birds": BIRDS}) == {"out/m.txt": b"WREN"}


def test_an_option_that_resumes_gets_no_value(run_job):
    script = """
parser = argparse.ArgumentParser()
parser.add_argument("--load-dir", default="")
args = parser.parse_args()
result = "m.txt"
if args.load_dir:
    result = args.load_dir + "/m.txt"
    open(result).read()
work("birds/train/a.txt", result)"""
    assert run_job(script, datasets={"Birds": BIRDS}, leaves_steps=True) == {"m.txt": b"WREN"}


def test_an_option_that_the_script_fills_gets_no_value(run_job):
    script = """
parser = argparse.ArgumentParser()
parser.add_argument("--log", default="")
args = parser.parse_args()
if args.log == "":
    args.log = "logs/m.txt"
work("birds/train/a.txt", args.log)"""
    assert run_job(script, datasets={"Birds": BIRDS}) == {"logs/m.txt": b"WREN"}


def test_a_new_file_above_the_boot_file_is_uploaded(write, make_job, cloud_of, tmp_path):
    write({"laptop/src/train.py": """open(eval("'../m.txt'"), "w").write("wren")\n"""})
    make_job("openi", "--entry", "src/train.py", leaves_steps=True)
    cloud = cloud_of("openi")
    cloud.run(tmp_path / "job/src/train.py")
    assert cloud.saved() == {"m.txt": b"wren"}


def test_a_copy_of_one_folder_of_a_repository_is_the_whole_job(write, make_job, cloud_of, tmp_path):
    script = """open(eval("'../m.txt'"), "w").write("wren")\n"""
    script += """open(eval("'../../neighbour.txt'"), "w").write("not ours")\n"""
    write({"pyproject.toml": "", "laptop/src/train.py": script})
    report = make_job("openi", "--entry", "src/train.py", leaves_steps=True)
    assert "src/train.py" in [field["value"] for field in report["jobs"][0]["form"]]
    cloud = cloud_of("openi")
    cloud.run(tmp_path / "job/src/train.py")
    assert cloud.saved() == {"m.txt": b"wren"}


def test_a_part_that_is_pushed_alone_uploads_nothing_of_the_platform(
    write, make_job, cloud_of, tmp_path
):
    script = """open(eval("'m.txt'"), "w").write("wren")\n"""
    script += """open(eval("'../neighbour.txt'"), "w").write("not ours")\n"""
    write({"laptop/src/train.py": script})
    make_job("openi", "--entry", "src/train.py", leaves_steps=True)
    cloud = cloud_of("openi")
    cloud.run(shutil.copytree(tmp_path / "job/src", cloud.cache / "code") / "train.py")
    assert cloud.saved() == {"m.txt": b"wren"}


def test_absolute_and_windows_paths(run_job):
    script = r'work("D:/study/birds/train/a.txt", "/home/student/runs/m.txt")'
    assert run_job(script, datasets={"Birds": BIRDS}) == {"home/student/runs/m.txt": b"WREN"}


def test_loose_files_make_one_dataset(run_job):
    script = 'work("train.csv", "a.out")\nwork("test.csv", "b.out")'
    saved = run_job(script, datasets={"Tables": {"t/train.csv": "a", "t/test.csv": "b"}})
    assert saved == {"a.out": b"A", "b.out": b"B"}


def test_names_split_one_folder_into_datasets(run_job):
    script = 'for name in "birds fish".split():\n    work(f"data/{name}/a.txt", name + ".out")'
    datasets = {"birds": {"a.txt": "wren"}, "fish": {"a.txt": "pike"}}
    flags = ["--dataset", "birds", "--dataset", "fish"]
    saved = run_job(script, *flags, datasets=datasets, leaves_steps=True)
    assert saved == {"birds.out": b"WREN", "fish.out": b"PIKE"}


def test_names_settle_what_a_library_reads(run_job, write):
    write({"laptop/vendor/lab.py": "def read(path):\n    return open(path).read()\n"})
    script = """
sys.path.append("vendor")
import lab
open("m.txt", "w").write(lab.read("a/b/start.bin") + lab.read("corpus/a.txt"))"""
    flags = ["--pretrain", "start.bin=a/b/start.bin", "--dataset", "corpus", "--entry", "train.py"]
    saved = run_job(script, *flags, datasets={"corpus": {"a.txt": "+wren"}}, models=["start.bin"])
    assert saved == {"m.txt": b"base+wren"}


def test_a_result_that_was_not_followed_is_still_kept(run_job):
    script = 'open(input.__name__ + ".txt", "w").write("kept")'
    assert run_job(script, datasets={}, leaves_steps=True) == {"input.txt": b"kept"}


def test_folders_whose_paths_mingle_are_linked(run_job, boot_file):
    script = """
def size(folder, name):
    return os.path.getsize(os.path.join(folder, name))
data, out = "../birds", "runs/exp"
assert data != out
work(data + "/train/a.txt", out + "/m.txt")
assert size(data, "train/a.txt") == size(out, "m.txt")"""
    assert run_job(script, datasets={"Birds": BIRDS}) == {"runs/exp/m.txt": b"WREN"}
    assert 'linked=["../birds", "runs"]' in boot_file.read_text()
    assert boot_file.read_text().count("openi_job.") == 1


def test_the_projects_own_files_are_no_datasets(write, make_job, boot_file):
    script = """import lab, torch
R = Path(__file__).parent
def find(name):
    return [f for d in ("models", "hyps") for f in glob.glob(str(R / d / "**" / name))][0]
print(open(find("net.txt")).read(), os.listdir(R / "hyps"), lab.show("bus.jpg"))
print(open("a.pt", "rb").read(2), torch.load("a.pt"), os.listdir("birds"))
os.makedirs("runs/train"), os.makedirs("runs/val")
print(glob.glob("runs/val/*/*.txt"))
torch.save({}, "runs/train/m.pt"), open("runs/val/a.json", "w")
"""
    files = {"models/net.txt": "", "hyps/a.yaml": "", "bus.jpg": "", "train.py": HEAD + script}
    write({f"laptop/{name}": text for name, text in files.items()})
    form = [field["value"] for field in make_job("openi")["jobs"][0]["form"]]
    assert 'datasets={"birds/": "birds"}, weights={"a.pt": "a.pt"}' in boot_file.read_text()
    assert "`bus.jpg`" in form[-1]


def test_a_script_that_unpacks_for_itself(run_job):
    script = """
import zipfile
from c2net.context import prepare
context = prepare()
with zipfile.ZipFile(context.dataset_path + "/Birds.zip") as archive:
    open(context.output_path + "/m.txt", "wb").write(archive.read("train/a.txt"))"""
    assert run_job(script, datasets={"Birds": BIRDS}, leaves_steps=True) == {"m.txt": b"wren"}


def test_the_working_folder_is_no_dataset(write, make_job, boot_file):
    script = """
import argparse, os, numpy, yaml
parser = argparse.ArgumentParser()
parser.add_argument("--config", required=True)
yaml.safe_load(open(parser.parse_args().config))
numpy.ones(len(os.listdir("."))).astype("float32")
"""
    write({"laptop/train.py": script})
    form = make_job("openi", leaves_steps=True)["jobs"][0]["form"]
    assert 'openi_job.run("openi")' in boot_file.read_text()
    assert "`--config` is required" in [field["value"] for field in form]


@pytest.mark.parametrize(
    "choice",
    [
        'if args.small:\n    text = open("data/small/a.csv").read()\n'
        'else:\n    text = open("data/large/a.csv").read()',
        'text = open("data/small/a.csv" if args.small else "data/large/a.csv").read()',
    ],
)
def test_a_job_needs_only_the_part_of_a_dataset_that_it_chooses(run_job, choice):
    script = f"""
parser = argparse.ArgumentParser()
parser.add_argument("--small", action="store_true")
args = parser.parse_args()
{choice}
open("m.txt", "w").write(text)"""
    birds = {"Birds": {"large/a.csv": "wren"}}
    assert run_job(script, "--dataset", "Birds", datasets=birds) == {"m.txt": b"wren"}


@pytest.mark.parametrize("read", ['"data/%s/a.txt" % args.kind', 'f"data/{args.kind}/" + "a.txt"'])
def test_a_run_parameter_chooses_another_dataset_by_name(
    write, make_job, cloud_of, boot_file, read
):
    script = f"""
parser = argparse.ArgumentParser()
parser.add_argument("--kind", default="fish")
args = parser.parse_args()
open("m.txt", "w").write(open({read}).read())
"""
    write({"laptop/train.py": HEAD + script})
    make_job("openi-c2net", "--dataset", "Animals")
    cloud = cloud_of("openi-c2net")
    cloud.add_dataset("Animals", {"birds/a.txt": "wren"})
    cloud.run(boot_file, "--kind", "birds")
    assert cloud.saved() == {"m.txt": b"wren"}


@pytest.mark.parametrize(
    "files",
    [
        {"data/birds/a.txt": "wren", "data/fish/a.txt": "cod", "data/about.txt": ""},
        {"birds/a.txt": "wren", "fish/a.txt": "cod"},
        {"birds/a.txt": "wren", "birds/birds/a.txt": "owl"},
        {"a.txt": "wren", "birds/a.txt": "owl"},
    ],
)
def test_the_folder_is_found_at_any_depth_of_the_zip(run_job, files):
    script = 'os.listdir("data/birds")\nwork("data/birds/a.txt", "m.txt")'
    assert run_job(script, "--dataset", "Zoo", datasets={"Zoo": files}) == {"m.txt": b"WREN"}


@pytest.mark.parametrize(
    "building",
    [
        'root = "data"\nroot += "/birds"',
        'import pathlib\nroot = pathlib.Path("data")\nroot /= "birds"',
    ],
)
def test_a_path_that_grows_in_place_is_one_path(run_job, building):
    script = building + '\nwork(os.path.join(root, "train/a.txt"), "m.txt")'
    assert run_job(script, datasets={"Birds": BIRDS}) == {"m.txt": b"WREN"}


@pytest.mark.parametrize("folder", ["data/birds", "../data/birds"])
def test_a_named_path_serves_a_read_that_is_not_followed(run_job, folder):
    script = f"""work(eval("'{folder}/train/a.txt'"), "m.txt")"""
    saved = run_job(
        script, "--dataset", f"Birds={folder}", datasets={"Birds": BIRDS}, leaves_steps=True
    )
    assert saved == {"m.txt": b"WREN"}


def test_a_name_mends_a_path_that_lacks_it(run_job):
    script = """
from openi import c2net_multidataset_to_env
parser = argparse.ArgumentParser()
args = parser.parse_args()
root = "/cache/data"
c2net_multidataset_to_env(args.multi_data_url, root)
work(root + "/train/a.txt", "/cache/output/m.txt")"""
    assert run_job(script, "--dataset", "Birds", datasets={"Birds": BIRDS}) == {"m.txt": b"WREN"}


@pytest.mark.parametrize(
    ("script", "wrapped"),
    [
        ('net.load_state_dict(torch.load("a/x.pt"))', 'weights("a/x.pt")'),
        ('TensorDataset(*torch.load("a/x.pt"))', 'dataset("a/x.pt")'),
        ('net.load_state_dict(numpy.load("a/x.npz"))', 'weights("a/x.npz")'),
        ('with open("a/x.bin", "rb") as f:\n    torch.load(f)', 'weights("a/x.bin")'),
        ('torch.save(net, "a/x.pt")\ntorch.load("a/x.pt")', 'load(openi_job.output("a/x.pt"))'),
        ('P = "a/x.pt"\ntorch.load(P)\ntorch.save(net, P)', "load(openi_job.weights(P))"),
        ('transformers.AutoModel.from_pretrained("./bert")', 'weights("./bert")'),
        ('torchvision.datasets.MNIST("./data", download=True)', 'optional=["data/"]'),
        ('torch.utils.tensorboard.SummaryWriter("tb")', 'output("tb")'),
        ('lab.Trainer(output_dir="o")', 'output("o")'),
        ('PIL.Image.new("L", (1, 1)).save("a.png")', 'output("a.png")'),
        (
            '@click.command()\n@click.option("--out", default="o")\n'
            "def main(out):\n    torch.save(net, out)\nmain()",
            "save(net, openi_job.output(out))",
        ),
        (
            'absl.flags.DEFINE_string("out", "o", "")\ntorch.save(net, absl.flags.FLAGS.out)',
            "output(absl.flags.FLAGS.out)",
        ),
    ],
)
def test_a_path_is_known_by_its_use(write, make_job, boot_file, script, wrapped):
    head = "import absl.flags, click, lab, numpy, PIL.Image, torch, torchvision, transformers\n"
    head += "from torch.utils.data import TensorDataset\nnet = torch.nn.Linear(1, 1)\n"
    write({"laptop/train.py": head + script + "\n"})
    make_job("openi")
    assert wrapped in boot_file.read_text()


@pytest.mark.parametrize(
    ("script", "flags", "step"),
    [
        ('lab.read("a/b")', [], "It is unclear what `read` does with `a/b`"),
        ('lab.Model.from_pretrained("org/bert")', [], "`org/bert` would be downloaded"),
        ("torch.save({}, lab.name())", [], "could not be followed"),
        ("torch.load(lab.name())", [], "pass it through `openi_job.weights`"),
        ('if lab.on:\n    torch.load("a.pt")\ntorch.save({}, "a.pt")', [], "to resume from"),
        ('open("a/x.csv")\nopen("b/x.csv")', ["--dataset", "Birds"], "which path is `Birds`"),
        ('open("a.txt", "w")', ["--upload-each-epoch"], "No loop over epochs"),
        ('from moxing.framework import file\nopen("a.txt", "w")', [], "This import stays"),
    ],
)
def test_what_stays_unclear_is_a_manual_step(write, make_job, script, flags, step):
    write({"laptop/train.py": f"import lab, torch\n{script}\n"})
    [found] = make_job("openi", *flags, leaves_steps=True)["jobs"][0]["manual_steps"]
    assert step in found["message"]
