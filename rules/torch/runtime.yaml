# Threads, processes and settings that the NPU runtime treats differently from CUDA's.
pack: torch-runtime
framework: torch
facts:
  - id: spawned-children
    message: {en: children are spawned, zh: 子进程以 spawn 方式启动}
    match:
      - {literal: [spawn, forkserver]}
      - {env: VLLM_WORKER_MULTIPROC_METHOD}
  - id: npu-started
    message: {en: the NPU is started here, zh: 此处初始化了 NPU}
    match:
      - {member: [npu, cuda], is: called}
      - {operation: to, where: {it: {placement: device}}}
      - {argument: device, of: torch.*, where: {it: {matches: ^(npu|cuda)}}, inside: [torch.zeros, torch.ones, torch.empty, torch.rand, torch.randn, torch.tensor]}
      - {call: [torch.npu.set_device, torch.npu.current_device, torch.npu.get_device_properties, torch.npu.mem_get_info, torch.npu.init,
                torch.cuda.set_device, torch.cuda.current_device, torch.cuda.get_device_properties, torch.cuda.mem_get_info]}
  - id: loader-workers
    message: {en: the loader has workers, zh: 该加载器使用了工作进程}
    match: {call: torch.utils.data.DataLoader, where: {num_workers: {number: ">0"}}}
  - id: npu-by-default
    message: {en: the NPU is made the default device, zh: 此处把 NPU 设为默认设备}
    match:
      - {call: torch.set_default_device, where: {device: {matches: ^(npu|cuda)}}}
      - {call: torch.set_default_tensor_type, where: {t: {name: torch.cuda.*}}}
      - {call: torch.set_default_tensor_type, where: {t: {matches: ^torch\.cuda\.}}}
  - id: host-generator
    message: {en: this generator is on the CPU, zh: 该生成器位于 CPU 上}
    match:
      - {call: torch.Generator, arguments: 0}
      - {call: torch.Generator, where: {device: cpu}}
  - id: device-generator
    message: {en: this generator may be on the device, zh: 该生成器可能位于设备上}
    match:
      - {call: torch.Generator, where: {device: cpu}, allow: true}
      - {call: torch.Generator, where: {device: {present: true}}}
  - id: sleeping-engine
    message: {en: sleep mode is switched on here, zh: 此处开启了休眠模式}
    match: {call: vllm.LLM, where: {enable_sleep_mode: true}}
  - id: graph-capture
    message: {en: a device graph is captured here, zh: 此处捕获设备图}
    match:
      - {call: [torch.npu.graph, torch.npu.NPUGraph, torch.cuda.graph, torch.cuda.CUDAGraph]}
      - {call: torch.compile, where: {backend: [npugraphs, cudagraphs]}}
      - {call: vllm.LLM, where: {enforce_eager: true}, allow: true}
      - {call: vllm.LLM}
