# Choosing the device and the mode.
pack: mindspore-context
framework: mindspore
facts:
  - id: mindspore-knows-ascend
    message: {en: the program handles Ascend, zh: 程序已处理昇腾}
    match: [{literal: Ascend}, {option: "*", where: {choices: {source: Ascend}}}, {option: "*", where: {default: Ascend}}]
  - id: mindspore-communication-started
    message: {en: communication starts here, zh: 此处初始化了通信}
    match: {call: mindspore.communication.init}
  - id: mindspore-device-set
    message: {en: the device is set here, zh: 此处设置了设备}
    match: {call: mindspore.set_device, untested: .}
rules:
  - id: mindspore-device-target
    category: device
    severity: error
    summary: {en: MindSpore is told to use another device., zh: 指定 MindSpore 使用其他设备。}
    message: {en: "{text} is no device target of an Ascend host.", zh: "{text} 不是昇腾主机上可用的设备类型。"}
    reason: {en: 'The name is "Ascend", in this spelling. "GPU" and "NPU" raise an error.', zh: 名称必须写作 "Ascend"；"GPU" 和 "NPU" 都会报错。}
    remedy: {en: 'Write "Ascend".', zh: 请写成 "Ascend"。}
    symptoms:
      - "'device_target' must be one of"
      - Unsupported device target GPU
    link: &context https://www.mindspore.cn/docs/en/r2.10.0/api_python/mindspore/mindspore.set_context.html
    match:
      # Names, which change in groups. A program that tells the GPU from Ascend keeps its branches.
      - {string: mindspore-backend, unused: as-backend, allow: true}
      - {string: mindspore-device, unused: as-device, allow: true}
      - {string: &names [mindspore-device, mindspore-backend], used: beside-npu-setting, tested: &gpu-test GPU, allow: true}
      - {string: *names, used: beside-npu-name, tested: *gpu-test, program: &knows {uses: mindspore-knows-ascend}, allow: true}
      - {string: *names, used: beside-npu-setting, unused: by-api, severity: advice, note: &own-branch {en: The program has its own Ascend branches. Check that this one is only for a GPU., zh: 程序有自己的昇腾分支，请确认此处只针对 GPU。}}
      - {string: *names, used: beside-npu-name, unused: by-api, program: *knows, severity: advice, note: *own-branch}
      - {string: *names, used: beside-npu-setting, severity: warning, note: &select {en: 'It meets code that already handles "Ascend", so the rewrite leaves it alone. Select "Ascend" here or when you run the program.', zh: 相关代码已经处理了 "Ascend"，因此改写不会修改它。请在此处或运行时选择 "Ascend"。}}
      - {string: *names, used: beside-npu-name, program: *knows, severity: warning, note: *select}
      - string: mindspore-backend
        note: &hccl {en: 'Write "hccl", or call `init()` with no argument.', zh: 请写成 "hccl"，或不带参数地调用 `init()`。}
        fix: {words: {nccl: hccl}}
        portable: {words_as_code: {nccl: $best_mindspore_backend()}}
      - {string: mindspore-device, used: upper-cased, note: &upper {en: 'The name goes through `upper()`, which would spoil "Ascend". Remove that call and write "Ascend".', zh: 该名称会经过 `upper()`，"Ascend" 会因此失效。请去掉该调用，并写成 "Ascend"。}}
      - {string: mindspore-device, is: pattern, fix: &to-ascend {words: {GPU: Ascend, gpu: ascend}}, portable: {replace: '$it | "Ascend"'}}
      - {string: mindspore-device, where: {it: GPU}, inside: mindspore.hal.is_available, fix: *to-ascend, portable: &accel {replace: $MINDSPORE_ACCEL}}
      - {string: mindspore-device, where: {it: GPU}, unused: by-api, fix: *to-ascend, portable: *accel}
      - {string: mindspore-device, where: {it: GPU}, fix: *to-ascend, portable: {replace: $best_mindspore_target()}}
      - {string: mindspore-device, where: {it: gpu}, unused: by-api, fix: *to-ascend, portable: {replace: $MINDSPORE_ACCEL.lower()}}
      - {string: mindspore-device}
      - option: "*"
        where: {default: GPU, choices: {source: Ascend}}
        file: {uses: mindspore-dialect}
        at: default
        severity: warning
        fix: {set: {default: Ascend}}
        portable: &best-default {set: {default: {code: $best_mindspore_target()}}}
      # A launcher or a config already gives the option "Ascend".
      - {option: "*", where: {default: GPU, choices: {present: false}}, used: beside-npu-setting, file: {uses: mindspore-dialect}, at: default, severity: warning, fix: {set: {default: Ascend}}, portable: *best-default, alone: true}

      # Config files and launchers.
      - {setting: <mindspore-backend>, unused: as-backend, allow: true}
      - {setting: <mindspore-device>, unused: as-device, allow: true}
      - {setting: &settings [<mindspore-device>, <mindspore-backend>], used: beside-npu-setting, file: {uses: named-for-gpu}, severity: advice, note: *select}
      - {setting: <mindspore-device>, used: beside-npu-setting, unused: upper-cased, file: {uses: named-for-default, lacks: contested-dialect}, severity: warning, fix: *to-ascend, alone: true}
      - {setting: *settings, used: beside-npu-setting, severity: warning, note: *select}
      - {setting: *settings, file: {uses: contested-dialect}, severity: warning, note: {en: Code of another framework may read this file too. Change it together with the names that it is compared with., zh: 其他框架的代码也可能读取该文件。请连同与它比较的设备名一起手动修改。}}
      - {setting: <mindspore-device>, used: upper-cased, note: *upper}
      - {setting: *settings, used: as-input, when: {style: portable}, allow: true}
      - {setting: <mindspore-backend>, note: *hccl, fix: {words: {nccl: hccl}}}
      - {setting: <mindspore-device>, used: beside-npu-name, file: {lacks: named-for-gpu}, severity: warning, fix: *to-ascend, alone: true}
      - {setting: <mindspore-device>, used: beside-npu-name, severity: warning, fix: *to-ascend}
      - {setting: <mindspore-device>, fix: *to-ascend}

      - {argument: device_target, of: &setters [mindspore.set_context, mindspore.set_device], tested: "GPU|gpu|Ascend|device_target", allow: true}
      - {argument: device_target, of: *setters, where: {it: {matches: '^(GPU|gpu)$'}}, file: {uses: mindspore-dialect}, allow: true}
      - {argument: device_target, of: *setters, where: {it: {source: '^["''](NPU|npu|ascend|ASCEND)["'']$', kind: string}}, is: not conditional, fix: {set: {device_target: Ascend}}, portable: same}
      - {argument: device_target, of: *setters, where: {it: {not: [Ascend, CPU, Davinci]}}}
      - {argument: device_target, of: *setters, where: {it: CPU}, file: {lacks: mindspore-knows-ascend}, severity: advice}

  - id: mindspore-device-input
    category: device
    severity: warning
    summary: {en: An input may still say "GPU" to a MindSpore program., zh: MindSpore 程序的输入中可能仍写着 "GPU"。}
    message: {en: '`{text}` may still be "GPU" when the program looks for "Ascend".', zh: '程序判断的是 "Ascend"，而 `{text}` 可能仍是 "GPU"。'}
    reason:
      en: Launch scripts and habits outlive the move, and a failed device test usually leads to the CPU. The portable style leaves config files alone.
      zh: 启动脚本和使用习惯在迁移后依然存在，而设备判断不成立时通常会落到 CPU 上。portable 风格不修改配置文件。
    remedy: {en: Translate the value where it is read., zh: 请在读取处转换该值。}
    match:
      - {option: "*", file: &elsewhere {lacks: mindspore-dialect}, allow: true}
      - {option: "*", file: {uses: torch}, allow: true}
      - {option: "*", used: beside-npu-setting, allow: true}
      - {option: "*", where: {type: {name: mindspore_host_name*}}, allow: true}
      - {option: "*", where: {default: {kind: string, not: {matches: '^(GPU|Ascend|CPU|nccl|$)'}}}, allow: true}
      - {option: "*", where: {it: &configured {may_hold: setting}, type: {not: {name: builtins.str}}}, used: &named [as-device, as-backend], when: &portable {style: portable}}
      - {option: "*", of: [add_argument, option], where: {it: *configured}, used: *named, when: *portable, portable: &translated {set: {type: {code: $mindspore_host_name}}}}
      - {option: "*", where: {it: *configured}, used: *named, when: *portable}
      - {option: "*", used: beside-npu-name, program: *knows, allow: true}
      - {option: "*", where: {choices: {present: true}}, allow: true}
      - {option: "*", where: {action: {present: true}}, allow: true}
      - {option: "*", where: {type: {not: {name: builtins.str}}}, allow: true}
      - {option: "*", where: {default: {present: false}, first: &other-name {position: 0, not: {matches: 'dev|target|platform|^-\w$'}}}, allow: true}
      - {option: "*", where: {default: [None, ""], first: *other-name}, allow: true}
      - {option: "*", of: [add_argument, option], used: in-device-test, fix: &typed {set: {type: {code: 'lambda name: name.replace("GPU", "Ascend")'}}}, portable: *translated}
      - {option: "*", of: [add_argument, option], used: by-api, unused: as-backend, fix: *typed, portable: *translated}
      - {check: &inputs [program-input, setting-read], file: *elsewhere, allow: true}
      - {check: *inputs, file: {uses: torch}, allow: true}
      - {check: *inputs, used: beside-npu-setting, allow: true}
      - {check: setting-read, where: {it: *configured}, used: *named, when: *portable, portable: &read {replace: $mindspore_host_name($it)}}
      - {check: *inputs, used: beside-npu-name, program: *knows, allow: true}
      # All of `sys.argv` shares one place, so a word nearby must speak of a device.
      - {check: program-input, controls: &device-word '[dD]ev|DEV|^GPU$|target|TARGET|platform|PLATFORM|[bB]ackend|BACKEND', where: {it: *configured}, used: *named, when: *portable, portable: *read}
      - {check: program-input, controls: *device-word, used: in-device-test, fix: {replace: '$it.replace("GPU", "Ascend")'}, portable: *read}

  - id: mindspore-untraced-device
    category: device
    severity: warning
    summary: {en: A "GPU" in a MindSpore program cannot be followed., zh: 无法追踪 MindSpore 程序中某个 "GPU" 的用途。}
    message: {en: "`{text}` may name a device, but it goes where the analysis cannot follow.", zh: "`{text}` 可能是设备名，但分析无法追踪它的去向。"}
    reason: {en: "The rewrite changes a string only on evidence, so this one stays.", zh: 改写只在有依据时才修改字符串，因此它会保持原样。}
    remedy: {en: 'If it selects MindSpore''s device, write "Ascend".', zh: 如果它用于选择 MindSpore 的设备，请改为 "Ascend"。}
    match:
      - {string: mindspore-device, used: as-device, allow: true}
      - {string: mindspore-device, used: [out-of-sight, by-other-runtime], where: {it: GPU}}
      - {setting: <mindspore-device>, of: device_target, unused: as-device}
      - check: key-into-loaded-data
        where: {it: {may_hold: rewritten-name}}
        file: {uses: mindspore-dialect, lacks: torch}
        note: {en: It is the key into data from a file. Add an "Ascend" entry there., zh: 它被用作文件数据的键，请在该文件中添加 "Ascend" 条目。}

  - id: mindspore-gpu-api
    category: device
    severity: warning
    summary: {en: An option or API of MindSpore is only for GPUs., zh: 使用了 MindSpore 中仅限 GPU 的选项或 API。}
    message: {en: "`{name}` is only for a GPU.", zh: "`{name}` 仅适用于 GPU。"}
    reason: {en: "On Ascend an option is ignored, a probe finds nothing, and a count raises an error.", zh: 在昇腾上，选项会被忽略，检测找不到设备，查询卡数则会报错。}
    remedy: {en: "Use the function of the same name in `mindspore.device_context.ascend`.", zh: 请改用 `mindspore.device_context.ascend` 中的同名函数。}
    symptoms:
      - Device_target GPU not exist
    link: *context
    match:
      - {argument: &options [gpu_config, disable_format_transform], of: mindspore.set_context, tested: *gpu-test, allow: true}
      - {argument: *options, of: mindspore.set_context, when: {style: [npu, shim]}, severity: advice, note: &remove {en: Remove it., zh: 请删除它。}, fix: {remove: *options}}
      - {call: mindspore.device_context.gpu.*, tested: "GPU|gpu", allow: true}
      - {call: mindspore.device_context.gpu.is_available, fix: {rename: mindspore.device_context.ascend.is_available}, portable: {replace: $best_mindspore_target() != "CPU"}}
      - {call: mindspore.device_context.gpu.device_count, severity: error, fix: {rename: mindspore.device_context.ascend.device_count}, portable: {replace: $mindspore.hal.device_count($best_mindspore_target())}}
      - {call: mindspore.device_context.gpu.*, severity: advice, note: *remove}

  - id: mindspore-context-order
    category: distributed
    severity: warning
    summary: {en: The context is set after communication has started., zh: 在通信初始化之后才设置上下文。}
    message: {en: "`{name}` comes in the wrong order.", zh: "`{name}` 的调用顺序不对。"}
    reason:
      en: "`init()` starts the device with the settings of that moment. A later mode, card or memory limit is refused or ignored, and `set_device` works once."
      zh: "`init()` 会按当时的设置启动设备。之后再设置模式、卡号或内存上限，会被拒绝或忽略；`set_device` 也只能调用一次。"
    remedy: {en: "Set the mode, the device and the memory limit once, before `init()`.", zh: 请在 `init()` 之前一次性设置好模式、设备和内存上限。}
    symptoms:
      - "'mindspore.set_device' can not be modified"
    link: *context
    match:
      - {call: &init mindspore.communication.init, earlier: {lacks: mindspore-graph-mode}, later: {uses: mindspore-graph-mode}, when: {mindspore: ">=2.1"}}
      - {argument: device_id, of: mindspore.set_context, untested: ., earlier: &started {uses: mindspore-communication-started}, fix: &ahead {move_before: *init}, portable: same}
      - {argument: device_id, of: mindspore.set_context, is: not conditional, earlier: *started, fix: *ahead, portable: same}
      - {argument: [max_device_memory, variable_memory_max_size, mempool_block_size], of: mindspore.set_context, earlier: *started, fix: *ahead, portable: same}
      - {call: mindspore.set_context, where: {mode: {source: '(GRAPH_MODE|^0)$'}}, earlier: {uses: mindspore-communication-started, lacks: mindspore-graph-mode}, when: {mindspore: ">=2.1"}, severity: advice, fix: *ahead, portable: same}
      - {call: mindspore.set_device, earlier: {uses: mindspore-device-set}}
      - {call: mindspore.set_device, earlier: *started, fix: *ahead, portable: same}

  - id: mindspore-collective-outside-graph
    category: distributed
    severity: advice
    summary: {en: A collective runs by itself in a graph-mode job., zh: 在图模式任务中单独执行了集合通信算子。}
    message: {en: "`{name}` is called outside any graph.", zh: "`{name}` 是在图之外调用的。"}
    reason: {en: HCCL is set up for graphs in that mode; lone collectives have found no communicator., zh: 该模式下 HCCL 是按图初始化的，单独执行的集合通信算子曾找不到通信域。}
    remedy: {en: Call it in a Cell or a `jit` function., zh: 请在 Cell 或 `jit` 函数中调用它。}
    match:
      - call: [mindspore.ops.AllReduce.__call__, mindspore.ops.AllGather.__call__, mindspore.ops.Broadcast.__call__, mindspore.ops.ReduceScatter.__call__]
        outside: [mindspore-graph, layer]
        program: {uses: mindspore-graph-mode}
