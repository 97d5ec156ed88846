"""The programs, and how to run each for a few steps."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from public_programs import tiny_data


@dataclass(frozen=True)
class Recipe:
    repository: str
    commit: str
    kind: str
    command: str
    """The arguments to Python. {records} is a scratch folder."""
    write_data: Callable[[Path, tiny_data.Random], None] = tiny_data.nothing
    folder: str = "."
    """Where in the checkout the command runs."""
    batch_size: int | None = None
    """The most for any DataLoader, for a program with no option for it."""
    stop_after: int | None = None
    """Losses after which to stop a program that has no option for its length."""
    framework: str = "torch"

    @property
    def name(self) -> str:
        return self.repository.split("/")[1]


RECIPES = [
    Recipe(
        "karpathy/nanoGPT",
        "3adf61e154c3fe3fca428ad6bc3818b27a3b8291",
        "GPT",
        "train.py --dataset=tiny --n_layer=2 --n_head=2 --n_embd=32 --block_size=16 --batch_size=4"
        " --gradient_accumulation_steps=1 --max_iters=7 --warmup_iters=1 --eval_interval=4"
        " --eval_iters=1 --compile=False",
        tiny_data.token_files,
    ),
    Recipe(
        "ultralytics/yolov5",
        "5081342f04fb287fc2e5f2b5a4e06752b7937b1c",
        "Detection",
        "train.py --data tiny.yaml --weights '' --cfg yolov5n.yaml --img 64 --batch-size 2"
        " --epochs 2 --workers 0 --device 0 --noplots",
        tiny_data.boxes,
    ),
    Recipe(
        "eriklindernoren/PyTorch-GAN",
        "36d3c77e5ff20ebe0aeefd322326a134a279b93e",
        "GAN (WGAN-GP)",
        "wgan_gp.py --n_epochs 1 --batch_size 4 --n_critic 1",
        folder="implementations/wgan_gp",
    ),
    Recipe(
        "649453932/Chinese-Text-Classification-Pytorch",
        "6cb26819af7b646275aff8a4693676f2849e67f6",
        "RNN (BiLSTM)",
        "run.py --model TextRNN --embedding random",
        tiny_data.headlines,
    ),
    Recipe(
        "kentaroy47/vision-transformers-cifar10",
        "5bb83d36018b314c3020558541015bb01bce15bc",
        "ViT",
        "train_cifar10.py --net vit --dimhead 32 --patch 8 --bs 4 --n_epochs 2",
    ),
    Recipe(
        "dome272/Diffusion-Models-pytorch",
        "be352208d0576039fec061238c0e4385a562a2d4",
        "Diffusion (DDPM)",
        "ddpm.py",
        tiny_data.landscapes,
        batch_size=1,
        stop_after=4,
    ),
    Recipe(
        "vwxyzjn/cleanrl",
        "fe8d8a03c41a7ef5b523e2e354bd01c363e786bb",
        "RL (PPO)",
        "cleanrl/ppo.py --total-timesteps 128 --num-envs 2 --num-steps 32 --update-epochs 1",
    ),
    Recipe(
        "taishan1994/pytorch_bert_chinese_text_classification",
        "8e3166b98c784f972d17df17ddeb56e3e494184b",
        "transformers fine-tune (BERT)",
        "main.py --bert_dir tiny_bert --log_dir . --num_tags 2 --max_seq_len 16 --train_epochs 1"
        " --train_batch_size 4 --lr 1e-3 --do_train",
        tiny_data.bert_and_news,
    ),
    Recipe(
        "milesial/Pytorch-UNet",
        "21d7850f2af30a9695bbeea75f3136aa538cfc4a",
        "Segmentation (U-Net)",
        "train.py --epochs 1 --batch-size 1 --validation 25 --bilinear --amp",
        tiny_data.masks,
    ),
    Recipe(
        "yunjey/pytorch-tutorial",
        "0500d3df5a2a8080ccfccbc00aca0eacc21818db",
        "VAE",
        "main.py",
        folder="tutorials/03-advanced/variational_autoencoder",
    ),
    Recipe(
        "zhouhaoyi/Informer2020",
        "29f2a739226a509202a092b464163da81fa74960",
        "Time series",
        "main_informer.py --model informer --data custom --data_path tiny.csv --enc_in 3 --dec_in 3"
        " --c_out 3 --seq_len 16 --label_len 8 --pred_len 4 --d_model 16 --n_heads 2 --d_ff 32"
        " --batch_size 12 --train_epochs 1 --itr 1 --use_amp",
        tiny_data.hourly_series,
    ),
    Recipe(
        "HobbitLong/SupContrast",
        "66a8fe53880d6a1084b2e4e0db0a019024d6d41a",
        "Contrastive, DataParallel",
        "main_supcon.py --model resnet18 --batch_size 4 --epochs 1 --num_workers 0",
    ),
    Recipe(
        "facebookresearch/moco",
        "3b42c2a12afd20da783501e87c3ea837c054397c",
        "Self-supervised, DDP on 2 devices",
        "main_moco.py tiny --arch resnet18 --batch-size 2 --moco-k 16 --epochs 1 --workers 0"
        " --multiprocessing-distributed --world-size 1 --rank 0 --dist-url file://{records}/store",
        tiny_data.image_classes,
    ),
    Recipe(
        "tkipf/pygcn",
        "1600b5b748b3976413d1e307540ccc62605b4d6d",
        "Graph network, sparse",
        "train.py --epochs 8",
        tiny_data.citations,
        folder="pygcn",
    ),
]
