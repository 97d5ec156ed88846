"""Seeded random data, in the layout that each project expects."""

import configparser
import gzip
import json
import pickle
import re
import subprocess
import sys
from pathlib import Path

import numpy
import yaml
from PIL import Image
from public_programs.tiny_data import (
    LETTERS,
    Random,
    created,
    sentence,
    write_image,
    write_lines,
)
from public_programs.training import FRAMEWORKS_PYTHON


def write_sound(path: Path, random: Random, samples: int, rate: int = 16000) -> None:
    import soundfile

    soundfile.write(created(path), random.uniform(-0.3, 0.3, samples), rate)


def write_classes(folder: Path, random: Random, images: int, side: int, classes: int = 2) -> None:
    for index in range(images):
        write_image(folder / f"class{index % classes}" / f"{index}.jpg", random, side)


def photographs(root: Path, random: Random) -> None:
    for split, images in (("train", 8), ("valid", 5)):
        for index in range(images):
            write_image(root / f"data/DIV2K_{split}_HR/{index}.png", random, 32)


def patches(root: Path, random: Random, scale: int = 1) -> None:
    import h5py

    sides = {"lr": 16 // scale, "hr": 16}
    with h5py.File(created(root / "tiny/train.h5"), "w") as file:
        for name, side in sides.items():
            file[name] = random.uniform(0, 255, (16, side, side)).astype("float32")
    with h5py.File(root / "tiny/eval.h5", "w") as file:
        for name, side in sides.items():
            file[f"{name}/0"] = random.uniform(0, 255, (side, side)).astype("float32")


def halved_patches(root: Path, random: Random) -> None:
    patches(root, random, scale=2)


def speakers(root: Path, random: Random) -> None:
    for index in range(16):
        write_sound(root / f"tiny/wav/{index}.wav", random, 12000)
    for kind in ("noise", "speech", "music"):
        for index in range(8):
            write_sound(root / f"tiny/musan/{kind}/a/b/{index}.wav", random, 12000)
    write_sound(root / "tiny/rir/a/b/0.wav", random, 100)
    write_lines(root / "tiny/train.txt", (f"id{i % 2} {i}.wav" for i in range(16)))
    write_lines(root / "tiny/pairs.txt", ["1 0.wav 2.wav", "0 0.wav 1.wav"])


def mixtures(root: Path, random: Random) -> None:
    for name in ("mix", "s1", "s2"):
        paths = [f"tiny/{name}/{index}.wav" for index in range(8)]
        for path in paths:
            write_sound(root / path, random, 800, 8000)
        (root / f"tiny/{name}.json").write_text(json.dumps([[path, 800] for path in paths]))


def json_lines(root: Path, random: Random) -> None:
    write_lines(
        root / "tiny/text.jsonl", (json.dumps({"text": sentence(random)}) for _ in range(16))
    )


def sentence_pairs(root: Path, random: Random) -> None:
    pairs = (f"{sentence(random)}\t{sentence(random)}" for _ in range(32))
    write_lines(root / "tiny/corpus.txt", pairs)
    build = [sys.executable, "-Bc", "from bert_pytorch.dataset.vocab import build; build()"]
    options = ["-c", "tiny/corpus.txt", "-o", "tiny/vocab.pkl"]
    subprocess.run([*build, *options], cwd=root, check=True, capture_output=True)


def image_splits(root: Path, random: Random) -> None:
    for split, images in (("train", 12), ("val", 6)):
        write_classes(root / "tiny" / split, random, images, 40, 6)


def text_lines(root: Path, random: Random) -> None:
    write_lines(root / "dataset/vocabulary.txt", ["<blank>", *LETTERS])
    for index in range(32):
        write_image(root / f"dataset/images/{index}.jpg", random, 32)
    for split in ("train", "test"):
        rows = (f"dataset/images/{index}.jpg\t{random.choice(LETTERS)}" for index in range(32))
        write_lines(root / f"dataset/{split}_list.txt", rows)


def purchases(root: Path, random: Random) -> None:
    rows = (f"{user} {item}" for user in range(1, 9) for item in random.integers(1, 200, 6))
    write_lines(root / "data/tiny.txt", rows)


def two_classes(root: Path, random: Random) -> None:
    write_classes(root / "tiny", random, 10, 40)


def utterances(root: Path, random: Random) -> None:
    names = [f"{index}.wav" for index in range(4)]
    for name in names:
        write_sound(root / "tiny/wav" / name, random, 4000)
    write_lines(root / "tiny/all.scp", names)
    numpy.save(root / "tiny/labels.npy", numpy.array({name: i % 2 for i, name in enumerate(names)}))
    config = configparser.ConfigParser()
    config.read(root / "cfg/SincNet_TIMIT.cfg")
    config["data"].update(tr_lst="tiny/all.scp", te_lst="tiny/all.scp", data_folder="tiny/wav")
    config["data"].update(lab_dict="tiny/labels.npy", output_folder="exp")
    config["cnn"].update(cnn_N_filt="4,4,4")
    config["dnn"].update(fc_lay="8,8,8")
    config["optimization"].update(batch_size="4", N_epochs="1", N_batches="6")
    with (root / "cfg/tiny.cfg").open("w") as file:
        config.write(file)


def listed_images(root: Path, random: Random) -> None:
    for index in range(8):
        write_image(root / f"tiny/{index}.jpg", random, 40)
    for split in ("train", "val"):
        write_lines(root / f"tiny/{split}_list.txt", (f"{i}.jpg {i % 2}" for i in range(8)))
    settings = ["DATA: {IMAGE_SIZE: 28, NUM_WORKERS: 0}", "MODEL: {CNN: {DIM: 8, DEPTH: 1}}"]
    write_lines(root / "configs/tiny.yaml", [*settings, "TRAIN: {NUM_EPOCHS: 2, WARMUP_EPOCHS: 0}"])


def bitmaps(root: Path, random: Random) -> None:
    for index in range(8):
        write_image(root / f"tiny/{index}.bmp", random, 16)


def point_clouds(root: Path, random: Random) -> None:
    folder = root / "data/modelnet40_normal_resampled"
    names = [f"chair_{index}" for index in range(8)]
    write_lines(folder / "modelnet40_shape_names.txt", ["chair"])
    for split in ("train", "test"):
        write_lines(folder / f"modelnet40_{split}.txt", names)
    for name in names:
        points = random.normal(size=(32, 6))
        numpy.savetxt(created(folder / f"chair/{name}.txt"), points, delimiter=",")


def tokens(root: Path, random: Random) -> None:
    random.integers(0, 64, 4 * 512, numpy.uint16).tofile(created(root / "data/pretrain_data.bin"))


def facades(root: Path, random: Random) -> None:
    for name in ("train/0", "train/1", "test/0"):
        write_image(root / f"data/facades/{name}.jpg", random, 64)
    config = yaml.safe_load((root / "configs/pix2pix_facades.yaml").read_text())
    del config["validate"]  # Its metric downloads a model.
    (root / "configs/tiny.yaml").write_text(yaml.safe_dump(config, sort_keys=False))


def faces(root: Path, random: Random) -> None:
    for index in range(8):
        face = Image.fromarray(random.integers(0, 256, (55, 47, 3), numpy.uint8))
        face.save(created(root / f"tiny/crop_images_DB/{index}.jpg"))
    for split in ("train", "valid"):
        write_lines(root / f"tiny/{split}_set.csv", (f"{i}.jpg {i % 2}" for i in range(8)))


def labelled_sounds(root: Path, random: Random) -> None:
    for index in range(8):
        write_sound(root / f"dataset/{index}.wav", random, 12000)
    write_lines(root / "dataset/label_list.txt", ["bird", "dog"])
    for split in ("train", "test"):
        rows = (f"dataset/{index}.wav\t{index % 2}" for index in range(8))
        write_lines(root / f"dataset/{split}_list.txt", rows)


def telemetry(root: Path, random: Random) -> None:
    for name in ("train", "test"):
        numpy.save(created(root / f"tiny/MSL_{name}.npy"), random.normal(size=(24, 3)))
    numpy.save(root / "tiny/MSL_test_label.npy", random.integers(0, 2, 24))


def triples(root: Path, random: Random) -> None:
    write_lines(root / "tiny/entities.dict", (f"{i}\t{name}" for i, name in enumerate(LETTERS)))
    write_lines(root / "tiny/relations.dict", ["0\tlikes"])
    for split in ("train", "valid", "test"):
        pairs = (random.choice(LETTERS, 2) for _ in range(32))
        write_lines(root / f"tiny/{split}.txt", (f"{head}\tlikes\t{tail}" for head, tail in pairs))


def sensor_series(root: Path, random: Random) -> None:
    (root / "model").mkdir()
    numpy.savetxt(created(root / "tiny/series.txt"), random.uniform(1, 2, (40, 4)), delimiter=",")


def clean_images(root: Path, random: Random) -> None:
    write_classes(root / "trainsets/trainH", random, 4, 48)
    write_image(root / "trainsets/test/0.png", random, 16)
    text = (
        (root / "options/train_dncnn.json").read_text().replace("testsets/bsd68", "trainsets/test")
    )
    sizes = {"nc": 4, "nb": 3, "dataloader_batch_size": 2, "dataloader_num_workers": 0}
    for key, value in (sizes | {"checkpoint_test": 2, "checkpoint_save": 2}).items():
        text = re.sub(rf'"{key}": \d+', f'"{key}": {value}', text)
    (root / "options/tiny.json").write_text(text)


def tagged_characters(root: Path, random: Random) -> None:
    for split in ("train", "dev", "test"):
        names = ("{} B-NAME\n{} E-NAME\n".format(*random.choice(LETTERS, 2)) for _ in range(8))
        words = (name + "x O\n" * index for index, name in enumerate(names))
        write_lines(root / f"ResumeNER/{split}.char.bmes", words)


WRITE_CLICKS = """
import numpy
from mindspore.mindrecord import FileWriter
random = numpy.random.default_rng(0)
kinds = {"feat_ids": ("int32", 39), "feat_vals": ("float32", 39), "label": ("float32", 1)}
writer = FileWriter("train_input_part.mindrecord00")
writer.add_schema({name: {"type": kind, "shape": [-1]} for name, (kind, _) in kinds.items()})
row = lambda: {name: random.integers(0, 2, 1000 * n).astype(t) for name, (t, n) in kinds.items()}
writer.write_raw_data([row() for _ in range(6)])
writer.commit()
"""


def clicks(root: Path, random: Random) -> None:
    (root / "tiny").mkdir()
    command: list[str | Path] = [FRAMEWORKS_PYTHON, "-c", WRITE_CLICKS]
    subprocess.run(command, cwd=root / "tiny", check=True, capture_output=True)


def verses(root: Path, random: Random) -> None:
    write_lines(root / "input.txt", ["O God, O God!", *(sentence(random) for _ in range(8))])


def corpus(root: Path, random: Random) -> None:
    write_lines(root / "data/text8.txt", [" ".join(map(str, random.integers(0, 2000, 1000)))])


def salient_objects(root: Path, random: Random) -> None:
    for name in ("im_aug/0.jpg", "im_aug/1.jpg", "gt_aug/0.png", "gt_aug/1.png"):
        write_image(root / "train_data/DUTS/DUTS-TR/DUTS-TR" / name, random, 64)


def flow_field(root: Path, random: Random) -> None:
    import scipy.io

    shapes = {"X_star": (100, 2), "t": (50, 1), "U_star": (100, 2, 50), "p_star": (100, 50)}
    arrays = {name: random.normal(size=shape) for name, shape in shapes.items()}
    scipy.io.savemat(created(root / "Data/cylinder_nektar_wake.mat"), arrays)


def sessions(root: Path, random: Random) -> None:
    for split in ("train", "test"):
        clicks, targets = random.integers(1, 99, (16, 4)), random.integers(1, 99, 16)
        path = created(root / f"datasets/sample/{split}.txt")
        path.write_bytes(pickle.dumps((clicks.tolist(), targets.tolist())))


def packed_digits(root: Path, random: Random) -> None:
    split = [random.random((8, 784)).round(2).tolist(), random.integers(0, 10, 8).tolist()]
    (root / "datasets/mnist.json.gz").write_bytes(gzip.compress(json.dumps([split] * 3).encode()))


def treebank(root: Path, random: Random) -> None:
    for split in ("train", "valid", "test"):
        write_lines(root / f"TCN/word_cnn/tiny/{split}.txt", (sentence(random) for _ in range(30)))


def ratings(root: Path, random: Random) -> None:
    rows = random.integers(1, 6, (200, 3))
    write_lines(root / "examples/tiny/ratings.dat", ("::".join(map(str, row)) for row in rows))
    (root / "examples/chkpt").mkdir(exist_ok=True)


def episodes(root: Path, random: Random) -> None:
    import h5py

    with h5py.File(created(root / "data/tiny.h5"), "w") as file:
        file["0/action"] = random.integers(0, 20, 8)
        for name in ("0/obs", "0/next_obs"):
            file[name] = random.random((8, 3, 50, 50))


def coloured_digits(root: Path, random: Random) -> None:
    for split in ("train", "test"):
        for index in range(16):
            write_image(root / f"dataset/mnist_m/mnist_m_{split}/{index}.png", random, 28)
        rows = (f"{index}.png {index % 10}" for index in range(16))
        write_lines(root / f"dataset/mnist_m/mnist_m_{split}_labels.txt", rows)


def split_sentences(root: Path, random: Random) -> None:
    for split in ("train", "valid"):
        write_lines(root / f"data/ptb.{split}.txt", (sentence(random) for _ in range(24)))


def traffic(root: Path, random: Random) -> None:
    numpy.savez(created(root / "data/PeMSD4/pems04.npz"), data=random.uniform(1, 9, (200, 4, 1)))


def weather(root: Path, random: Random) -> None:
    import pandas

    hours = pandas.date_range("2020-01-01", periods=160, freq="h", name="date")
    columns = [*map(str, range(11)), "WetBulbCelsius"]
    table = pandas.DataFrame(random.normal(size=(160, 12)), hours, columns)
    table.to_csv(created(root / "tiny/WTH_small.csv"))


def larger_images(root: Path, random: Random) -> None:
    write_classes(root / "tiny", random, 8, 64)


def labelled_series(root: Path, random: Random) -> None:
    for split in ("TRAIN", "TEST"):
        rows = numpy.column_stack([numpy.arange(16) % 2, random.normal(size=(16, 12))])
        numpy.savetxt(created(root / f"datasets/UCR/Tiny/Tiny_{split}.tsv"), rows, delimiter="\t")


def facts(root: Path, random: Random) -> None:
    triples(root / "data", random)


def log_keys(root: Path, random: Random) -> None:
    rows = random.integers(1, 28, (8, 14))
    write_lines(root / "data/hdfs_train", (" ".join(map(str, row)) for row in rows))


def halved_photographs(root: Path, random: Random) -> None:
    for index in range(4):
        write_image(root / f"tiny/large/{index}.png", random, 32)
        write_image(root / f"tiny/small/{index}.png", random, 16)
    write_lines(root / "tiny/list.txt", (f"small/{i}.png large/{i}.png" for i in range(4)))
    config = yaml.safe_load((root / "configs/sr/edsr_div2k_x2.yaml").read_text())
    config["Global"].update(epochs=1, img_size=[3, 16, 16])
    config["Arch"].update(n_resblocks=1, n_feats=4)
    for split in ("Train", "Eval"):
        config["Data"][split]["Dataset"].update(data_root="tiny", index_file="tiny/list.txt")
        config["Data"][split]["DataLoader"].update(num_workers=0)
    train = config["Data"]["Train"]
    train["Dataset"]["ops"][0]["RandomCrop"].update(size=16)
    train["DataLoader"]["batch_sampler"].update(batch_size=8)
    (root / "configs/tiny.yaml").write_text(yaml.safe_dump(config, sort_keys=False))


def spoken_words(root: Path, random: Random) -> None:
    for split in ("training", "validation"):
        numpy.save(created(root / f"tiny/{split}_data.npy"), random.normal(size=(8, 49, 20)))
        numpy.save(root / f"tiny/{split}_label.npy", random.integers(0, 12, 8))


def answers(root: Path, random: Random) -> None:
    rows = (f"{i % 40},{i},{random.integers(5)},{random.integers(2)}" for i in range(400))
    table = root / "datasets/ASSIST2015/2015_100_skill_builders_main_problems.csv"
    write_lines(table, ["user_id,log_id,sequence_id,correct", *rows])
    config = json.loads((root / "config.json").read_text())
    config["train_config"].update(batch_size=8, num_epochs=2, seq_len=10)
    (root / "config.json").write_text(json.dumps(config))


def brain_waves(root: Path, random: Random) -> None:
    import torch

    for split in ("train", "val", "test"):
        samples, labels = torch.tensor(random.normal(size=(8, 1, 178))), torch.arange(8) % 2
        torch.save(
            {"samples": samples, "labels": labels}, created(root / f"data/Epilepsy/{split}.pt")
        )


def road_speeds(root: Path, random: Random) -> None:
    numpy.savetxt(root / "data/metr-la/vel.csv", random.uniform(1, 70, (140, 207)), delimiter=",")


def houses(root: Path, random: Random) -> None:
    numpy.savetxt(created(root / "work/housing.data"), random.random((60, 14)))


def server_metrics(root: Path, random: Random) -> None:
    arrays = {split: random.random((120, 38), numpy.float32) for split in ("train", "test")}
    for split, array in (arrays | {"test_label": random.integers(0, 2, 120)}).items():
        path = root / f"datasets/ServerMachineDataset/processed/machine-1-1_{split}.pkl"
        created(path).write_bytes(pickle.dumps(array))


def shapes(root: Path, random: Random) -> None:
    write_lines(root / "tiny/synsetoffset2category.txt", ["Bag 0", "Cap 1"])
    for index in range(16):
        folder = root / f"tiny/{index % 2}"
        numpy.savetxt(created(folder / f"points/{index}.pts"), random.normal(size=(16, 3)))
        numpy.savetxt(created(folder / f"points_label/{index}.seg"), numpy.ones(16))
    names = json.dumps([f"shapes/{index % 2}/{index}" for index in range(16)])
    for split in ("train", "test"):
        created(root / f"tiny/train_test_split/shuffled_{split}_file_list.json").write_text(names)


def few_shots(root: Path, random: Random) -> None:
    for index in range(8):
        write_image(root / f"tiny/images/{index}.jpg", random, 84)
    for split in ("train", "val", "test"):
        rows = (f"{index}.jpg,class{index % 2}" for index in range(8))
        write_lines(root / f"tiny/{split}.csv", ["filename,label", *rows])


def road_network(root: Path, random: Random) -> None:
    numpy.savetxt(created(root / "tiny/vel.csv"), random.uniform(1, 70, (140, 4)), delimiter=",")
    numpy.savetxt(root / "tiny/adj_mat.csv", 1 - numpy.eye(4), delimiter=",")


def exercises(root: Path, random: Random) -> None:
    logs = [
        {
            "user_id": 1 + i % 8,
            "exer_id": 1 + i % 7,
            "score": i % 3 % 2,
            "knowledge_code": [1 + i % 5],
        }
        for i in range(128)
    ]
    created(root / "data/train_set.json").write_text(json.dumps(logs))
    (root / "data/val_set.json").write_text(json.dumps([{"user_id": 1, "logs": logs[:8]}]))


def skills(root: Path, random: Random) -> None:
    rows = (f"{index % 20},{random.integers(4)},{random.integers(2)}" for index in range(120))
    write_lines(root / "data/tiny.csv", ["user_id,skill_id,correct", *rows])


def noisy_photographs(root: Path, random: Random) -> None:
    for index in range(4):
        for kind, side in (("GT", 32), ("Noisy", 32), ("LQ", 8)):
            for split in ("train", "valid"):
                write_image(root / f"tiny/{split}/{kind}/{index}.PNG", random, side)
    config = yaml.safe_load((root / "training_1card.yml").read_text())
    config["OPTIM"].update(BATCH_SIZE=2, NUM_ITERS=5)
    config["TRAINING"].update(GT_SIZE=16, TRAIN_DIR="tiny/train", VAL_DIR="tiny/valid")
    (root / "training_1card.yml").write_text(yaml.safe_dump(config))
    created(root / "pretrained/default_invdn.pdparams").write_bytes(pickle.dumps({}))


def hazy_photographs(root: Path, random: Random) -> None:
    for index in range(10):
        write_image(root / f"data/images/room_{index}.jpg", random, 16)
        write_image(root / f"data/data/room_{index}_1.jpg", random, 16)


def rated_entities(root: Path, random: Random) -> None:
    ratings = numpy.column_stack([random.integers(0, 8, (240, 2)), numpy.arange(240) % 2])
    numpy.savetxt(created(root / "data/tiny/ratings_final.txt"), ratings, "%d")
    edges = (f"{index % 8} {index % 2} {random.integers(8)}" for index in range(32))
    write_lines(root / "data/tiny/kg_final.txt", edges)


def interactions(root: Path, random: Random) -> None:
    rows = [f"{1 + index % 8}\t{1 + index}\t{index}" for index in range(32)]
    write_lines(root / "data/tiny/train.csv", ["user_id\titem_id\ttime", *rows])
    for split in ("dev", "test"):
        held_out = (f"{row}\t[9, 10]" for row in rows[:8])
        write_lines(
            root / f"data/tiny/{split}.csv", ["user_id\titem_id\ttime\tneg_items", *held_out]
        )


def blocks(root: Path, random: Random) -> None:
    path = created(root / "data/randact_traj_length_100_n_trials_1000_n_contexts_1.npy")
    numpy.save(path, random.integers(0, 256, (20, 1, 1, 32, 32, 3), numpy.uint8))
    (root / "results").mkdir(exist_ok=True)
