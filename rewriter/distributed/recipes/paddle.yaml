title: Paddle
launched: PADDLE_TRAINERS_NUM
launch: |
  cluster=()
  ((nodes == 1)) || cluster=(--master "$master:$port" --nnodes "$nodes" --rank "$node_rank")
  # Older releases of the launcher find the NPU only by this.
  [[ ! -e /dev/davinci_manager ]] || export PADDLE_XCCL_BACKEND=${PADDLE_XCCL_BACKEND:-npu}
  exec "$python" -m paddle.distributed.launch --nproc_per_node "$cards" --log_dir "$logs" \
    ${cluster[@]+"${cluster[@]}"} "$script" "$@"
links:
  start: &fleet https://www.paddlepaddle.org.cn/documentation/docs/zh/develop/api/paddle/distributed/fleet/Fleet_cn.html
  card: https://www.paddlepaddle.org.cn/documentation/docs/zh/develop/api/paddle/device/set_device_cn.html
  model: *fleet
  optimiser: *fleet
  trainer: https://www.paddlepaddle.org.cn/documentation/docs/zh/develop/api/paddle/Model_cn.html
  gradients: &reduce https://www.paddlepaddle.org.cn/documentation/docs/zh/develop/api/paddle/distributed/all_reduce_cn.html
  sampler: &sampler https://www.paddlepaddle.org.cn/documentation/docs/zh/develop/api/paddle/io/DistributedBatchSampler_cn.html
  deal: *sampler
  evaluation: *sampler
  seed: https://www.paddlepaddle.org.cn/documentation/docs/zh/develop/api/paddle/seed_cn.html
  decision: *reduce
  output: https://www.paddlepaddle.org.cn/documentation/docs/zh/develop/api/paddle/distributed/get_rank_cn.html
  wait: https://www.paddlepaddle.org.cn/documentation/docs/zh/develop/api/paddle/distributed/barrier_cn.html
  launcher: https://www.paddlepaddle.org.cn/documentation/docs/zh/develop/api/paddle/distributed/launch_cn.html

helpers:
  global_rank: |
    def $global_rank():
        return $paddle.distributed.get_rank()
  local_rank: |
    def $local_rank():
        return int($os.environ.get("PADDLE_RANK_IN_NODE", 0))
  world_size: |
    def $world_size():
        return $paddle.distributed.get_world_size()
  start_ranks: |
    def $start_ranks(find_unused=False):
        """Joins the job's other processes. Does nothing under plain `python`."""
        if $world_size() == 1:
            return
        from paddle.distributed import fleet

        strategy = fleet.DistributedStrategy()
        strategy.find_unused_parameters = find_unused
        fleet.init(is_collective=True, strategy=strategy)
        $silence_other_ranks()
        # All start from rank 0's random state, so that they split and shuffle data alike.
        seed = $paddle.get_rng_state("cpu")[0].current_seed() % 2**31
        states = [seed, $random.getstate(), $numpy.random.get_state()]
        $paddle.distributed.broadcast_object_list(states, 0)
        $paddle.seed(states[0])
        $random.setstate(states[1])
        $numpy.random.set_state(states[2])
  seed_by_rank: |
    def $seed_by_rank():
        """From here on each rank draws its own random numbers."""
        if $global_rank() > 0:
            seed = $random.randrange(2**30) + $global_rank()
            $paddle.seed(seed)
            $random.seed(seed)
            $numpy.random.seed(seed)
  cached_wrapper: |
    @$functools.lru_cache(maxsize=None)
    def $cached_wrapper(model):
        return $paddle.distributed.fleet.distributed_model(model)
  replicated: |
    def $replicated(model):
        """The parallel model for a training step. Everywhere else it keeps its attributes."""
        if $world_size() == 1 or not $paddle.is_grad_enabled():
            return model
        return $cached_wrapper(model)
  parallel_optimizer: |
    def $parallel_optimizer(optimizer):
        if $world_size() == 1:
            return optimizer
        return $paddle.distributed.fleet.distributed_optimizer(optimizer)
  average_gradients: |
    def $average_gradients(optimizer):
        if $world_size() == 1:
            return
        weights = []
        for item in optimizer._parameter_list:
            weights += item["params"] if isinstance(item, dict) else [item]
        used = $paddle.to_tensor([float(weight.grad is not None) for weight in weights])
        $paddle.distributed.all_reduce(used)
        for weight, users in zip(weights, used.tolist()):
            if users:
                if weight.grad is None:
                    (weight * 0).sum().backward()
                $paddle.distributed.all_reduce(weight.grad)
                with $paddle.no_grad():
                    weight.grad.scale_(1 / $world_size())
  RankSampler: |
    class $RankSampler($paddle.io.DistributedBatchSampler):
        """This rank's share of what another batch sampler draws. Each pass is a new epoch."""

        def __init__(self, batches):
            super().__init__(batches.sampler, batches.batch_size, drop_last=batches.drop_last)

        def __iter__(self):
            self.set_epoch(self.epoch + 1)
            state = $numpy.random.get_state()
            $numpy.random.seed(self.epoch)
            drawn = list(self.dataset)
            $numpy.random.set_state(state)
            return ([drawn[place] for place in batch] for batch in super().__iter__())
  RankBatches: |
    class $RankBatches:
        """This rank's turns at the whole batches of a sampler that builds them in its own way."""

        def __init__(self, batches):
            self.batches, self.epoch = batches, 0

        def __len__(self):
            return -(-len(self.batches) // $world_size())

        def __iter__(self):
            self.epoch += 1
            states = $numpy.random.get_state(), $random.getstate()
            $numpy.random.seed(self.epoch)
            $random.seed(self.epoch)
            drawn = [list(batch) for batch in $itertools.islice(self.batches, len(self.batches))]
            $numpy.random.set_state(states[0])
            $random.setstate(states[1])
            places = range($global_rank(), len(drawn) + $global_rank(), $world_size())
            return (drawn[place % len(drawn)] for place in places)
  sharded: |
    def $sharded(loader, only_if=True):
        """A copy of the loader that gives each rank its own part of the data."""
        batches = loader.batch_sampler
        if $world_size() == 1 or not only_if:
            return loader
        if isinstance(batches, $paddle.io.DistributedBatchSampler):
            return loader
        if isinstance(loader.dataset, $paddle.io.IterableDataset):
            raise TypeError("No sampler can divide an IterableDataset: split it by rank instead")
        share = $copy.copy(loader)
        share.undivided = loader
        is_plain = type(batches) is $paddle.io.BatchSampler
        share.batch_sampler = $RankSampler(batches) if is_plain else $RankBatches(batches)
        return share
  mean_over_ranks: |
    def $mean_over_ranks(value):
        if $world_size() == 1:
            return value
        total = $paddle.to_tensor([float(value)])
        $paddle.distributed.all_reduce(total)
        return float(total) / $world_size()
  wait_for_ranks: |
    def $wait_for_ranks():
        if $world_size() > 1:
            $paddle.distributed.barrier()