rules:
  - id: thread-without-device
    category: device
    severity: warning
    summary: {en: A thread uses the NPU without choosing a card., zh: 线程在没有选卡的情况下使用了 NPU。}
    message: {en: This runs in a thread that has not chosen its card., zh: 这段代码所在的线程还没有选卡。}
    reason: {en: The current card belongs to a thread. A new one has no context or uses card 0., zh: 当前卡是线程级别的设置。新线程没有上下文，或者会使用 0 号卡。}
    remedy: {en: Call `torch.npu.set_device` first in the thread., zh: 请在线程中先调用 `torch.npu.set_device`。}
    symptoms:
      - error code is 107002
    region: thread
    program: {uses: [torch.npu.set_device, torch.cuda.set_device]}
    match:
      - {member: [npu, cuda], is: called, arguments: 0, outside: card-chosen}
      - {argument: device, where: {it: [npu, cuda]}, outside: card-chosen}
      - {call: [torch.npu.synchronize, torch.npu.current_stream, torch.npu.Stream], arguments: 0, outside: card-chosen}

  - id: npu-in-forked-process
    category: device
    severity: warning
    summary: {en: A forked process uses the NPU., zh: fork 出的进程使用了 NPU。}
    message: {en: A process that is forked after the NPU has started cannot use it., zh: 在 NPU 初始化之后 fork 出的进程无法使用 NPU。}
    reason: {en: The runtime cannot be started again in the child., zh: 运行时无法在子进程中重新初始化。}
    remedy: {en: 'Use the "spawn" start method.', zh: 请使用 "spawn" 启动方式。}
    symptoms:
      - Cannot re-initialize NPU in forked subprocess
    link: https://github.com/Ascend/pytorch/blob/9e73e708ab9350d203475609f36f8a43f6a0c2ab/docs/zh/api/native_api/pytorch_2-13-0/torch-utils-data.md
    program: {lacks: spawned-children}
    match:
      - {call: [multiprocessing.Process, multiprocessing.Pool, torch.multiprocessing.Process, torch.multiprocessing.Pool, concurrent.futures.ProcessPoolExecutor],
         earlier: {uses: npu-started}, severity: advice}
      - {operation: [npu, cuda, to], where: {it: {placement: device}}, region: child-process, severity: advice}
      - operation: [npu, cuda, to]
        where: {it: {placement: device}}
        region: data-worker
        program: {uses: loader-workers, lacks: spawned-children}
        note: {en: Return CPU tensors and move the batch in the loop., zh: 请返回 CPU 张量，在训练循环中再移动整个批次。}
      - {literal: fork, inside: [multiprocessing.*, torch.multiprocessing.*], file: {uses: npu-started}}
      - {call: vllm.LLM, file: {uses: npu-started}, severity: advice, note: {en: Set VLLM_WORKER_MULTIPROC_METHOD=spawn., zh: 请设置 VLLM_WORKER_MULTIPROC_METHOD=spawn。}}

  - id: generator-on-host
    category: device
    severity: error
    summary: {en: A CPU generator fills a device tensor., zh: 用 CPU 上的生成器填充设备张量。}
    message: {en: The generator is on the CPU and the tensor on the device., zh: 生成器在 CPU 上，而张量在设备上。}
    reason: {en: A random operator needs a generator of its own device., zh: 随机算子需要与其位于同一设备的生成器。}
    remedy: {en: 'Use `torch.Generator("npu")`, or draw on the CPU and move the result.', zh: 请使用 `torch.Generator("npu")`，或在 CPU 上抽取后再移动结果。}
    symptoms:
      - Expected a 'npu' device type for generator
    match:
      - {operation: "*", where: {generator: &made {kind: instance}, it: {placement: device}}, file: &host {uses: host-generator, lacks: device-generator}}
      - {call: [torch.rand, torch.randn, torch.randint, torch.randperm], where: {generator: *made, device: {present: false}}, file: *host, program: &by-default {uses: npu-by-default}}
      # These make a generator on the CPU, and draw their order on the default device.
      - call: torch.utils.data.DataLoader
        where: {shuffle: {position: 2, value: true}, generator: &none {present: false}}
        program: *by-default
        note: &pass-one
          en: The shuffle runs on the default device. Pass `generator=torch.Generator("npu")` with a seed, or leave the default on the CPU.
          zh: 打乱顺序是在默认设备上进行的。请传入设置了种子的 `generator=torch.Generator("npu")`，或让默认设备保持为 CPU。
      - {call: [torch.utils.data.random_split, torch.utils.data.RandomSampler], where: {generator: *none}, program: *by-default, note: *pass-one}

  - id: setting-too-late
    category: env
    severity: warning
    summary: {en: A variable is set after the runtime has read it., zh: 环境变量在运行时读取之后才被设置。}
    message: {en: "{name} is set after the NPU has started, and has no effect.", zh: "{name} 是在 NPU 初始化之后才设置的，不会生效。"}
    reason: {en: The runtime reads it once., zh: 运行时只读取它一次。}
    remedy: {en: "Set it in the launcher, or before the first import.", zh: 请在启动脚本中设置，或放在第一条导入语句之前。}
    match:
      - {env: [ASCEND_RT_VISIBLE_DEVICES, PYTORCH_NPU_ALLOC_CONF, ASCEND_LAUNCH_BLOCKING, TASK_QUEUE_ENABLE], is: written, earlier: {uses: npu-started}}

  - id: conflicting-setting
    category: env
    severity: error
    summary: {en: A value of an Ascend variable is refused., zh: 昇腾环境变量的取值不被接受。}
    message: {en: "The NPU runtime refuses this value of {name}.", zh: "NPU 运行时不接受 {name} 的这个取值。"}
    reason: {en: It conflicts with another setting of the program., zh: 它与程序的另一项设置相冲突。}
    remedy: {en: "`expandable_segments:True` excludes `max_split_size_mb` and `garbage_collection_threshold`.", zh: "`expandable_segments:True` 不能与 `max_split_size_mb`、`garbage_collection_threshold` 同时使用。"}
    symptoms:
      - cannot be enabled with `expandable_segments`
      - Do not support TASK_QUEUE_ENABLE = 2 during NPU graph capture
    match:
      - {env: PYTORCH_NPU_ALLOC_CONF, where: {value: {matches: '^(?=.*expandable_segments: *True).*(max_split_size_mb|garbage_collection_threshold)'}}}
      - {env: PYTORCH_NPU_ALLOC_CONF, where: {value: {matches: 'expandable_segments: *True'}}, program: {uses: sleeping-engine}, severity: warning,
         note: {en: vLLM's sleep mode needs expandable segments off., zh: vLLM 的休眠模式要求关闭 expandable segments。}}
      - {env: TASK_QUEUE_ENABLE, where: {value: 2}, program: {uses: graph-capture}, note: {en: Graph capture needs 0 or 1., zh: 图捕获要求取值为 0 或 1。}}
      - {env: ASCEND_LAUNCH_BLOCKING, where: {value: 1}, program: {uses: graph-capture}, severity: warning, note: {en: Graph capture needs it unset., zh: 图捕获要求不设置该变量。}}

  - id: debug-setting
    category: perf
    severity: advice
    summary: {en: A switch for debugging is on., zh: 调试用的开关处于开启状态。}
    message: {en: "This value of {name} is for debugging.", zh: "{name} 的这个取值是供调试用的。"}
    reason: {en: It slows every operator and gets in the way of graph capture., zh: 它会拖慢每一个算子，还会妨碍图捕获。}
    remedy: {en: Unset it for real runs., zh: 正式运行时请取消该设置。}
    match:
      - {env: ASCEND_LAUNCH_BLOCKING, where: {value: 1}}
      - {env: ASCEND_GLOBAL_LOG_LEVEL, where: {value: [0, 1]}}

  - id: card-not-visible
    category: device
    severity: error
    summary: {en: A card is chosen by its physical number., zh: 使用物理编号来选卡。}
    message: {en: "Card {text} is not among the visible ones.", zh: "{text} 号卡不在可见的卡之中。"}
    reason: {en: The visible cards are numbered from 0 again., zh: 可见的卡会从 0 开始重新编号。}
    remedy: {en: Use the card's place in the list., zh: 请使用该卡在列表中的序号。}
    symptoms:
      - NPU function error*error code is 107001
      - Set visible device failed, invalid device
    match: {check: card-not-visible}

  - id: operators-recompile
    category: perf
    severity: warning
    summary: {en: Operators are compiled for each new shape., zh: 每种新形状都会触发算子编译。}
    message: {en: Each new shape compiles its operators again., zh: 每出现一种新形状，都要重新编译算子。}
    reason: {en: The first 910 and the 310P compile at run time by default., zh: 初代 910 和 310P 默认在运行时编译算子。}
    remedy: {en: Call `torch.npu.set_compile_mode(jit_compile=False)` first., zh: 请先调用 `torch.npu.set_compile_mode(jit_compile=False)`。}
    match:
      - {member: [generate, chat, stream_chat], is: called, file: {uses: [transformers, modelscope]}, detail: {en: Every step of generation has one., zh: 生成的每一步都是新形状。}}
      - {import: torch_npu, when: {chip: [910, 310p]}, program: {lacks: [prebuilt-operators, operator-compilation, importer]}, severity: advice}
    grades:
      - {program: {uses: operator-compilation}}
      - {when: {chip: [910, 310p]}, program: {lacks: prebuilt-operators}}

  - id: unpaired-torch-npu
    category: package
    severity: error
    summary: {en: The pins of torch and torch-npu differ., zh: torch 与 torch-npu 锁定的版本不一致。}
    message: {en: This torch-npu is for another version of torch., zh: 该 torch-npu 对应的是另一个版本的 torch。}
    reason: {en: Importing it fails with an undefined symbol., zh: 导入时会因符号未定义而失败。}
    remedy: {en: Pin both to the same version., zh: 请把两者锁定为同一版本。}
    symptoms:
      - "libtorch_npu.so: undefined symbol"
    match: {setting: unpaired torch-npu}

  - id: numpy-2-on-ascend
    category: package
    severity: advice
    summary: {en: NumPy 2 is required beside an Ascend package., zh: 在依赖昇腾软件包的同时要求 NumPy 2。}
    message: {en: Older CANN releases need NumPy 1., zh: 较旧的 CANN 版本需要 NumPy 1。}
    reason: {en: Their operator compiler uses names that NumPy 2 removed., zh: 它们的算子编译器用到了 NumPy 2 已移除的名称。}
    remedy: {en: "If start-up fails in `tbe`, ask for `numpy<2`.", zh: 如果启动时在 `tbe` 中报错，请改为要求 `numpy<2`。}
    symptoms:
      - was removed in the NumPy 2.0 release
    match: {requirement: numpy, where: {value: {matches: '^(==|>=|~=)\s*2'}}, file: {uses: [torch-npu, paddle-custom-npu, mindspore]}}

  - id: host-read-in-capture
    category: graph
    severity: warning
    summary: {en: Code that is being captured reads a device value., zh: 正在被捕获的代码读取了设备上的值。}
    message: {en: This waits for the device while a graph is captured., zh: 这里会在捕获图的过程中等待设备。}
    reason: {en: Nothing runs during capture; the wait fails., zh: 捕获期间并不会真正执行运算，因此等待会失败。}
    remedy: {en: "Decide before the capture, or use `torch.where`.", zh: 请在捕获之前作出判断，或改用 `torch.where`。}
    symptoms:
      - Not allow to synchronize captured-stream
      - NPU function error*error code is 107027
    region: captured-graph
    match:
      - {syntax: branch, where: {value: {varies: data}}}
      - {operation: [item, tolist, cpu], is: not on-host}
      - {call: [torch.npu.synchronize, torch.cuda.synchronize]}

  - id: unfinished-copy
    category: precision
    severity: warning
    summary: {en: A copy to the host is read before it has finished., zh: 拷贝到主机的数据在拷贝完成之前就被读取。}
    message: {en: This may read stale values., zh: 这里可能读到过期的数值。}
    reason: {en: "With `non_blocking=True` the call returns before the data has arrived.", zh: 设置 `non_blocking=True` 后，调用会在数据到达之前返回。}
    remedy: {en: Drop `non_blocking` or synchronise first., zh: 请去掉 `non_blocking`，或先进行同步。}
    match: {operation: to, where: {non_blocking: true, it: {placement: host}}, function: {uses: [.numpy, .tolist, .item], lacks: [.synchronize, torch.npu.synchronize, torch.cuda.synchronize]}}
