# Paddle runs on the NPU as its CPU build plus the plug-in paddle-custom-npu.
pack: paddle-devices
framework: paddle
facts:
  - id: paddle-knows-npu
    message: {en: the program handles the NPU, zh: 程序已处理 NPU}
    match:
      - {call: [paddle.is_compiled_with_custom_device, paddle.CustomPlace, paddle.device.get_all_custom_device_type, paddle.device.get_available_custom_device]}
      - {literal: npu*}
  # Not as an argument, which is how the rewrite itself writes it.
  - id: paddle-offers-npu
    message: &offered {en: the program offers the NPU here, zh: 程序在此处提供了 NPU 选项}
    match:
      - {literal: npu*, inside: "*", allow: true}
      - {literal: [npu, "npu:*"]}
      - {option: "*", where: {choices: {source: &npu-string '["'']npu'}}}
  - id: paddle-npu-flag
    message: *offered
    match: [{literal: use_npu}, {member: use_npu}, {option: use_npu}]
  - id: paddle-card-chosen
    message: {en: a card is chosen here, zh: 此处选择了某张卡}
    match:
      - {string: paddle-device, where: {it: {source: ":"}}}
      - {literal: "npu:*"}
      - {call: paddle.set_device, where: {device: {source: 'npu:|best_paddle_device\(\w'}}}
  - id: paddle-at-top
    message: {en: Paddle is imported here, zh: 此处导入了 Paddle}
    match: {import: paddle, is: top-level}
