"""Seeded random data, in the layout that each program expects under its own folder."""

import datetime
import string
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy
from PIL import Image

Random = numpy.random.Generator
LETTERS = list(string.ascii_lowercase)
CLASSES = ("first", "second")


def created(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def write_lines(path: Path, lines: Iterable[str]) -> None:
    created(path).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


def write_image(path: Path, random: Random, side: int) -> None:
    Image.fromarray(random.integers(0, 256, (side, side, 3), numpy.uint8)).save(created(path))


def sentence(random: Random) -> str:
    return " ".join(random.choice(LETTERS, random.integers(4, 12)))


def nothing(root: Path, random: Random) -> None:
    """For programs that simulate their data, or take a data set that the harness fakes."""


def token_files(root: Path, random: Random) -> None:
    for split in ("train", "val"):
        random.integers(0, 64, 2000, numpy.uint16).tofile(created(root / f"data/tiny/{split}.bin"))


def boxes(root: Path, random: Random) -> None:
    for index in range(8):
        write_image(root / f"tiny/images/{index}.png", random, 64)
        box = " ".join(f"{value:.3f}" for value in random.uniform(0.3, 0.6, 4))
        write_lines(root / f"tiny/labels/{index}.txt", [f"{index % 2} {box}"])
    settings = ["path: tiny", "train: images", "val: images", f"names: {list(CLASSES)}"]
    write_lines(root / "tiny.yaml", settings)
    # yolov5 downloads these when they are missing. This run reads neither.
    for placeholder in ("Arial.ttf", "yolov5n.pt"):
        (root / placeholder).touch()


def image_folder(folder: Path, random: Random) -> None:
    for index in range(16):
        write_image(folder / CLASSES[index % 2] / f"{index}.png", random, 40)


def image_classes(root: Path, random: Random) -> None:
    image_folder(root / "tiny/train", random)


def landscapes(root: Path, random: Random) -> None:
    # The program hard-codes this Windows path, which is a plain folder name elsewhere.
    image_folder(root / r"C:\Users\dome\datasets\landscape_img_folder", random)


def masks(root: Path, random: Random) -> None:
    for index in range(8):
        write_image(root / f"data/imgs/{index}.png", random, 64)
        mask = random.integers(0, 2, (64, 64), numpy.uint8)
        Image.fromarray(mask).save(created(root / f"data/masks/{index}_mask.png"))


def headlines(root: Path, random: Random) -> None:
    folder = root / "THUCNews/data"
    write_lines(folder / "class.txt", CLASSES)
    for split in ("train", "dev", "test"):
        write_lines(folder / f"{split}.txt", (f"{sentence(random)}\t{i % 2}" for i in range(128)))
    (folder / "vocab.pkl").unlink(missing_ok=True)


def bert_and_news(root: Path, random: Random) -> None:
    import torch
    import transformers

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *LETTERS]
    write_lines(root / "tiny_bert/vocab.txt", words)
    torch.manual_seed(0)
    sizes: dict[str, Any] = {"hidden_size": 32, "intermediate_size": 64, "num_attention_heads": 2}
    config = transformers.BertConfig(vocab_size=len(words), num_hidden_layers=2, **sizes)
    transformers.BertModel(config).save_pretrained(root / "tiny_bert")
    write_lines(root / "data/cnews/labels.txt", CLASSES)
    for split in ("train", "test"):
        lines = (f"{CLASSES[i % 2]}\t{sentence(random)}" for i in range(32))
        write_lines(root / f"data/cnews/cnews.{split}.txt", lines)


def hourly_series(root: Path, random: Random) -> None:
    start = datetime.datetime(2020, 1, 1)
    rows = (
        ",".join(map(str, [start + datetime.timedelta(hours=hour), *random.normal(size=3)]))
        for hour in range(160)
    )
    write_lines(root / "data/ETT/tiny.csv", ["date,a,b,OT", *rows])


def citations(root: Path, random: Random) -> None:
    papers = 1500  # The program hard-codes its splits up to this index.
    rows = (
        " ".join(map(str, [paper, *random.integers(1, 4, 8), CLASSES[paper % 2]]))
        for paper in range(papers)
    )
    write_lines(root / "data/cora/cora.content", rows)
    pairs = random.integers(0, papers, (3000, 2))
    write_lines(root / "data/cora/cora.cites", (f"{cited} {citing}" for cited, citing in pairs))
