# What PyTorch's APIs take and return, beyond tables/tensor_results.tsv.
pack: torch-api
api:
  synonyms:
    torch_npu.npu: torch.npu
    torch.amp.autocast_mode.autocast: torch.autocast
    torch.amp.autocast: torch.autocast
    torch.amp.grad_scaler.GradScaler: torch.amp.GradScaler
    torch.GradScaler: torch.amp.GradScaler
    torch.nn.parallel.DataParallel: torch.nn.DataParallel
    torch.nn.parallel.data_parallel.DataParallel: torch.nn.DataParallel
    torch.nn.parallel.distributed.DistributedDataParallel: torch.nn.parallel.DistributedDataParallel
    torch.nn.modules.module.Module: torch.nn.Module
    torch.nn.modules.Module: torch.nn.Module
    torch.nn.parameter.Parameter: torch.nn.Parameter
    torch.utils.data.dataloader.DataLoader: torch.utils.data.DataLoader
    torch.distributed.distributed_c10d.init_process_group: torch.distributed.init_process_group
    torch.serialization.load: torch.load
    torchvision.ops.boxes: torchvision.ops
    torch.float: torch.float32
    torch.double: torch.float64
    torch.half: torch.float16
    torch.long: torch.int64
    torch.int: torch.int32
    torch.cfloat: torch.complex64
    torch.cdouble: torch.complex128
    lightning.pytorch: pytorch_lightning
    lightning.Trainer: pytorch_lightning.Trainer

  names: [torch.device, torch.load, torch.autocast]
  translators: [best_device, host_name, own_card]

  attributes:
    torch.Tensor.device: device
    torch.Tensor.data: tensor
    torch.Tensor.grad: tensor
    torch.Tensor.T: tensor
    torch.nn.Module.weight: tensor
    torch.nn.Module.bias: tensor
    torch.nn.Module.module: module

  results:
    - kind: module
      of: [torch.nn.<Class>, torch.nn.parallel.DistributedDataParallel, torch.nn.modules.loss._Loss,
           torch.nn.modules.batchnorm._BatchNorm, torch.distributed.fsdp.FullyShardedDataParallel,
           torchvision.models.<function>, torchvision.models.<Class>, timm.create_model,
           transformers.PreTrainedModel, pytorch_lightning.LightningModule, lightning.LightningModule]
    - {kind: string, placement: device, of: [best_device]}
    - {kind: optimizer, of: [torch.optim.<Class>, torch_npu.optim.<Class>]}
    - {kind: loader, of: [torch.utils.data.DataLoader]}
    - {kind: device, of: [torch.device, torch.accelerator.current_accelerator]}
    - kind: integer
      of: [torch.cuda.current_device, torch.npu.current_device, torch.cuda.device_count,
           torch.npu.device_count, torch.distributed.get_rank, torch.distributed.get_world_size]
    - kind: tensor
      of: [torch.Tensor, torch.nn.functional.<function>, torch.nn.Parameter, torch.autograd.Variable,
           torch.einsum, torch.norm, torch.nn.Linear.__call__, torch.nn.Conv1d.__call__,
           torch.nn.Conv2d.__call__, torch.nn.Conv3d.__call__, torch.nn.Embedding.__call__,
           torch.nn.LayerNorm.__call__, torch.nn.BatchNorm2d.__call__, torch.nn.ReLU.__call__,
           torch.nn.Dropout.__call__, torch.nn.CrossEntropyLoss.__call__, torch.nn.MSELoss.__call__]
    # New tensors are on the host unless a `device` argument says otherwise.
    - kind: tensor
      placement: host
      of:
        [torch.tensor, torch.zeros, torch.ones, torch.empty, torch.full, torch.arange, torch.eye,
         torch.linspace, torch.logspace, torch.rand, torch.randn, torch.from_numpy, torch.FloatTensor, torch.sparse_coo_tensor]
    - {kind: tensor, placement: host, dtype: int64, of: [torch.randint, torch.randperm, torch.LongTensor]}
    - {kind: tensor, same_as: receiver, of: [torch.Tensor.to, torch.Tensor.clone, torch.Tensor.detach, torch.Tensor.contiguous]}
    - {kind: tensor, same_as: receiver, placement: device, of: [torch.Tensor.cuda, torch.Tensor.npu]}
    - {kind: tensor, same_as: receiver, placement: host, of: [torch.Tensor.cpu]}
    - {kind: tensor, dtype: float16, of: [torch.Tensor.half]}
    - {kind: tensor, dtype: bfloat16, of: [torch.Tensor.bfloat16]}
    - {kind: tensor, dtype: float32, of: [torch.Tensor.float]}
    - {kind: tensor, dtype: float64, of: [torch.Tensor.double]}
    - {kind: tensor, dtype: int64, of: [torch.Tensor.long, torch.Tensor.argmax, torch.Tensor.argsort, torch.argmax, torch.argsort]}
    - {kind: tensor, dtype: int32, of: [torch.Tensor.int]}
    - {kind: tensor, dtype: complex128, of: [torch.Tensor.cdouble]}
    - kind: tensor
      dtype: complex64
      of: [torch.Tensor.cfloat, torch.polar, torch.complex, torch.view_as_complex, torch.fft.fft,
           torch.fft.fft2, torch.fft.fftn, torch.fft.rfft, torch.fft.rfft2, torch.fft.rfftn]
    - kind: tensor
      dtype: bool
      of: [torch.Tensor.bool, torch.Tensor.eq, torch.Tensor.ne, torch.Tensor.gt, torch.Tensor.ge,
           torch.Tensor.lt, torch.Tensor.le, torch.Tensor.isnan, torch.eq, torch.ne, torch.gt, torch.ge,
           torch.lt, torch.le, torch.isnan, torch.isinf, torch.isfinite, torch.isin, torch.logical_and,
           torch.logical_or, torch.logical_not]
    # Paddle and MindSpore have `astype`, and an object of unknown class is looked up here.
    - {kind: tensor, of: [torch.Tensor.astype, torch.Tensor.type]}
    - kind: module
      same_as: receiver
      of: [torch.nn.Module.to, torch.nn.Module.cuda, torch.nn.Module.npu, torch.nn.Module.cpu,
           torch.nn.Module.train, torch.nn.Module.eval, torch.nn.Module.half, torch.nn.Module.float,
           torch.nn.Module.double, torch.nn.Module.bfloat16, torch.nn.Module.apply,
           torch.nn.Module.requires_grad_]
    - {same_as: first-argument, of: [torch.compile, torch.jit.script, torch.nn.SyncBatchNorm.convert_sync_batchnorm]}

  signatures:
    - {of: [torch.Tensor.to, torch.nn.Module.to], parameters: [device, dtype, non_blocking]}
    - {of: [torch.Tensor.cuda, torch.Tensor.npu], parameters: [device, non_blocking]}
    - {of: [torch.device], parameters: [device, index]}
    - {of: [torch.load], parameters: [f, map_location]}
    - {of: [torch.jit.load], parameters: [f, map_location]}
    - {of: [torch.hub.load_state_dict_from_url, torch.utils.model_zoo.load_url], parameters: [url, model_dir, map_location]}
    - {of: [safetensors.torch.load_file], parameters: [filename, device]}
    - {of: [torch.autocast], parameters: [device_type, dtype, enabled]}
    - {of: [torch.amp.GradScaler], parameters: [device, init_scale]}
    - of: [torch.cuda.amp.GradScaler, torch.cuda.amp.grad_scaler.GradScaler]
      parameters: [init_scale, growth_factor, backoff_factor, growth_interval, enabled]
    - of: [torch.is_autocast_enabled, torch.set_autocast_enabled, torch.get_autocast_dtype,
           torch.set_autocast_dtype, torch.amp.is_autocast_available,
           torch.distributed.init_device_mesh, torch.distributed.device_mesh.init_device_mesh,
           torch.distributed.device_mesh.DeviceMesh, torch.distributed.tensor.DeviceMesh]
      parameters: [device_type]
    - of: [torch.nn.Module.cuda, torch.nn.Module.npu, torch.Generator, torch.Stream, torch.Event,
           torch.set_default_device, torch.get_device_module, torch.Tensor.pin_memory,
           torch.distributed.get_default_backend_for_device, torch.accelerator.set_device_index,
           torch.accelerator.synchronize,
           torch.cuda.set_device, torch.cuda.device, torch.cuda.synchronize, torch.cuda.Stream,
           torch.cuda.current_stream, torch.cuda.default_stream, torch.cuda.get_device_name,
           torch.cuda.get_device_properties, torch.cuda.get_device_capability, torch.cuda.mem_get_info,
           torch.cuda.memory_allocated, torch.cuda.max_memory_allocated, torch.cuda.memory_reserved,
           torch.cuda.max_memory_reserved, torch.cuda.memory_stats, torch.cuda.memory_summary,
           torch.cuda.reset_peak_memory_stats, torch.cuda.reset_max_memory_allocated,
           torch.cuda.get_rng_state, torch.cuda.utilization,
           torch.npu.set_device, torch.npu.device, torch.npu.synchronize, torch.npu.Stream,
           torch.npu.current_stream, torch.npu.default_stream, torch.npu.get_device_name,
           torch.npu.get_device_properties, torch.npu.mem_get_info, torch.npu.memory_allocated,
           torch.npu.max_memory_allocated, torch.npu.memory_reserved, torch.npu.max_memory_reserved,
           torch.npu.memory_stats, torch.npu.memory_summary, torch.npu.reset_peak_memory_stats,
           torch.npu.reset_max_memory_allocated, torch.npu.get_rng_state, torch.npu.utilization]
      parameters: [device]
    - {of: [torch.cuda.set_rng_state, torch.npu.set_rng_state], parameters: [new_state, device]}
    - of: [torch.cuda.set_per_process_memory_fraction, torch.npu.set_per_process_memory_fraction]
      parameters: [fraction, device]
    - {of: [torch.distributed.init_process_group, torch.distributed.Backend, torch.distributed.is_backend_available], parameters: [backend]}
    - {of: [torch.distributed.new_group], parameters: [ranks, timeout, backend]}
    - {of: [torch.nn.parallel.DistributedDataParallel, torch.nn.DataParallel], parameters: [module, device_ids, output_device]}
    - {of: [torch.set_default_tensor_type], parameters: [t]}
    - {of: [torch.utils.data.random_split], parameters: [dataset, lengths, generator]}
    - {of: [torch.utils.data.RandomSampler], parameters: [data_source, replacement, num_samples, generator]}
    - {of: [deepspeed.init_distributed], parameters: [dist_backend]}
    - {of: [mmengine.dist.init_dist, mmcv.runner.init_dist], parameters: [launcher, backend]}

  devices:
    words: [cuda]
    npu_words: [npu]
    other_words: [cpu]
    parameters: [device, device_type, device_name, device_id, device_ids, devices, output_device,
                 map_location, device_map, pin_memory_device, use_device, torch_device, target_device]
    methods: [to, to_empty, to_device, cuda, npu]
    sources: [torch.get_default_device, torch.accelerator.current_accelerator]
    patched:
      [.to, .to_empty, torch.device, torch.load, torch.autocast, torch.Generator, torch.set_default_device,
       torch.tensor, torch.as_tensor, torch.zeros, torch.ones, torch.empty, torch.full, torch.arange,
       torch.eye, torch.linspace, torch.logspace, torch.rand, torch.randn, torch.randint,
       torch.randperm, torch.normal, torch.zeros_like, torch.ones_like, torch.empty_like,
       torch.full_like, torch.rand_like, torch.randn_like, torch.cuda.set_device, torch.cuda.device,
       torch.cuda.synchronize, torch.cuda.get_device_name, torch.cuda.get_device_properties,
       torch.cuda.memory_allocated, torch.cuda.max_memory_allocated, torch.cuda.memory_reserved]
  backends:
    words: [nccl]
    npu_words: [hccl]
    other_words: [gloo]
    parameters: [backend, dist_backend, ddp_backend, distributed_backend, process_group_backend,
                 communication_backend_name, comm_backend_name]
    sources: [torch.distributed.get_backend, torch.distributed.get_backend_config,
              torch.distributed.get_default_backend_for_device]
    patched: [torch.distributed.init_process_group, torch.distributed.new_group]

