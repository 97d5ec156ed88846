title: PyTorch
launched: LOCAL_RANK
launch: |
  exec "$python" -m torch.distributed.run --nnodes "$nodes" --node_rank "$node_rank" \
    --nproc_per_node "$cards" --master_addr "$master" --master_port "$port" -- "$script" "$@"
links:
  start: https://docs.pytorch.org/docs/stable/distributed.html#torch.distributed.init_process_group
  card: https://docs.pytorch.org/docs/stable/elastic/run.html#environment-variables
  model: &ddp https://docs.pytorch.org/docs/stable/generated/torch.nn.parallel.DistributedDataParallel.html
  data-parallel: *ddp
  gradients: &reduce https://docs.pytorch.org/docs/stable/distributed.html#torch.distributed.all_reduce
  sampler: &sampler https://docs.pytorch.org/docs/stable/data.html#torch.utils.data.distributed.DistributedSampler
  deal: *sampler
  evaluation: *sampler
  seed: https://docs.pytorch.org/docs/stable/notes/randomness.html
  decision: https://docs.pytorch.org/docs/stable/distributed.html#torch.distributed.all_gather_object
  output: https://docs.pytorch.org/docs/stable/distributed.html#torch.distributed.get_rank
  wait: https://docs.pytorch.org/docs/stable/distributed.html#torch.distributed.barrier
  launcher: https://docs.pytorch.org/docs/stable/elastic/run.html

portable:
  join_ranks: |
    def $join_ranks():
        with $contextlib.suppress(ImportError, RuntimeError):  # Not an Ascend host.
            import torch_npu  # noqa: F401
        if hasattr($torch, "npu") and $torch.npu.is_available():
            $torch.npu.set_device($local_rank())
            $torch.distributed.init_process_group("hccl")
        elif $torch.cuda.is_available():
            $torch.cuda.set_device($local_rank())
            $torch.distributed.init_process_group("nccl")
        else:
            $torch.distributed.init_process_group("gloo")
  current_device: |
    def $current_device():
        if hasattr($torch, "npu") and $torch.npu.is_available():
            return "npu"
        return "cuda" if $torch.cuda.is_available() else "cpu"

