# torch.cuda and its relatives, by the groups of tables/cuda_names.tsv.
pack: torch-cuda
framework: torch
rules:
  - id: cuda-api
    category: device
    severity: error
    summary: {en: A `torch.cuda` name has a counterpart in `torch.npu`., zh: "`torch.cuda` 的接口在 `torch.npu` 中有对应项。"}
    message: {en: "`{name}` is about CUDA, not the NPU.", zh: "`{name}` 针对的是 CUDA，而不是 NPU。"}
    reason:
      en: On an Ascend host some of these raise an error and the rest do nothing. `torch.cuda.is_available()` is False there, so the usual test silently picks the CPU.
      zh: 在昇腾主机上，这些接口有的会报错，有的则毫无作用。`torch.cuda.is_available()` 在那里为 False，因此常见的判断会悄悄选中 CPU。
    remedy: {en: "Use `{counterpart}`.", zh: "改用 `{counterpart}`。"}
    symptoms:
      - Torch not compiled with CUDA enabled
      - module 'torch._C' has no attribute '_cuda_*
      - torch.cuda.* requires CUDA support
      - Tried to instantiate dummy base class
      - "Expected a cuda device, but got: npu"
    link: https://github.com/Ascend/pytorch/blob/9e73e708ab9350d203475609f36f8a43f6a0c2ab/docs/zh/api/native_api/pytorch_2-13-0/torch-cuda.md
    fix: {rename: $counterpart}
    portable: {rename: $accel$member}
    match:
      - {cuda_name: api, of: [torch.Tensor.*, torch.nn.Module.*], allow: true}
      - {cuda_name: api, of: torch.cuda.FloatTensor, inside: torch.set_default_tensor_type, allow: true}
      - cuda_name: api
        of: [torch.cuda.FloatTensor, torch.cuda.HalfTensor, torch.cuda.BFloat16Tensor, torch.cuda.DoubleTensor,
             torch.cuda.LongTensor, torch.cuda.IntTensor, torch.cuda.ShortTensor, torch.cuda.CharTensor,
             torch.cuda.ByteTensor, torch.cuda.BoolTensor]
        is: not guarded
        when: {style: portable}
        portable: {rename: ($accel if $accel.is_available() else $torch)$member}
      # transfer_to_npu copies only the public names at the top of torch.npu.
      - {cuda_name: api, of: [torch.cuda.memory.*, torch.cuda.streams.*, torch.backends.*, torch.cuda._*]}
      - {cuda_name: api, patched_by_shim: true}
      - {member: cuda_stream, is: not written, stored: false, fix: {rename: npu_stream}, portable: none,
         note: {en: Use `npu_stream`., zh: 改用 `npu_stream`。}}

  - id: cuda-amp
    category: precision
    severity: error
    summary: {en: Mixed precision comes from `torch.cuda.amp`., zh: 混合精度使用的是 `torch.cuda.amp`。}
    message:
      en: "`{name}` switches itself off without CUDA, so training goes on in float32."
      zh: 没有 CUDA 时 `{name}` 会自行关闭，训练将以 float32 继续。
    reason:
      en: It only warns. The run then needs more memory and time than intended, or runs in half precision without loss scaling.
      zh: 它只会给出警告。随后训练会比预期占用更多显存和时间，或者在没有损失缩放的情况下以半精度运行。
    remedy: {en: "Use `{counterpart}`.", zh: "改用 `{counterpart}`。"}
    symptoms:
      - CUDA is not available * Disabling autocast
      - GradScaler is enabled, but CUDA is not available
    link: https://github.com/Ascend/pytorch/blob/9e73e708ab9350d203475609f36f8a43f6a0c2ab/docs/zh/api/native_api/pytorch_2-13-0/torch-amp.md
    patched_by_shim: true
    match: {cuda_name: amp}
    fix: {rename: $counterpart}
    portable: {rename: $accel$member}

  - id: npu-parameter-differs
    category: device
    severity: error
    summary: {en: The NPU counterpart takes an argument in another way., zh: NPU 对应接口的传参方式不同。}
    message:
      en: The NPU counterpart of `{name}` does not take this argument as it is written.
      zh: "`{name}` 的 NPU 对应接口不接受这种写法的参数。"
    reason:
      en: A few parameters have other names in torch_npu, and the fifth of `GradScaler` is `dynamic` there, not `enabled`.
      zh: 少数参数在 torch_npu 中名称不同；`GradScaler` 的第五个参数在那里是 `dynamic`，而不是 `enabled`。
    remedy: {en: Pass it as torch_npu expects., zh: 请按 torch_npu 的要求传参。}
    match:
      - call: [torch.cuda.amp.GradScaler, torch.cuda.amp.grad_scaler.GradScaler]
        where: {enabled: {by_keyword: false}}
        at: enabled
        note: {en: Pass `enabled` by keyword., zh: 请以关键字方式传入 `enabled`。}
        fix: {pass_by_keyword: enabled}
        portable: same
      - call: [torch.cuda.get_device_name, torch.cuda.get_device_properties, torch.npu.get_device_name, torch.npu.get_device_properties]
        where: {device: {by_keyword: true}}
        at: device
        note: &by-position {en: Pass it by position., zh: 请按位置传入该参数。}
        fix: {pass_by_position: device}
        portable: same
      - call: [torch.cuda.nvtx.mark, torch.cuda.nvtx.range_push, torch.cuda.nvtx.range_start]
        where: {msg: {by_keyword: true}}
        note: *by-position
        fix: {pass_by_position: msg}
        portable: same
      - {call: torch.cuda.graph, where: {cuda_graph: {by_keyword: true}}, note: *by-position, fix: {pass_by_position: cuda_graph}}
      - {call: torch.cuda.StreamContext, where: {stream: {by_keyword: true}}, note: *by-position, fix: {pass_by_position: stream}, portable: same}
      - call: [torch.cuda.can_device_access_peer, torch.npu.can_device_access_peer]
        where: {peer_device: {by_keyword: true}}
        fix: {rename_arguments: {device: device_id, peer_device: peer_device_id}}
      - call: [torch.cuda.Event, torch.npu.Event]
        where: {external: {present: true}}
        note: {en: Use `torch.npu.ExternalEvent`., zh: 请改用 `torch.npu.ExternalEvent`。}
      - call: [torch.cuda.is_bf16_supported, torch.npu.is_bf16_supported]
        where: {including_emulation: {position: 0}}
        when: {torch: "<2.7"}
        note: {en: Leave the argument out., zh: 请去掉该参数。}
        fix: {remove: including_emulation}
        portable: same

  - id: cuda-only-api
    category: device
    severity: error
    summary: {en: A CUDA name has no counterpart in torch_npu., zh: CUDA 接口在 torch_npu 中没有对应项。}
    message: {en: "torch_npu has nothing for `{name}`, which fails without CUDA.", zh: "`{name}` 在没有 CUDA 时会失败，而 torch_npu 中没有对应接口。"}
    reason:
      en: The rewrite never writes a name that torch_npu lacks, so the place is left as it is.
      zh: 改写绝不会写出 torch_npu 中不存在的名称，因此该处保持原样。
    remedy: {en: "Remove it, or run it only when CUDA is there.", zh: 请删除它，或只在有 CUDA 时执行。}
    link: https://github.com/Ascend/pytorch/blob/9e73e708ab9350d203475609f36f8a43f6a0c2ab/docs/zh/api/native_api/pytorch_2-13-0/torch-cuda.md
    match:
      - {cuda_name: missing, of: [torch.cuda.CudaError, torch.cuda.DeferredCudaCallError, torch.cuda.sparse.*], is: not called, severity: advice}
      - {cuda_name: missing}
      # Python lets a program set any attribute of a module.
      - {cuda_name: unlisted, is: written, allow: true}
      - {cuda_name: unlisted, severity: warning}
      - cuda_name: newer
        note:
          en: "`{counterpart}` is known to exist from torch {since}. Move to that version, or remove the call."
          zh: 已知 `{counterpart}` 从 torch {since} 起提供。请升级到该版本，或删除该调用。
      - cuda_name: monitor
        note:
          en: Use `torch.npu.mem_get_info` or `torch.npu.utilization`, or read the figure from `npu-smi info`.
          zh: 请改用 `torch.npu.mem_get_info` 或 `torch.npu.utilization`，或从 `npu-smi info` 读取。
      - cuda_name: extension
        note:
          en: CUDA kernels do not run on the NPU. Use PyTorch operators, or port the kernel to Ascend C and build it with `torch_npu.utils.cpp_extension.NpuExtension`.
          zh: CUDA 算子无法在 NPU 上运行。请改用 PyTorch 算子，或用 Ascend C 重写，再以 `torch_npu.utils.cpp_extension.NpuExtension` 构建。
      - cuda_name: [tracer, nvtx-range]
        note:
          en: Use `torch_npu.profiler.profile`, with `torch.npu.mstx.range_start` and `range_end` for ranges.
          zh: 请改用 `torch_npu.profiler.profile`，区间标记可用 `torch.npu.mstx.range_start` 和 `range_end`。

  - id: cuda-build-query
    category: device
    severity: warning
    summary: {en: Code asks about the CUDA or cuDNN build., zh: 代码查询了 CUDA 或 cuDNN 的构建信息。}
    message:
      en: "`{name}` is None, False or empty on an Ascend host, and says nothing about the NPU."
      zh: 在昇腾主机上 `{name}` 为 None、False 或空值，与 NPU 无关。
    reason:
      en: torch_npu runs on the CPU build of PyTorch. A test of this value turns a feature off silently, and parsing it raises an error.
      zh: torch_npu 运行在 PyTorch 的 CPU 版本上。对该值的判断会悄悄关闭某项功能，解析它则会报错。
    remedy:
      en: Test what the code needs, such as `torch.npu.is_available()` or `torch.npu.is_bf16_supported()`.
      zh: 请直接判断所需的能力，例如 `torch.npu.is_available()` 或 `torch.npu.is_bf16_supported()`。
    link: https://github.com/Ascend/pytorch/blob/9e73e708ab9350d203475609f36f8a43f6a0c2ab/docs/zh/api/native_api/pytorch_2-13-0/torch-backends.md
    match:
      - {cuda_name: build-query, inside: builtins.print, severity: advice}
      - {cuda_name: build-query}

  - id: compute-capability
    category: device
    severity: error
    summary: {en: Code depends on the NVIDIA architecture number., zh: 代码依赖 NVIDIA 的架构版本号。}
    message:
      en: The NPU has no compute capability, so `{text}` gives None or an empty value.
      zh: NPU 没有“计算能力”的概念，`{text}` 得到的是 None 或空值。
    reason:
      en: Comparing or indexing the result raises an error. Of the device properties only `name`, `total_memory`, `L2_cache_size`, `cube_core_num` and `vector_core_num` hold values.
      zh: 对结果做比较或取下标会报错。设备属性中只有 `name`、`total_memory`、`L2_cache_size`、`cube_core_num` 和 `vector_core_num` 有值。
    remedy:
      en: Test the feature itself, such as `torch.npu.is_bf16_supported()`, or decide it for your chip.
      zh: 请直接判断所需的特性，例如 `torch.npu.is_bf16_supported()`，或按你的芯片直接确定。
    symptoms:
      - not supported between instances of 'NoneType' and 'tuple'
    link: https://github.com/Ascend/pytorch/blob/9e73e708ab9350d203475609f36f8a43f6a0c2ab/docs/zh/api/environment_variable/device_management/TORCH_NPU_DEVICE_CAPABILITY.md
    match:
      - cuda_name: capability
        fix: &by-bfloat16 {rename: $npu_capability, ensure_import: torch_npu}
        portable: {replace: '$npu_capability if $ACCEL_TYPE == "npu" else $it'}
      - {call: torch.npu.get_device_capability, program: {lacks: TORCH_NPU_DEVICE_CAPABILITY}, fix: *by-bfloat16}
      - member: major
        of: &properties [torch.cuda.get_device_properties.*, torch.npu.get_device_properties.*]
        fix: {replace: "$npu_capability()[0]", ensure_import: torch_npu}
        portable: {replace: '$npu_capability()[0] if $ACCEL_TYPE == "npu" else $it'}
      - member: minor
        of: *properties
        fix: {replace: "$npu_capability()[1]", ensure_import: torch_npu}
        portable: {replace: '$npu_capability()[1] if $ACCEL_TYPE == "npu" else $it'}
      - {member: [multi_processor_count, max_threads_per_multi_processor, gcnArchName, warp_size], of: *properties}

  - id: shim-broadcast
    category: distributed
    severity: error
    summary: {en: A broadcast fails under `transfer_to_npu`., zh: 在 `transfer_to_npu` 下广播会失败。}
    message: {en: "`{name}` raises a TypeError once `transfer_to_npu` is imported.", zh: "导入 `transfer_to_npu` 后，`{name}` 会抛出 TypeError。"}
    reason:
      en: The shim makes `is_cuda` true for NPU tensors. In torch 2.13 `broadcast` then indexes the compute capability, which is None on the NPU.
      zh: 该补丁使 NPU 张量的 `is_cuda` 为真。torch 2.13 的 `broadcast` 随后会对计算能力取下标，而它在 NPU 上是 None。
    remedy: {en: Set TORCH_NPU_DEVICE_CAPABILITY=8.0., zh: 请设置 TORCH_NPU_DEVICE_CAPABILITY=8.0。}
    link: https://github.com/Ascend/pytorch/blob/9e73e708ab9350d203475609f36f8a43f6a0c2ab/docs/zh/api/environment_variable/device_management/TORCH_NPU_DEVICE_CAPABILITY.md
    when: {torch: ">=2.13"}
    match:
      - call: [torch.distributed.broadcast, torch.distributed.broadcast_object_list]
        program: &unset {uses: torch_npu.contrib.transfer_to_npu, lacks: TORCH_NPU_DEVICE_CAPABILITY}
      - {call: [deepspeed.initialize, mmengine.runner.Runner, mmengine.runner.Runner.from_cfg], program: *unset}
      - {call: [accelerate.Accelerator, transformers.Trainer], program: *unset, severity: advice}
    fix: {define: $NPU_CAPABILITY}

  - id: tf32-switch
    category: precision
    severity: warning
    summary: {en: A TF32 switch is used., zh: 使用了 TF32 开关。}
    message: {en: "`{name}` has no effect on the NPU.", zh: "`{name}` 对 NPU 不起作用。"}
    reason:
      en: The NPU's reduced format is HF32, which is off for matrix products and on for convolutions by default. It is not the same format as TF32, so the last digits differ.
      zh: NPU 的低精度格式是 HF32，默认对矩阵乘关闭、对卷积开启。它与 TF32 不是同一种格式，因此末几位数字会有差别。
    remedy: {en: "Set `{counterpart}`.", zh: "请设置 `{counterpart}`。"}
    link: https://github.com/Ascend/pytorch/blob/9e73e708ab9350d203475609f36f8a43f6a0c2ab/docs/zh/api/native_api/pytorch_2-13-0/torch-backends.md
    fix: {rename: $counterpart}
    match:
      - {cuda_name: tf32, when: {style: portable}, is: not written, allow: true}
      - {cuda_name: tf32, of: torch.backends.cuda.*, file: {uses: torch.npu.matmul.allow_hf32}, when: {style: portable}, allow: true}
      - {cuda_name: tf32, of: torch.backends.cudnn.*, file: {uses: torch.npu.conv.allow_hf32}, when: {style: portable}, allow: true}
      - cuda_name: tf32
        portable: {after: "if $ACCEL_TYPE == \"npu\":\n    $torch$counterpart_rest = $value"}
      - assign: torch.npu.matmul.allow_tf32
        fix: {rename: torch.npu.matmul.allow_hf32}
        note: &hf32 {en: Set `allow_hf32`., zh: 请设置 `allow_hf32`。}
      - {assign: torch.npu.conv.allow_tf32, fix: {rename: torch.npu.conv.allow_hf32}, note: *hf32}

  - id: cudnn-deterministic
    category: precision
    severity: advice
    summary: {en: Determinism is requested from cuDNN., zh: 通过 cuDNN 开启确定性计算。}
    message: {en: "`cudnn.deterministic` does not make the NPU deterministic.", zh: "`cudnn.deterministic` 不能让 NPU 进行确定性计算。"}
    reason:
      en: The counterpart covers all operators, so it can slow training down or refuse an operator. That is why the fix is not applied by default.
      zh: 对应的开关作用于所有算子，可能拖慢训练，也可能拒绝某些算子，因此默认不自动修复。
    remedy:
      en: For repeatable runs call `torch.use_deterministic_algorithms(True)`, and set HCCL_DETERMINISTIC=true on several cards.
      zh: 如需结果可复现，请调用 `torch.use_deterministic_algorithms(True)`；多卡时还要设置 HCCL_DETERMINISTIC=true。
    link: https://github.com/Ascend/pytorch/blob/9e73e708ab9350d203475609f36f8a43f6a0c2ab/docs/zh/api/native_api/deterministic_computing_apis.md
    match:
      - {assign: &flag torch.backends.cudnn.deterministic, where: {value: false}, allow: true}
      - {assign: *flag, file: {lacks: torch.use_deterministic_algorithms}}
    fix: {safety: unsafe, after: "$torch.use_deterministic_algorithms($value, warn_only=True)"}
    portable: same

  - id: cuda-backend-flag
    category: perf
    severity: advice
    summary: {en: A cuDNN or CUDA backend flag is used., zh: 使用了 cuDNN 或 CUDA 后端开关。}
    message: {en: "`{name}` has no effect on the NPU.", zh: "`{name}` 对 NPU 不起作用。"}
    reason: {en: These flags live on the host and steer only NVIDIA's kernels., zh: 这些开关只存在于主机侧，仅影响 NVIDIA 的算子。}
    remedy: {en: It is harmless and can stay., zh: 它没有危害，可以保留。}
    link: https://github.com/Ascend/pytorch/blob/9e73e708ab9350d203475609f36f8a43f6a0c2ab/docs/zh/api/native_api/pytorch_2-13-0/torch-backends.md
    match: {cuda_name: flag}

  - id: cuda-graph
    category: graph
    severity: error
    summary: {en: CUDA graphs are captured., zh: 使用了 CUDA 图捕获。}
    message: {en: "`{name}` needs CUDA.", zh: "`{name}` 需要 CUDA。"}
    reason: {en: NPUGraph is the counterpart. The vendor supports it for inference only., zh: 对应的功能是 NPUGraph，厂商只支持将其用于推理。}
    remedy: {en: "Use `{counterpart}`.", zh: "改用 `{counterpart}`。"}
    symptoms:
      - Tried to instantiate dummy base class CUDAGraph
    link: https://github.com/Ascend/pytorch/blob/9e73e708ab9350d203475609f36f8a43f6a0c2ab/docs/zh/developer_notes/npugraph.md
    match:
      - cuda_name: graph
        of: torch.cuda.CUDAGraph
        portable: {replace: '$torch.npu.NPUGraph if $ACCEL_TYPE == "npu" else $it'}
        patched_by_shim: true
      - {cuda_name: graph}
    fix: {rename: $counterpart}
    portable: {rename: $accel$member}

  - id: training-in-npu-graph
    category: graph
    severity: warning
    summary: {en: A captured graph contains training., zh: 捕获的图中包含训练步骤。}
    message: {en: Graph capture on the NPU is supported for inference only., zh: NPU 上的图捕获只支持推理。}
    reason: {en: The vendor does not support a backward pass inside NPUGraph., zh: 厂商不支持在 NPUGraph 中执行反向传播。}
    remedy: {en: Run the training step without capture., zh: 请不要对训练步骤做图捕获。}
    link: https://github.com/Ascend/pytorch/blob/9e73e708ab9350d203475609f36f8a43f6a0c2ab/docs/zh/developer_notes/npugraph.md
    match:
      - {member: backward, is: called, under: [torch.cuda.graph, torch.npu.graph]}
      - {call: [torch.cuda.make_graphed_callables, torch.npu.make_graphed_callables]}

  - id: nvtx-marker
    category: perf
    severity: error
    summary: {en: NVTX markers are set., zh: 使用了 NVTX 标记。}
    message: {en: "`{name}` raises an error without CUDA.", zh: "没有 CUDA 时 `{name}` 会报错。"}
    reason: {en: Ascend's profiler reads mstx markers instead., zh: 昇腾的性能分析工具读取的是 mstx 标记。}
    remedy: {en: "Use `{counterpart}`.", zh: "改用 `{counterpart}`。"}
    symptoms:
      - NVTX functions not installed
    link: &profiler https://github.com/Ascend/pytorch/blob/9e73e708ab9350d203475609f36f8a43f6a0c2ab/docs/en/developer_notes/ascend_pytorch_profiler_user_guide.md
    match: {cuda_name: nvtx}
    fix: {rename: $counterpart}
    portable: {replace: '$torch$counterpart_rest if $ACCEL_TYPE == "npu" else $it'}

  - id: cuda-profiler
    category: perf
    severity: warning
    summary: {en: PyTorch's profiler does not see the NPU., zh: PyTorch 自带的性能分析器看不到 NPU。}
    message: {en: "`{name}` records nothing of the NPU.", zh: "`{name}` 记录不到 NPU 的任何活动。"}
    reason:
      en: torch_npu has a profiler of its own, whose names do not mix with PyTorch's. It writes files and has no `key_averages()` or `events()`.
      zh: torch_npu 有自己的性能分析器，其接口不能与 PyTorch 的混用。它把结果写入文件，没有 `key_averages()` 和 `events()`。
    remedy: {en: "Use `{counterpart}`.", zh: "改用 `{counterpart}`。"}
    symptoms:
      - CUDA is not available, disabling CUDA profiling
    link: *profiler
    match:
      - {cuda_name: profiler, file: {uses: torch.profiler.ProfilerActivity.CPU, lacks: torch.profiler.ProfilerActivity.CUDA}, allow: true}
      - cuda_name: profiler
        file: {uses: torch.profiler.profile}
        program: {lacks: [.key_averages, .events, torch.profiler._ExperimentalConfig]}
        when: {style: [npu, shim]}
        fix: {rename: $counterpart}
      - cuda_name: profiler
        of: torch.profiler.profile
        note:
          en: It still runs and measures the host. To see the NPU, use `torch_npu.profiler.profile` and read the files that it writes.
          zh: 它仍能运行，但只测量主机侧。要分析 NPU，请改用 `torch_npu.profiler.profile` 并查看它写出的文件。
      - member: [key_averages, events]
        of: [torch.profiler.profile.*, torch_npu.profiler.profile.*]
        is: called
        program: {uses: [torch_npu.contrib.transfer_to_npu, torch_npu.profiler.profile]}
        severity: error
        note: &no-table {en: The NPU's profiler has no such method. Read the files that it writes., zh: NPU 的性能分析器没有该方法，请查看它写出的文件。}
      - {member: [key_averages, events], of: torch.profiler.profile.*, is: called, file: {uses: torch.profiler.ProfilerActivity.CUDA}, note: *no-table}
      - call: torch.autograd.profiler.profile
        where: {use_cuda: true}
        note: {en: Pass `use_device="npu"` instead., zh: 请改为传入 `use_device="npu"`。}
        fix: {rename_arguments: {use_cuda: use_device}, set: {use_cuda: npu}, ensure_import: torch_npu}
        portable: {rename_arguments: {use_cuda: use_device}, set: {use_cuda: {code: $ACCEL_TYPE}}}

  - id: needs-accelerator
    category: device
    severity: warning
    summary: {en: A call fails on a host with only a CPU., zh: 该调用在只有 CPU 的主机上会失败。}
    message: {en: "`{name}` fails on a host with neither an NPU nor a GPU.", zh: "在既没有 NPU 也没有 GPU 的主机上，`{name}` 会失败。"}
    reason: {en: The portable style is meant to run on a laptop too. Other styles do not report this., zh: portable 风格的代码也应能在笔记本上运行。其他风格不会报告此问题。}
    remedy: {en: Run it only if an accelerator is available., zh: 请只在有加速器时执行。}
    symptoms:
      - Cannot access accelerator device when none is available
    when: {style: portable}
    match:
      - {call: [torch.cuda.*, torch.npu.*], is: guarded, allow: true}
      # `accel.x` counts as `torch.npu.x`, and may be there before this fix has had its turn.
      - call: [torch.cuda.synchronize, torch.cuda.set_device, torch.cuda.reset_peak_memory_stats, torch.cuda.init,
               torch.cuda.reset_max_memory_allocated, torch.cuda.reset_max_memory_cached, torch.cuda.ipc_collect,
               torch.cuda.reset_accumulated_memory_stats, torch.cuda.set_per_process_memory_fraction,
               torch.cuda.set_rng_state, torch.cuda.set_rng_state_all, torch.cuda.nvtx.*,
               torch.npu.synchronize, torch.npu.set_device, torch.npu.reset_peak_memory_stats, torch.npu.init,
               torch.npu.reset_max_memory_allocated, torch.npu.reset_max_memory_cached, torch.npu.ipc_collect,
               torch.npu.reset_accumulated_memory_stats, torch.npu.set_per_process_memory_fraction,
               torch.npu.set_rng_state, torch.npu.set_rng_state_all]
        portable: {guard: $accel.is_available()}
      - call: [torch.cuda.current_device, torch.cuda.get_device_name, torch.npu.current_device, torch.npu.get_device_name]
        portable: {replace: '$it if $accel.is_available() else "cpu"'}
      - {call: [torch.cuda.is_bf16_supported, torch.npu.is_bf16_supported], portable: {replace: $accel.is_available() and $it}}
      - {call: [torch.cuda.memory_summary, torch.npu.memory_summary], portable: {replace: '$it if $accel.is_available() else ""'}}
      - {call: [torch.cuda.get_rng_state, torch.npu.get_rng_state], portable: {replace: $it if $accel.is_available() else None}}
      - call: [torch.cuda.device, torch.npu.device]
        portable: {replace: $it if $accel.is_available() else $contextlib.nullcontext(), ensure_import: contextlib}
      - call: [torch.cuda.Stream, torch.npu.Stream, torch.cuda.Event, torch.npu.Event, torch.cuda.current_stream,
               torch.npu.current_stream, torch.cuda.get_device_properties, torch.npu.get_device_properties,
               torch.cuda.mem_get_info, torch.npu.mem_get_info, torch.cuda.graph, torch.npu.graph]
      - argument: [device_ids, output_device]
        of: [torch.nn.parallel.DistributedDataParallel, torch.distributed.barrier]
        where: {it: {kind: [sequence, integer]}}
        is: not guarded
        file: {lacks: torch_npu}
        portable: {replace: $it if $accel.is_available() else None}