rules:
  - id: paddle-gpu-device
    category: device
    severity: error
    summary: {en: Paddle is told to use a GPU., zh: 指定 Paddle 使用 GPU。}
    message: {en: "`{text}` names a GPU, which an NPU installation of Paddle does not have.", zh: "`{text}` 指定的是 GPU，而 NPU 版 Paddle 中没有 GPU。"}
    reason: {en: "Selecting it raises an error, and a comparison with it is silently false. A string counts only if it reaches a device argument or is compared with a device.", zh: 选择它会报错，与它比较则会悄悄得到假。只有最终传给设备参数或与设备比较的字符串才算在内。}
    remedy: {en: 'Write "npu", or `paddle.CustomPlace("npu", index)`.', zh: '请写成 "npu"，或 `paddle.CustomPlace("npu", index)`。'}
    symptoms:
      - The device should not be 'gpu*', since PaddlePaddle is not compiled with CUDA
      - Cannot use GPU because you have installed CPU version PaddlePaddle
    link: &plugin https://github.com/PaddlePaddle/PaddleCustomDevice/blob/develop/backends/npu/README.md
    match:
      # Names, which change in groups. A program that tells the GPU from the NPU keeps its branches.
      - {string: paddle-backend, used: beside-npu-setting, allow: true}
      - {string: paddle-backend, used: beside-npu-name, program: &knows {uses: [paddle-knows-npu, paddle-offers-npu]}, allow: true}
      - {string: paddle-backend, used: as-backend, note: &xccl {en: Write "xccl"., zh: 请写成 "xccl"。}, fix: {words: {nccl: xccl}}, portable: {words_as_code: {nccl: $best_paddle_backend()}}}
      - {string: paddle-device, unused: as-device, allow: true}
      - {string: paddle-device, file: {uses: nvidia.dali}, allow: true}  # It needs a real GPU.
      - string: paddle-device
        tested: '["''][^"'']*compiled.with.cuda'
        used: by-api
        severity: warning
        note: {en: 'It is chosen by a stored test for CUDA, so an NPU host takes the other branch. Write "npu", and test `paddle.device.is_compiled_with_custom_device("npu")`.', zh: 它由事先保存的 CUDA 检测结果决定，因此 NPU 主机会走到另一个分支。请写成 "npu"，并改用 `paddle.device.is_compiled_with_custom_device("npu")` 判断。}
      - {string: paddle-device, used: beside-npu-setting, unused: by-api, severity: advice, note: &own-branch {en: The program has its own NPU branches. Check that this one is only for a GPU., zh: 程序有自己的 NPU 分支，请确认此处只针对 GPU。}}
      - {string: paddle-device, used: beside-npu-name, unused: by-api, program: *knows, severity: advice, note: *own-branch}
      - {string: paddle-device, used: beside-npu-setting, severity: warning, note: &select {en: 'It meets code that already handles "npu", so the rewrite leaves it alone. Select "npu" here or when you run the program.', zh: 相关代码已经处理了 "npu"，因此改写不会修改它。请在此处或运行时选择 "npu"。}}
      - {string: paddle-device, used: beside-npu-name, program: *knows, severity: warning, note: *select}
      - {string: paddle-device, tested: &gpu-flag "use_gpu|use_cuda|USE_GPU", program: &flagged {uses: paddle-npu-flag}, allow: true}
      - {string: paddle-device, is: pattern, fix: &to-npu {words: {gpu: npu, cuda: npu}}, portable: {replace: '$it | "npu"'}}
      - {string: paddle-device, where: {it: GPU}, unused: by-api, fix: *to-npu, portable: {replace: $PADDLE_ACCEL.upper()}}
      - {string: paddle-device, where: {it: {source: "GPU|CUDA"}}, used: by-api, note: {en: 'Write "npu", in lower case.', zh: 请写成小写的 "npu"。}}
      - {string: paddle-device, where: {it: {source: "GPU|CUDA"}}, fix: *to-npu}
      - {string: paddle-device, unused: by-api, fix: *to-npu, portable: {words_as_code: {gpu: $PADDLE_ACCEL, cuda: $PADDLE_ACCEL}}}
      - {string: paddle-device, fix: *to-npu, portable: {device_call: $best_paddle_device, words_as_code: {gpu: $best_paddle_device(), cuda: $best_paddle_device()}}}
      - option: "*"
        where: {default: gpu, choices: {source: *npu-string}}
        file: {uses: paddle-dialect}
        at: default
        severity: warning
        fix: {set: {default: npu}}
        portable: &best-default {set: {default: {code: $best_paddle_device()}}}
      # A launcher or a config already gives the option "npu".
      - {option: "*", where: {default: gpu, choices: {present: false}}, used: beside-npu-setting, file: {uses: paddle-dialect}, at: default, severity: warning, fix: {set: {default: npu}}, portable: *best-default, alone: true}

      # Config files and launchers.
      - {setting: <paddle-backend>, unused: as-backend, allow: true}
      - {setting: <paddle-device>, unused: as-device, allow: true}
      - {setting: &settings [<paddle-device>, <paddle-backend>], used: beside-npu-setting, severity: warning, note: *select}
      - {setting: *settings, file: {uses: contested-dialect}, severity: warning, note: {en: Code of another framework may read this file too. Change it together with the names that it is compared with., zh: 其他框架的代码也可能读取该文件。请连同与它比较的设备名一起手动修改。}}
      - {setting: *settings, used: as-input, when: {style: portable}, allow: true}
      - {setting: <paddle-backend>, note: *xccl, fix: {words: {nccl: xccl}}}
      - {setting: <paddle-device>, used: beside-npu-name, severity: warning, fix: *to-npu}
      - {setting: <paddle-device>, fix: *to-npu}

      # Under a probe for CUDA, the probe itself is reported.
      - {call: &places [paddle.CUDAPlace, paddle.CUDAPinnedPlace, paddle.static.cuda_places], tested: &probed is_compiled_with_cuda, allow: true}
      - {member: &members [cuda, pin_memory, is_cuda, is_gpu_place, enable_use_gpu, enable_tensorrt_engine], tested: *probed, allow: true}
      - {call: *places, tested: *gpu-flag, untested: &npu-test '["'']npu|paddle_has_card|PADDLE_ACCEL', program: *flagged, allow: true}
      - {member: *members, tested: *gpu-flag, untested: *npu-test, program: *flagged, allow: true}
      - {call: *places, tested: &gpu-name '["''](gpu|GPU)', untested: *npu-test, program: &offers {uses: paddle-offers-npu}, severity: advice, note: *own-branch}
      - {member: *members, tested: *gpu-name, untested: *npu-test, program: *offers, file: {uses: paddle-dialect}, severity: advice, note: *own-branch}

      # In a PyTorch program, Paddle is a second runtime that may have no plug-in.
      - {call: paddle.set_device, where: {device: {matches: ^gpu}}, file: &guest {lacks: paddle-dialect}, at: device, severity: warning}
      - {call: *places, file: *guest, severity: warning}
      - {member: [enable_use_gpu, enable_tensorrt_engine], is: called, file: {uses: .enable_custom_device, lacks: paddle-dialect}, allow: true}
      - {member: enable_use_gpu, is: called, file: *guest, severity: warning, note: &custom {en: 'Use `config.enable_custom_device("npu", index)`.', zh: '请改用 `config.enable_custom_device("npu", index)`。'}}
      - {member: *members, file: *guest, allow: true}
      - {name: paddle.CUDAPlace, file: *guest, allow: true}

      - call: paddle.CUDAPlace
        arguments: 1
        fix: {replace: '$paddle.CustomPlace("npu", $arguments)'}
        portable: {rename: $best_paddle_place}
      - {call: paddle.CUDAPinnedPlace, note: {en: Use `paddle.CPUPlace()`., zh: 请改用 `paddle.CPUPlace()`。}, fix: {rename: paddle.CPUPlace}, portable: same}
      - {call: *places}
      - {name: paddle.CUDAPlace, is: called, allow: true}
      - {name: paddle.CUDAPlace, inside: builtins.isinstance, function: {uses: paddle.CustomPlace}, allow: true}
      - name: paddle.CUDAPlace
        inside: builtins.isinstance
        severity: warning
        note: {en: The NPU's place is a `paddle.CustomPlace`., zh: NPU 对应的是 `paddle.CustomPlace`。}
        fix: {rename: paddle.CustomPlace}
        portable: {replace: "($it, $paddle.CustomPlace)"}

      - {member: [cuda, pin_memory, is_cuda], file: {uses: torch}, allow: true}
      - {member: [cuda, pin_memory], is: not called, allow: true}
      - {member: cuda, receiver: unknown, program: {uses: own-cuda-method}, note: {en: 'The project has a `cuda` method of its own too. For a tensor or layer, use `.to("npu")`.', zh: 项目自己也定义了 `cuda` 方法。如果对象是张量或层，请改用 `.to("npu")`。}}
      # Without an index it means the current card, and a bare "npu" does not.
      - member: cuda
        is: called
        arguments: 0
        receiver: tensor
        when: &new {paddle: ">=3.3"}
        program: &indexed {uses: paddle-card-chosen}
        severity: advice
        note: &by-luck {en: 'From Paddle 3.3 this call finds the NPU; a layer''s does not. `.to("npu")` works for both.', zh: 从 Paddle 3.3 起，张量的该调用能找到 NPU，层则不能。`.to("npu")` 对两者都有效。}
        fix: &to-current {replace: $receiver.to($paddle.get_device())}
        portable: same
      - {member: cuda, is: called, arguments: 0, receiver: tensor, when: *new, severity: advice, note: *by-luck, fix: &to-bare {replace: '$receiver.to("npu")'}, portable: &to-best {replace: $receiver.to($best_paddle_device())}}
      - {member: cuda, is: called, arguments: 0, program: *indexed, note: &use-to {en: 'Use `.to("npu")`.', zh: 请改用 `.to("npu")`。}, fix: *to-current, portable: same}
      - {member: cuda, is: called, arguments: 0, note: *use-to, fix: *to-bare, portable: *to-best}
      - member: cuda
        is: called
        arguments: 1
        where: {blocking: {by_keyword: true}}
        note: *use-to
        fix: {replace: '$receiver.to("npu", $arguments)'}
        portable: {replace: "$receiver.to($best_paddle_device(), $arguments)"}
      - {member: cuda, where: {device_id: {position: 0, may_hold: [none, string]}}, note: *use-to}
      - member: cuda
        is: called
        arguments: 1
        where: {device_id: {position: 0}}
        note: *use-to
        fix: {replace: '$receiver.to($paddle.CustomPlace("npu", $device_id))'}
        portable: {replace: $receiver.to($best_paddle_place($device_id))}
      - {member: cuda, note: *use-to}
      - {member: pin_memory, is: called, note: {en: Remove it., zh: 请删除它。}, fix: {replace: $receiver}, portable: same}
      - {member: is_cuda, receiver: [tensor, unknown], is: [not written, not called], stored: false, note: &custom-place {en: Test `place.is_custom_place()`., zh: 请改为判断 `place.is_custom_place()`。}, fix: {replace: $receiver.place.is_custom_place()}, portable: {replace: not $receiver.place.is_cpu_place()}}
      - {member: is_gpu_place, function: {uses: .is_custom_place}, allow: true}
      - {member: is_gpu_place, is: called, note: *custom-place, fix: {rename: is_custom_place}, portable: {replace: not $receiver.is_cpu_place()}}

      - {member: [enable_use_gpu, enable_tensorrt_engine], untested: *npu-test, file: {uses_all: [.enable_custom_device], uses: [paddle-offers-npu, paddle-npu-flag]}, allow: true}
      - {member: enable_use_gpu, is: called, earlier: {uses: .enable_custom_device}, tested: ., allow: true}
      - {member: enable_use_gpu, is: called, later: {uses: .enable_custom_device}, tested: ., allow: true}
      - member: enable_use_gpu
        is: called
        arguments: 1
        note: *custom
        fix: {replace: '$receiver.enable_custom_device("npu")'}
        portable: &enable-best {replace: "$enable_best_device($receiver, $arguments)"}
      - member: enable_use_gpu
        is: called
        arguments: 2
        where: {device_id: {position: 1}}
        note: *custom
        fix: {replace: '$receiver.enable_custom_device("npu", $device_id)'}
        portable: *enable-best
      - {member: enable_use_gpu, is: called, note: *custom}
      - member: enable_tensorrt_engine
        is: called
        severity: warning
        note: {en: Skip the TensorRT calls., zh: 请跳过 TensorRT 相关的调用。}
        fix: {guard: $paddle.is_compiled_with_cuda()}
        portable: same

  - id: paddle-device-input
    category: device
    severity: warning
    summary: {en: An input may still say "gpu" to a Paddle program., zh: Paddle 程序的输入中可能仍写着 "gpu"。}
    message: {en: '`{text}` may still be "gpu" when the program looks for "npu".', zh: '程序判断的是 "npu"，而 `{text}` 可能仍是 "gpu"。'}
    reason:
      en: Launch scripts and habits outlive the move, and a failed device test usually leads to the CPU. The portable style leaves config files alone.
      zh: 启动脚本和使用习惯在迁移后依然存在，而设备判断不成立时通常会落到 CPU 上。portable 风格不修改配置文件。
    remedy: {en: Translate the value where it is read., zh: 请在读取处转换该值。}
    match:
      - {option: "*", file: &elsewhere {lacks: paddle-dialect}, allow: true}
      - {option: "*", file: {uses: torch}, allow: true}
      - {option: "*", used: beside-npu-setting, allow: true}
      - {option: "*", where: {type: {name: paddle_host_name*}}, allow: true}
      - {option: "*", where: {default: {kind: string, not: {matches: '^(gpu|cuda|npu|cpu|nccl|gloo|auto|$)'}}}, allow: true}
      - {option: "*", where: {it: &configured {may_hold: setting}, type: {not: {name: builtins.str}}}, used: &named [as-device, as-backend], when: &portable {style: portable}}
      - {option: "*", of: [add_argument, option], where: {it: *configured}, used: *named, when: *portable, portable: &translated {set: {type: {code: $paddle_host_name}}}}
      - {option: "*", where: {it: *configured}, used: *named, when: *portable}
      - {option: "*", used: beside-npu-name, program: *knows, allow: true}
      - {option: "*", where: {choices: {present: true}}, allow: true}
      - {option: "*", where: {action: {present: true}}, allow: true}
      - {option: "*", where: {type: {not: {name: builtins.str}}}, allow: true}
      - {option: "*", where: {default: {present: false}, first: &other-name {position: 0, not: {matches: 'dev|gpu|place|^-\w$'}}}, allow: true}
      - {option: "*", where: {default: [None, ""], first: *other-name}, allow: true}
      - {option: "*", of: [add_argument, option], used: in-device-test, fix: &typed {set: {type: {code: 'lambda name: name.replace("gpu", "npu")'}}}, portable: *translated}
      - {option: "*", of: [add_argument, option], used: by-api, unused: as-backend, fix: *typed, portable: *translated}
      - {check: &inputs [program-input, setting-read], file: *elsewhere, allow: true}
      - {check: *inputs, file: {uses: torch}, allow: true}
      - {check: *inputs, used: beside-npu-setting, allow: true}
      - {check: setting-read, where: {it: *configured}, used: *named, when: *portable, portable: &read {replace: $paddle_host_name($it)}}
      - {check: *inputs, used: beside-npu-name, program: *knows, allow: true}
      # All of `sys.argv` shares one place, so a word nearby must speak of a device.
      - {check: program-input, controls: &device-word '[dD]ev|DEV|^gpu|[pP]lace|PLACE|[bB]ackend|BACKEND', where: {it: *configured}, used: *named, when: *portable, portable: *read}
      - {check: program-input, controls: *device-word, used: in-device-test, fix: {replace: '$it.replace("gpu", "npu")'}, portable: *read}

  - id: paddle-untraced-device
    category: device
    severity: warning
    summary: {en: A "gpu" in a Paddle program cannot be followed., zh: 无法追踪 Paddle 程序中某个 "gpu" 的用途。}
    message: {en: "`{text}` may name a device, but it goes where the analysis cannot follow.", zh: "`{text}` 可能是设备名，但分析无法追踪它的去向。"}
    reason: {en: "The rewrite changes a string only on evidence, so this one stays.", zh: 改写只在有依据时才修改字符串，因此它会保持原样。}
    remedy: {en: 'If it selects Paddle''s device, write "npu".', zh: 如果它用于选择 Paddle 的设备，请改为 "npu"。}
    match:
      - {string: paddle-device, used: as-device, allow: true}
      - {string: paddle-device, used: by-other-runtime, note: {en: "It goes to a library with its own GPU support. Run that library on the CPU, or use its Ascend build.", zh: 它被传给了自带 GPU 支持的库。请让该库在 CPU 上运行，或使用它的昇腾版本。}}
      - {string: paddle-device, used: out-of-sight, where: {it: {source: gpu}}}
      - {setting: <paddle-device>, of: [device*, place], unused: as-device}
      - check: key-into-loaded-data
        where: {it: {may_hold: rewritten-name}}
        file: {uses: paddle-dialect, lacks: torch}
        note: {en: It is the key into data from a file. Add an "npu" entry there., zh: 它被用作文件数据的键，请在该文件中添加 "npu" 条目。}

  - id: paddle-cuda-probe
    category: device
    severity: warning
    summary: {en: A test for CUDA sends Paddle to the CPU., zh: 对 CUDA 的检测会让 Paddle 落到 CPU 上。}
    message: {en: "`{name}` finds nothing on an NPU host.", zh: "在 NPU 主机上，`{name}` 检测不到任何设备。"}
    reason: {en: Code that chooses a device by it silently takes the CPU., zh: 据此选择设备的代码会悄悄改用 CPU。}
    remedy:
      en: 'Also ask `paddle.device.is_compiled_with_custom_device("npu")`. Keep the test where it guards CUDA-only code.'
      zh: 请同时检测 `paddle.device.is_compiled_with_custom_device("npu")`。用来保护 CUDA 专用代码的判断可以保留。
    link: *plugin
    match:
      - {call: &probe paddle.is_compiled_with_cuda, file: *guest, severity: advice}
      - {call: *probe, tested: *gpu-flag, program: *flagged, allow: true}
      - {call: *probe, tested: *gpu-name, program: *offers, allow: true}
      - call: *probe
        controls:
          - &chooses '^[gn]pu(:|$)|^(CUDA|CPU|Custom)Place$|^set_device$|use_(gpu|cuda)|USE_(GPU|CUDA)|^best_paddle_'
          - &cuda-only 'cudnn|CUDNN|nvcc|NVCC|nvidia|nvml|nvtx|nvprof|tensorrt|dali|cupy|cuda_home|CUDA_HOME|get_device_(capability|properties|name)|cuda_places|CUDA(Graph|Extension|ExecutionProvider)|incubate|flash|fused|SyncBatchNorm|\.cu$|^version$|^import$'
        note:
          en: It both chooses the device and guards CUDA-only code. Choose the device by `paddle.device.is_compiled_with_custom_device("npu")`, and keep this test for the rest.
          zh: 它既用于选择设备，又用于保护 CUDA 专用代码。请改用 `paddle.device.is_compiled_with_custom_device("npu")` 选择设备，其余部分保留该判断。
      - {call: *probe, controls: *cuda-only, allow: true}
      - {call: *probe, function: {uses: [paddle.is_compiled_with_custom_device, paddle.device.get_all_custom_device_type]}, controls: 'custom_device', allow: true}
      - call: *probe
        controls: *chooses
        fix: &ask-npu {replace: '$paddle.device.is_compiled_with_custom_device("npu")'}
        portable: &ask-host {replace: $paddle_has_card()}
      - {call: *probe, controls: '^(cuda|cpu|pin_memory|exit|raise|assert|init_parallel_env|DataParallel)$|_cuda_rng_state$', program: {lacks: [paddle-offers-npu, paddle-npu-flag]}, fix: *ask-npu, portable: *ask-host}
      - {call: *probe, function: {uses: [paddle.set_device, paddle.CPUPlace, paddle.CUDAPlace]}}
      - {call: *probe, severity: advice}
      - {call: &count paddle.device.cuda.device_count, tested: *probed, allow: true}
      - {call: *count, tested: *gpu-flag, untested: *npu-test, program: *flagged, allow: true}
      - {call: *count, file: *guest, note: &zero {en: It gives 0. Use `paddle.device.device_count()`., zh: 它会返回 0。请改用 `paddle.device.device_count()`。}}
      - {call: *count, when: *new, note: *zero, fix: {rename: paddle.device.device_count}, portable: same}
      - call: *count
        note: {en: It gives 0. Count `paddle.device.get_available_custom_device()`., zh: 它会返回 0。请改用 `paddle.device.get_available_custom_device()` 的长度。}
        fix: {replace: len($paddle.device.get_available_custom_device())}
        portable: {replace: 'sum($PADDLE_ACCEL in name for name in $paddle.device.get_available_device())'}

  - id: paddle-cuda-api
    category: device
    severity: error
    summary: {en: A CUDA-only API of Paddle is used., zh: 使用了 Paddle 中仅限 CUDA 的 API。}
    message: {en: "`{name}` does not work on the NPU.", zh: "`{name}` 在 NPU 上不起作用。"}
    reason: {en: The NPU is a custom device for Paddle. These calls raise an error or do nothing., zh: 对 Paddle 而言 NPU 是自定义设备，这些调用会报错或什么也不做。}
    remedy: {en: Use the function of the same name in `paddle.device`., zh: 请改用 `paddle.device` 中的同名函数。}
    symptoms:
      - Cannot use CUDAPinnedPlace in CPU only version
      - paddle.device.cuda.* is not supported in CPU-only PaddlePaddle
      - Paddle is not compiled with CUDA. Cannot visit
      - can only be initialized on the GPU platform
      - Flag FLAGS_cudnn_* cannot set its value through this function
    link: *plugin
    match:
      - {call: &cuda-calls [paddle.device.cuda.*, paddle.get_cuda_rng_state, paddle.set_cuda_rng_state, paddle.set_flags], tested: *probed, allow: true}
      - {call: *cuda-calls, tested: *gpu-flag, untested: *npu-test, program: *flagged, allow: true}
      - {call: *cuda-calls, tested: *gpu-name, untested: *npu-test, program: *offers, allow: true}
      - {call: paddle.device.cuda.device_count, allow: true}
      - {call: paddle.device.cuda.*, file: *guest, severity: warning}
      - {call: paddle.device.cuda.get_device_capability, note: {en: The NPU has no compute capability. Remove the test., zh: NPU 没有计算能力的概念，请删除该判断。}}
      - {call: [paddle.device.cuda.get_device_name, paddle.device.cuda.get_device_properties, paddle.device.cuda.graphs.*], note: {en: No counterpart is known for the NPU. Remove it., zh: NPU 上没有已知的对应接口，请删除它。}}
      - {call: paddle.amp.is_bfloat16_supported, severity: advice, note: {en: It has raised an error there. The Atlas A2 has bfloat16., zh: 它在 NPU 上曾经报错。Atlas A2 支持 bfloat16。}}
      # Unlike those of `paddle.device.cuda`, these do not take a plain index.
      - call: paddle.device.cuda.synchronize
        where: {device: {holds: integer}}
        fix: {rename: paddle.device.synchronize, set: {device: {code: '$paddle.CustomPlace("npu", $device)'}}}
        portable: {rename: paddle.device.synchronize, set: {device: {code: $best_paddle_place($device)}}, guard: &has-card $paddle_has_card()}
      - {call: [paddle.device.cuda.synchronize, paddle.device.cuda.current_stream], where: {device: {may_hold: integer}}}
      - {call: paddle.device.cuda.synchronize, fix: {rename: paddle.device.synchronize}, portable: {rename: paddle.device.synchronize, guard: *has-card}}
      - {call: paddle.device.cuda.current_stream, fix: {rename: paddle.device.current_stream}, portable: same}
      - {call: paddle.device.cuda.Stream, fix: {rename: paddle.device.Stream}, portable: same}
      - {call: paddle.device.cuda.stream_guard, fix: {rename: paddle.device.stream_guard}, portable: same}
      # The order of its parameters differs between releases.
      - {call: paddle.device.cuda.Event, where: {enable_timing: {position: 0, by_keyword: false}}}
      - {call: paddle.device.cuda.Event, fix: {rename: paddle.device.Event}, portable: same}
      # With no argument, those of `paddle.device` mean card 0, not the current one.
      - {call: paddle.device.cuda.memory_allocated, arguments: 0, when: *new, fix: {rename: paddle.device.memory_allocated, set: &current {device: {code: $paddle.get_device()}}}, portable: {replace: '$paddle.device.memory_allocated($paddle.get_device()) if $paddle_has_card() else 0'}}
      - {call: paddle.device.cuda.memory_allocated, when: *new, fix: {rename: paddle.device.memory_allocated}, portable: {replace: '$paddle.device.memory_allocated($arguments) if $paddle_has_card() else 0'}}
      - {call: paddle.device.cuda.max_memory_allocated, arguments: 0, when: *new, fix: {rename: paddle.device.max_memory_allocated, set: *current}, portable: {replace: '$paddle.device.max_memory_allocated($paddle.get_device()) if $paddle_has_card() else 0'}}
      - {call: paddle.device.cuda.max_memory_allocated, when: *new, fix: {rename: paddle.device.max_memory_allocated}, portable: {replace: '$paddle.device.max_memory_allocated($arguments) if $paddle_has_card() else 0'}}
      - {call: paddle.device.cuda.memory_reserved, arguments: 0, when: *new, fix: {rename: paddle.device.memory_reserved, set: *current}, portable: {replace: '$paddle.device.memory_reserved($paddle.get_device()) if $paddle_has_card() else 0'}}
      - {call: paddle.device.cuda.memory_reserved, when: *new, fix: {rename: paddle.device.memory_reserved}, portable: {replace: '$paddle.device.memory_reserved($arguments) if $paddle_has_card() else 0'}}
      - {call: paddle.device.cuda.max_memory_reserved, arguments: 0, when: *new, fix: {rename: paddle.device.max_memory_reserved, set: *current}, portable: {replace: '$paddle.device.max_memory_reserved($paddle.get_device()) if $paddle_has_card() else 0'}}
      - {call: paddle.device.cuda.max_memory_reserved, when: *new, fix: {rename: paddle.device.max_memory_reserved}, portable: {replace: '$paddle.device.max_memory_reserved($arguments) if $paddle_has_card() else 0'}}
      - {call: paddle.device.cuda.reset_max_memory_allocated, arguments: 0, when: *new, fix: {rename: paddle.device.reset_max_memory_allocated, set: *current}, portable: {rename: paddle.device.reset_max_memory_allocated, set: *current, guard: *has-card}}
      - {call: paddle.device.cuda.reset_max_memory_allocated, when: *new, fix: {rename: paddle.device.reset_max_memory_allocated}, portable: {rename: paddle.device.reset_max_memory_allocated, guard: *has-card}}
      - {call: paddle.device.cuda.reset_max_memory_reserved, arguments: 0, when: *new, fix: {rename: paddle.device.reset_max_memory_reserved, set: *current}, portable: {rename: paddle.device.reset_max_memory_reserved, set: *current, guard: *has-card}}
      - {call: paddle.device.cuda.reset_max_memory_reserved, when: *new, fix: {rename: paddle.device.reset_max_memory_reserved}, portable: {rename: paddle.device.reset_max_memory_reserved, guard: *has-card}}
      - {call: paddle.device.cuda.empty_cache, when: *new, severity: advice, fix: {rename: paddle.device.empty_cache}, portable: {rename: paddle.device.empty_cache, guard: *has-card}}
      - {call: paddle.device.cuda.empty_cache, severity: advice}
      - {call: paddle.device.cuda.*}
      - {call: paddle.get_cuda_rng_state, severity: warning, note: &rng {en: Use `paddle.get_rng_state` and `paddle.set_rng_state`., zh: 请改用 `paddle.get_rng_state` 和 `paddle.set_rng_state`。}, fix: {rename: paddle.get_rng_state}, portable: same}
      - {call: paddle.set_cuda_rng_state, severity: warning, note: *rng, fix: {rename: paddle.set_rng_state}, portable: same}
      - call: paddle.set_flags
        where: {flags: {position: 0, source: '^\{(\s*["'']FLAGS_(cudnn_\w+|conv_workspace_size_limit|embedding_deterministic)["'']\s*:\s*\w+\s*,?)+\s*\}$'}}
        note: &flags {en: "It refuses the flags of cuDNN there. Set those only under `paddle.is_compiled_with_cuda()`.", zh: 在 NPU 上它不接受 cuDNN 的开关。请只在 `paddle.is_compiled_with_cuda()` 成立时设置这些开关。}
        fix: {guard: $paddle.is_compiled_with_cuda()}
        portable: same
      - {call: paddle.set_flags, where: {flags: {position: 0, source: 'FLAGS_(cudnn_|conv_workspace_size_limit|embedding_deterministic)'}}, note: *flags}

  - id: paddle-old-npu-api
    category: device
    severity: error
    summary: {en: An API of Paddle's old built-in NPU port is used., zh: 使用了 Paddle 旧版内置 NPU 支持的 API。}
    message: {en: "`{name}` went when the NPU became a plug-in.", zh: "NPU 改为插件之后，`{name}` 已被移除。"}
    reason: {en: Releases from 2.5 raise AttributeError., zh: 从 2.5 起会抛出 AttributeError。}
    remedy:
      en: 'Use `is_compiled_with_custom_device("npu")`, `CustomPlace("npu", index)` or `enable_custom_device("npu", index)`.'
      zh: 请改用 `is_compiled_with_custom_device("npu")`、`CustomPlace("npu", index)` 或 `enable_custom_device("npu", index)`。
    symptoms:
      - module 'paddle*' has no attribute 'is_compiled_with_npu'
      - module 'paddle*' has no attribute 'NPUPlace'
    link: *plugin
    when: {paddle: ">=2.5"}
    match:
      - {name: &old [paddle.NPUPlace, paddle.is_compiled_with_npu, paddle.device.is_compiled_with_npu, paddle.static.npu_places], tested: "hasattr|[vV]ersion", allow: true}
      - {name: paddle.NPUPlace, is: [called, not optional], fix: {replace: '$paddle.CustomPlace("npu", $arguments)'}, portable: same}
      - {name: [paddle.is_compiled_with_npu, paddle.device.is_compiled_with_npu], is: [called, not optional], fix: *ask-npu, portable: same}
      - {name: *old, is: [called, not optional]}
      - {member: enable_npu, is: called, arguments: 0, fix: {replace: '$receiver.enable_custom_device("npu")'}, portable: same}
      - {member: enable_npu, is: called, fix: {replace: '$receiver.enable_custom_device("npu", $arguments)'}, portable: same}

  - id: paddle-flag-too-late
    category: env
    severity: warning
    summary: {en: A flag of the NPU plug-in is set too late., zh: NPU 插件的开关设置得太晚。}
    message: {en: "{name} is read when Paddle is imported, so this has no effect.", zh: "{name} 是在导入 Paddle 时读取的，因此这里的设置不会生效。"}
    reason: {en: The plug-in reads its flags as it loads., zh: 插件在加载时读取这些开关。}
    remedy: {en: "Set it in the launcher, or before `import paddle`.", zh: 请在启动脚本中设置，或放在 `import paddle` 之前。}
    link: *plugin
    match:
      - {env: FLAGS_npu_*, is: [written, top-level], earlier: {uses: paddle}}
      - {env: FLAGS_npu_*, is: [written, not top-level], file: {uses: paddle-at-top}}