helpers:
  global_rank: |
    def $global_rank():
        return $torch.distributed.get_rank() if $torch.distributed.is_initialized() else 0
  local_rank: |
    def $local_rank():
        return int($os.environ.get("LOCAL_RANK", 0))
  world_size: |
    def $world_size():
        return $torch.distributed.get_world_size() if $torch.distributed.is_initialized() else 1
  join_ranks: |
    def $join_ranks():
        import torch_npu  # noqa: F401

        $torch.npu.set_device($local_rank())
        $torch.distributed.init_process_group("hccl")
  start_ranks: |
    def $start_ranks():
        """Joins the job's other processes. Does nothing under plain `python`."""
        if "LOCAL_RANK" not in $os.environ:
            return
        $join_ranks()
        $atexit.register($torch.distributed.destroy_process_group)
        $silence_other_ranks()
        # All start from rank 0's random state, so that they split and shuffle data alike.
        numpy = $sys.modules.get("numpy")
        states = [$torch.initial_seed(), $torch.get_rng_state().tolist(), $random.getstate()]
        states.append(numpy and numpy.random.get_state())
        $torch.distributed.broadcast_object_list(states)
        $torch.manual_seed(states[0])
        $torch.set_rng_state($torch.ByteTensor(states[1]))
        $random.setstate(states[2])
        if numpy:
            numpy.random.set_state(states[3])
  seed_by_rank: |
    def $seed_by_rank():
        """From here on each rank draws its own random numbers."""
        if $global_rank() > 0:
            seed = int($torch.randint(2**30, (), device="cpu")) + $global_rank()
            $torch.manual_seed(seed)
            $random.seed(seed)
            if "numpy" in $sys.modules:
                $sys.modules["numpy"].random.seed(seed)
  cached_ddp: |
    @$functools.lru_cache(maxsize=None)
    def $cached_ddp(model, trainable, find_unused):
        # Buffers stay with their rank, so a model may run several times before a backward pass.
        return $torch.nn.parallel.DistributedDataParallel(
            model, broadcast_buffers=False, find_unused_parameters=find_unused
        )
  replicated: |
    def $replicated(model, find_unused=False):
        """DDP for a training step. Everywhere else the model keeps its attributes and keys."""
        if $world_size() == 1 or not $torch.is_grad_enabled():
            return model
        trainable = tuple(weight.requires_grad for weight in model.parameters())
        return $cached_ddp(model, trainable, find_unused) if any(trainable) else model
  average_gradients: |
    def $average_gradients(optimizer):
        if $world_size() == 1:
            return
        weights = [weight for group in optimizer.param_groups for weight in group["params"]]
        used = $torch.tensor([float(w.grad is not None) for w in weights], device=weights[0].device)
        $torch.distributed.all_reduce(used)
        for weight, users in zip(weights, used.tolist()):
            if users:
                if weight.grad is None:
                    weight.grad = $torch.zeros_like(weight)
                $torch.distributed.all_reduce(weight.grad)
                weight.grad /= $world_size()
  RankSampler: |
    class $RankSampler($torch.utils.data.distributed.DistributedSampler):
        """This rank's share of what another sampler draws. Each pass is a new epoch."""

        def __init__(self, sampler):
            super().__init__(range($operator.length_hint(sampler)), shuffle=False)
            self.source = sampler

        def __iter__(self):
            self.set_epoch(self.epoch + 1)
            state = $torch.Generator().manual_seed(self.seed + self.epoch).get_state()
            stream, ranks = $itertools.chain(self.source), self.num_replicas
            while True:  # In parts, because a sampler may be endless.
                with $torch.random.fork_rng(devices=[]):
                    $torch.set_rng_state(state)
                    drawn = list($itertools.islice(stream, 4096 * ranks))
                    state = $torch.get_rng_state()
                if not drawn:
                    return
                for place in range(self.rank, len(drawn) + self.rank, ranks):
                    yield drawn[place % len(drawn)]
  sharded: |
    def $sharded(loader, only_if=True):
        """A copy of the loader that gives each rank its own part of the data."""
        if $world_size() == 1 or not only_if:
            return loader
        if isinstance(loader.dataset, $torch.utils.data.IterableDataset):
            raise TypeError("No sampler can divide an IterableDataset: split it by rank instead")
        share = $copy.copy(loader)
        settings = vars(share)  # A DataLoader refuses plain assignment.
        settings["undivided"] = loader
        if loader.batch_size is None and loader.batch_sampler is not None:
            settings["batch_sampler"] = $RankSampler(loader.batch_sampler)
            return share
        settings["sampler"] = $RankSampler(loader.sampler)
        if loader.batch_size is not None:
            settings["batch_sampler"] = $torch.utils.data.BatchSampler(
                share.sampler, loader.batch_size, loader.drop_last
            )
        return share
  mean_over_ranks: |
    def $mean_over_ranks(value):
        if $world_size() == 1:
            return value
        values = [None] * $world_size()
        $torch.distributed.all_gather_object(values, float(value))
        return sum(values) / len(values)
  wait_for_ranks: |
    def $wait_for_ranks():
        if $world_size() > 1:
            $torch.distributed.barrier()
  to_own_card: |
    def $to_own_card(restore):
        """For torch.load: what rank 0 saved comes to this rank's card."""
        return lambda storage, location: restore(storage, $own_card(location))
  current_device: |
    def $current_device():
        import torch_npu  # noqa: F401

        return "npu"
  OneCard: |
    class $OneCard($torch.nn.Module):
        """Stands where DataParallel stood, so `.module` and the checkpoint's keys stay."""

        def __init__(self, module, *cards, **options):
            super().__init__()
            self.module = module.to($current_device())

        def forward(self, *args, **kwargs):
            def moved(value):
                if type(value) in (list, tuple):
                    return type(value)(map(moved, value))
                if type(value) is dict:
                    return {key: moved(item) for key, item in value.items()}
                return value.to($current_device()) if $torch.is_tensor(value) else value

            return self.module(*moved(args), **moved(kwargs))
