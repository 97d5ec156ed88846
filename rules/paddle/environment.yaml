# How Paddle and its launcher are told which cards to use.
pack: paddle-environment
framework: paddle
facts:
  - id: paddle-launcher
    message: {en: Paddle's launcher runs here, zh: 此处运行了 Paddle 的启动器}
    match: {setting: m, where: {value: paddle.distributed.launch}}
  - id: paddle-card-list
    message: {en: cards are listed here, zh: 此处列出了卡号}
    match: {setting: [gpus, devices, npus]}
rules:
  - id: paddle-selected-gpus
    category: env
    severity: error
    summary: {en: A card is chosen with FLAGS_selected_gpus., zh: 用 FLAGS_selected_gpus 选择卡。}
    message: {en: Paddle neither sets nor reads FLAGS_selected_gpus on an NPU host., zh: 在 NPU 主机上，Paddle 既不设置也不读取 FLAGS_selected_gpus。}
    reason: {en: Every process then takes the first card., zh: 这样每个进程都会使用第一张卡。}
    remedy: {en: Use FLAGS_selected_npus., zh: 请改用 FLAGS_selected_npus。}
    link: &plugin https://github.com/PaddlePaddle/PaddleCustomDevice/blob/develop/backends/npu/README.md
    fix: {rename: FLAGS_selected_npus}
    match:
      - {env: FLAGS_selected_gpus, file: {uses: [FLAGS_selected_npus, nvidia.dali]}, allow: true}
      - {env: FLAGS_selected_gpus, where: {it: FLAGS_selected_gpus}, is: not written, portable: {replace: '"FLAGS_selected_{}s".format($PADDLE_ACCEL)'}}
      - {env: FLAGS_selected_gpus, portable: {also_set: FLAGS_selected_npus}}

  - id: paddle-launcher-cards
    category: env
    severity: error
    summary: {en: Paddle's launcher cannot find the listed cards., zh: Paddle 的启动器找不到所列的卡。}
    message: {en: "The launcher does not read {name}, so it numbers these cards from 0.", zh: "启动器不读取 {name}，因此会把这些卡从 0 开始重新编号。"}
    reason: {en: It looks up each card of `--devices` or `--gpus` in NPU_VISIBLE_DEVICES., zh: 它会在 NPU_VISIBLE_DEVICES 中查找 `--devices` 或 `--gpus` 列出的每张卡。}
    remedy: {en: Set NPU_VISIBLE_DEVICES to the same list., zh: 请把 NPU_VISIBLE_DEVICES 设为同样的列表。}
    link: *plugin
    match:
      - {env: ASCEND_RT_VISIBLE_DEVICES, where: {value: {matches: '^0(,1(,2(,3(,4(,5(,6(,7)?)?)?)?)?)?)?$'}}, allow: true}
      - env: ASCEND_RT_VISIBLE_DEVICES
        where: {value: {matches: '^\d'}}
        file: &launches {uses_all: [paddle-launcher, paddle-card-list], lacks: NPU_VISIBLE_DEVICES}
        fix: {also_set: NPU_VISIBLE_DEVICES}
        portable: same
      - {env: ASCEND_RT_VISIBLE_DEVICES, file: *launches, severity: advice, fix: {also_set: NPU_VISIBLE_DEVICES}, portable: same}

  - id: paddle-spawn
    category: distributed
    severity: warning
    summary: {en: "`spawn` is left to find the cards.", zh: 由 `spawn` 自行查找卡。}
    message: {en: "`spawn` fails on a host with one visible NPU.", zh: 主机上只有一张可见的 NPU 时，`spawn` 会失败。}
    reason:
      en: Paddle lists a single card as "npu", and `spawn` looks for "npu:0" when it chooses the backend and the number of processes.
      zh: 只有一张卡时，Paddle 把它列为 "npu"，而 `spawn` 在选择通信后端和进程数时查找的是 "npu:0"。
    remedy: {en: 'Pass `nprocs` and `backend="xccl"`.', zh: 请传入 `nprocs` 和 `backend="xccl"`。}
    symptoms:
      - "`paddle.distributed.spawn` does not support parallel training on device `npu:0` now"
    link: https://github.com/PaddlePaddle/Paddle/blob/v3.3.0/python/paddle/distributed/spawn.py
    match:
      - {call: &spawn paddle.distributed.spawn, where: {backend: {present: true}}, allow: true}
      - {call: *spawn, where: {nprocs: {position: 2, value: 1}}, earlier: &unchosen {lacks: paddle.set_device}, fix: {set: {backend: xccl}}}
      - {call: *spawn, where: {nprocs: {position: 2, value: [1, -1]}}}
      - call: *spawn
        where: {nprocs: &left-out {position: 2, present: false}}
        earlier: *unchosen
        when: {paddle: ">=3.3"}
        fix: {set: {nprocs: {code: $paddle.device.device_count()}, backend: xccl}}
      - {call: *spawn, where: {nprocs: *left-out}}
