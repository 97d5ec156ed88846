# What the conversion must know about names, beyond the mappings.
tables:
  # What `in` may say. A home that ends in `_` makes the in-place form of a method.
  homes:
    torch: torch
    Tensor: torch.Tensor
    Tensor_: torch.Tensor
    Module: torch.nn.Module
    nn: torch.nn
    F: torch.nn.functional
    init: torch.nn.init
    utils: torch.nn.utils
    rnn: torch.nn.utils.rnn
    Embedding: torch.nn.Embedding
    linalg: torch.linalg
    optim: torch.optim
    Optimizer: torch.optim.Optimizer
    schedulers: torch.optim.lr_scheduler
    Scheduler: torch.optim.lr_scheduler.LRScheduler
    amp: torch.amp
    cuda-amp: torch.cuda.amp
    autograd: torch.autograd
    checkpoint: torch.utils.checkpoint
    cuda: torch.cuda
    mps: torch.backends.mps
    accelerator: torch.accelerator
    distributed: torch.distributed
    jit: torch.jit
    data: torch.utils.data
    datasets: torchvision.datasets
    transforms: torchvision.transforms
    Interpolation: torchvision.transforms.InterpolationMode
    images: torchvision.utils
    einops: einops
    einops-layers: einops.layers.torch
  synonyms:
    torch.nn.modules.module: torch.nn
    torch.nn.modules.activation: torch.nn
    torch.nn.modules.batchnorm: torch.nn
    torch.nn.modules.container: torch.nn
    torch.nn.modules.conv: torch.nn
    torch.nn.modules.dropout: torch.nn
    torch.nn.modules.linear: torch.nn
    torch.nn.modules.loss: torch.nn
    torch.nn.modules.normalization: torch.nn
    torch.nn.modules.pooling: torch.nn
    torch.nn.modules: torch.nn
    torch.nn.parameter: torch.nn
    torch.nn.parallel.DataParallel: torch.nn.DataParallel
    torch.optim.optimizer: torch.optim
    torch.random.manual_seed: torch.manual_seed
    torch.amp.autocast: torch.autocast
    torch.GradScaler: torch.amp.GradScaler
    torch.utils.data.dataloader: torch.utils.data
    torch.utils.data.dataset: torch.utils.data
    torch.utils.data.sampler: torch.utils.data
    torch.cuda.FloatTensor: torch.FloatTensor
    torch.cuda.LongTensor: torch.LongTensor
    torch.cuda.IntTensor: torch.IntTensor
    torch.cuda.ByteTensor: torch.ByteTensor
    torch.cuda.BoolTensor: torch.BoolTensor
    torch.npu: torch.cuda
    torch_npu.npu: torch.cuda
    torchvision.transforms.transforms: torchvision.transforms
  # How the code of the mappings and helpers gets each name.
  imports:
    ms: import mindspore as ms
    mint: from mindspore import mint
    nn: from mindspore import nn
    ops: from mindspore import ops
    init: from mindspore.common import initializer as init
    optim: from mindspore.experimental import optim
    vision: from mindspore.dataset import vision
    BatchSampler: from mindspore.dataset.dataloader import BatchSampler
    DataLoader: from mindspore.dataset.dataloader import DataLoader
    Dataset: from mindspore.dataset.dataloader import Dataset
    IterableDataset: from mindspore.dataset.dataloader import IterableDataset
    RandomSampler: from mindspore.dataset.dataloader import RandomSampler
    Sampler: from mindspore.dataset.dataloader import Sampler
    SequentialSampler: from mindspore.dataset.dataloader import SequentialSampler
    TensorDataset: from mindspore.dataset.dataloader import TensorDataset
    default_collate: from mindspore.dataset.dataloader import default_collate
    PIL: import PIL.Image
    base64: import base64
    collections: import collections
    contextlib: import contextlib
    gzip: import gzip
    io: import io
    json: import json
    math: import math
    np: import numpy as np
    os: import os
    pickle: import pickle
    re: import re
    safetensors: import safetensors.numpy
  # Other spellings of a keyword that torch accepts.
  keywords: {axis: dim, keepdims: keepdim}
  # Keywords that any call may have, as long as they say what happens anyway.
  usual: {requires_grad: "False", out: None, generator: None, dtype: None, size_average: None, reduce: None, volatile: "False"}
  # The sorts of attributes that the project does not set itself.
  attributes: {shape: number, ndim: number, dtype: dtype, device: device, in_features: number, out_features: number}
  # What MindSpore calls the `weight` of a layer. Beside `gamma`, the bias is `beta`.
  weights:
    torch.nn.BatchNorm1d: gamma
    torch.nn.BatchNorm2d: gamma
    torch.nn.BatchNorm3d: gamma
    torch.nn.GroupNorm: gamma
    torch.nn.LayerNorm: gamma
    torch.nn.Embedding: embedding_table
    torch.nn.Embedding.from_pretrained: embedding_table
  # The note for what has no mapping, by the longest prefix.
  advice:
    torch.autograd: autograd
    torch.Tensor.requires_grad_: autograd
    torch.distributed: several-cards
    torch.multiprocessing: several-cards
    torch.nn.parallel: several-cards
    torch.utils.data.distributed: several-cards
    torch.utils.data.DistributedSampler: several-cards
    torch.jit: export
    torch.onnx: export
    torch.utils.tensorboard: tensorboard
    torchvision.models: model-zoo
    torch.hub: model-zoo