# Code that fixes define near the top of a file. It runs on Python 3.7 and needs only torch.
snippets:
  ACCEL_TYPE: |
    try:
        import torch_npu  # noqa: F401

        $ACCEL_TYPE = "npu"
    except (ImportError, RuntimeError):  # Not an Ascend host.
        $ACCEL_TYPE = "cuda"
  accel: |
    $accel = $torch.npu if $ACCEL_TYPE == "npu" else $torch.cuda
  # device_count() asks without starting the runtime, so a later change of the visible cards counts.
  best_device: |
    def $best_device(device=None):
        """The NPU or GPU, by index if one is given; the CPU on a host that has neither."""
        if $accel.device_count() == 0:
            return "cpu"
        if str(device).isdigit():
            return "{}:{}".format($ACCEL_TYPE, device)
        return device or $ACCEL_TYPE
  best_backend: |
    def $best_backend():
        """The collective backend for this host."""
        if $accel.device_count() == 0:
            return "gloo"
        return "hccl" if $ACCEL_TYPE == "npu" else "nccl"
  host_name: |
    def $host_name(setting):
        """A device or backend name from the user or a config file, as this host spells it."""
        if hasattr(setting, "items"):
            return {key: $host_name(value) for key, value in setting.items()}
        if isinstance(setting, list):
            return [$host_name(item) for item in setting]
        kind, _, index = str(setting).partition(":")
        if kind in ("cuda", "npu") and (index.isdigit() or not index):
            return $best_device(index)
        return $best_backend() if setting in ("nccl", "hccl") else setting
  npu_capability: |
    def $npu_capability(device=None):
        """The NPU has no compute capability: answers as a GPU with the same bfloat16 support."""
        return (8, 0) if $torch.npu.is_available() and $torch.npu.is_bf16_supported() else (7, 0)
  NPU_CAPABILITY: |
    # transfer_to_npu makes is_cuda true, and torch.distributed.broadcast then asks for this.
    $NPU_CAPABILITY = $os.environ.setdefault("TORCH_NPU_DEVICE_CAPABILITY", "8.0")
  to_best_device: |
    def $to_best_device(value, *args, **kwargs):
        """Like value.cuda(), on the device that this host has."""
        for owner in type(value).__mro__:
            own_method = vars(owner).get("cuda")
            if own_method and not owner.__module__.startswith("torch."):
                return own_method(value, *args, **kwargs)
        return value.to($best_device(args[0] if args else kwargs.pop("device", None)), **kwargs)
  restore_on_npu: |
    def $restore_on_npu(storage, location):
        """For torch.load: what was saved on a GPU goes to the NPU with the same index."""
        return $torch.serialization.default_restore_location(storage, location.replace("cuda", "npu"))
  restore_on_best_device: |
    def $restore_on_best_device(storage, location):
        """For torch.load: what was saved on a GPU or NPU goes to the device that this host has."""
        if location != "cpu":
            location = $best_device(location.partition(":")[2] or 0)
        return $torch.serialization.default_restore_location(storage, location)
  restore_by_table: |
    def $restore_by_table(table):
        """For torch.load: transfer_to_npu would rename the keys, which name the saved devices."""

        def restore(storage, location):
            target = "npu".join(str(table.get(location, location)).split("cuda"))
            return $torch.serialization.default_restore_location(storage, target)

        return restore