lists:
  # Packages whose imports go.
  converted: torch torchvision torch_npu einops
  built-on-torch: >
    accelerate apex bitsandbytes deepspeed detectron2 diffusers fairscale fairseq flash_attn kornia
    lightning mmcv mmdet mmengine mmseg open_clip peft pytorch_lightning segmentation_models_pytorch
    thop timm torch_geometric torch_scatter torch_sparse torchaudio torchinfo torchmetrics
    torchsummary torchtext triton ultralytics xformers
  # Nothing that comes out of these is a tensor.
  foreign: argparse cv2 h5py logging matplotlib numpy os pandas pathlib PIL re scipy skimage sklearn
  # Their objects share methods with tensors.
  arrays: cv2 h5py numpy pandas PIL scipy skimage sklearn
  numbers: >
    builtins.bool builtins.float builtins.int builtins.len builtins.round time.monotonic
    time.perf_counter time.time random.random random.uniform random.randint
  # Members that arrays, frames, strings and containers have too.
  shared: >
    abs add all any argmax argmin argsort clip conj copy corr cov cummax cummin cumprod cumsum diagonal
    diff div divide dot dtype eq flatten floor ceil ge gt imag index isin item le lt max mean median
    min mode mul multiply ndim ne nonzero pow prod put quantile ravel real repeat reshape resize round
    searchsorted select shape sort split square squeeze std sub subtract sum swapaxes T take tolist
    trace transpose unique values var where
  # So common elsewhere that only a known tensor counts.
  everyday: add apply copy data get index indices items keys log mode name names new_child resize select sort split values
  # Their result shares memory with their object.
  views: >
    T chunk contiguous cpu cuda data detach expand expand_as flatten float narrow permute reshape
    select split squeeze t to transpose type type_as unbind unsqueeze view view_as
  # Methods that hold on to their argument.
  keepers: append appendleft insert put register_buffer setdefault
  # Methods that give an item which their container still holds.
  getters: get
  # In-place methods that change the shape and leave the values.
  reshapers: squeeze_ unsqueeze_
  # In-place methods that do not read the old values.
  fillers: bernoulli_ copy_ fill_ normal_ random_ uniform_ zero_ masked_fill_ add_ sub_ index_fill_ scatter_
  # Give values and indices as a named pair.
  pairs: kthvalue max median min sort topk cummax
  without-gradient: argmax data detach device dtype item ndim numel numpy shape size tolist
  # Keywords that say where or how fast, and never what.
  dropped: >
    capturable device foreach fused inplace layout map_location memory_format mmap non_blocking
    pin_memory pin_memory_device verbose weights_only
  settings: >
    torch.backends.cudnn.allow_tf32 torch.backends.cudnn.benchmark torch.backends.cudnn.deterministic
    torch.backends.cudnn.enabled torch.backends.cuda.matmul.allow_tf32
  work-in-place: >
    torch.nn.Dropout torch.nn.ELU torch.nn.Hardswish torch.nn.LeakyReLU torch.nn.ReLU torch.nn.ReLU6
    torch.nn.SiLU
  # Their counterparts failed when they were compiled in graph mode.
  eager-only: >
    einops.layers.torch.Rearrange einops.rearrange einops.repeat torch.einsum torch.inference_mode
    torch.no_grad torch.set_grad_enabled
  # Attributes that a Cell uses itself.
  reserved: >
    cell_type cells cls_name compile compiled construct offload param_prefix phase recompute
    requires_grad shard
