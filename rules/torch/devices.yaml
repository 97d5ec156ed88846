# Choosing a device and moving things to it.
pack: torch-devices
framework: torch
rules:
  - id: cuda-device-name
    category: device
    severity: error
    summary: {en: A device is named "cuda"., zh: 设备名写成了 "cuda"。}
    message:
      en: "{text} names a CUDA device, which an Ascend host does not have."
      zh: "{text} 指向 CUDA 设备，而昇腾主机上没有这种设备。"
    reason:
      en: >-
        Moving a tensor to "cuda" raises an error, and a comparison with "cuda" is silently false.
        A string counts only if it reaches a device argument or is compared with a device, so option
        names, stored keys, paths and messages stay as they are.
      zh: 把张量移到 "cuda" 会报错，与 "cuda" 的比较则会悄悄变为假。只有最终传给设备参数或与设备比较的字符串才算在内，因此选项名、存储的键、路径和提示信息都保持不变。
    remedy:
      en: Use "npu", here and in every name that this one is compared with.
      zh: 改用 "npu"，与它比较的设备名也要一起改。
    symptoms:
      - Torch not compiled with CUDA enabled
      - Cannot initialize CUDA without ATen_cuda library
      - CUDA is not available * Disabling autocast
      - Cannot get CUDA generator without ATen_cuda library
    link: https://github.com/Ascend/pytorch/blob/9e73e708ab9350d203475609f36f8a43f6a0c2ab/docs/zh/api/native_api/pytorch_2-13-0/torch-cuda.md
    fix: {words: {cuda: npu}}
    portable: {device_call: $best_device, words_as_code: {cuda: $best_device()}}
    match:
      # mmengine does not let a config call imported code.
      - {string: device, used: as-device, file: {uses: mmengine-config}, when: {style: portable}, portable: none}
      - {string: device, used: as-device, is: pattern, portable: {replace: '$it | "npu"'}}
      - {string: device, used: as-device, unused: by-api, portable: &as-type {words_as_code: {cuda: $ACCEL_TYPE}}}
      # On a CPU these should switch themselves off, as they do for "cuda".
      - string: device
        used: as-device
        inside: [torch.autocast, torch.amp.GradScaler, torch.amp.custom_fwd, torch.amp.custom_bwd]
        when: {style: portable}
        portable: *as-type
      # A file without torch, such as a config, leaves the import to the program that reads it.
      - {string: device, used: as-device, unused: beyond-shim, file: {uses: torch}, patched_by_shim: true, fix: &and-import {words: {cuda: npu}, ensure_import: torch_npu}}
      - {string: device, used: as-device, unused: beyond-shim, patched_by_shim: true}
      - {string: device, used: as-device, file: {uses: torch}, fix: *and-import}
      - {string: device, used: as-device}

  - id: untraced-cuda-name
    category: device
    severity: warning
    summary:
      en: A string reads like a CUDA device or backend, but its use cannot be followed.
      zh: 字符串看起来是 CUDA 设备名或通信后端名，但无法追踪其用途。
    message:
      en: "{text} may name a device or backend, but it goes where the analysis cannot follow."
      zh: "{text} 可能是设备名或通信后端名，但分析无法追踪它的去向。"
    reason:
      en: The rewrite changes a string only on evidence, so this one stays, and may still select CUDA.
      zh: 改写只在有依据时才修改字符串，因此它会保持原样，并且可能仍然选中 CUDA。
    remedy:
      en: If it selects the device, write "npu"; if it selects the backend, write "hccl".
      zh: 如果它用于选择设备，请改为 "npu"；如果用于选择通信后端，请改为 "hccl"。
    match:
      - {string: device, used: as-device, allow: true}
      - {string: backend, used: as-backend, allow: true}
      - {string: device, inside: torch.load, program: {uses: torch_npu.contrib.transfer_to_npu}, allow: true}
      - {string: [device, backend], where: {it: {matches: "^[A-Z]"}}, allow: true}
      - string: [device, backend]
        used: by-other-runtime
        note:
          en: It goes to a library with its own CUDA support, which torch_npu does not cover. Run that library on the CPU, or use its Ascend build.
          zh: 它被传给了自带 CUDA 支持的库，torch_npu 对此无能为力。请让该库在 CPU 上运行，或使用它的昇腾版本。
      - {string: [device, backend], used: out-of-sight}
      - {string: [device, backend], unused: as-text}

  - id: typed-cuda-name
    category: device
    severity: warning
    summary:
      en: A user who still types "cuda" would get an error, or land on the CPU.
      zh: 用户仍输入 "cuda" 时，程序会报错或落到 CPU 上。
    message:
      en: This input may still be "cuda" or "nccl" when the program needs "npu" or "hccl".
      zh: 程序需要的是 "npu" 或 "hccl"，而该输入可能仍是 "cuda" 或 "nccl"。
    reason:
      en: Launch scripts and habits outlive the move. "cuda" then raises an error, or fails a device test, which usually leads to the CPU.
      zh: 启动脚本和使用习惯在迁移后依然存在。此时 "cuda" 会引发错误，或使设备判断不成立，通常会落到 CPU 上。
    remedy:
      en: Translate "cuda" to "npu" where the value is read, or list the valid choices.
      zh: 在读取该值的地方把 "cuda" 转换为 "npu"，或者列出合法的取值。
    match:
      - {option: "*", where: {choices: {present: true}}, allow: true}
      - {option: "*", where: {action: {present: true}}, allow: true}
      - {option: "*", where: {type: {not: {name: builtins.str}}}, allow: true}
      - {option: "*", where: {default: {kind: string, not: {matches: '^(cuda|npu|cpu|mps|gpu|auto|nccl|$)'}}}, allow: true}
      # With no telling default the name must speak, since paths and labels share variables with devices.
      - {option: "*", where: {default: {present: false}, first: &other-name {position: 0, not: {matches: 'dev|gpu|cuda|npu|accel|backend|^-\w$'}}}, allow: true}
      - {option: "*", where: {default: [None, ""], first: *other-name}, allow: true}
      - {option: "*", program: {uses: [paddle, mindspore], lacks: torch}, allow: true}
      - {option: "*", file: &other-framework {uses: [paddle-dialect, mindspore-dialect], lacks: torch}, allow: true}
      - option: "*"
        of: [add_argument, option]
        used: as-backend
        where: {default: nccl}
        patched_by_shim: true
        fix: {set: {type: {code: 'lambda name: name.replace("nccl", "hccl")'}}}
        portable: &for-host {set: {type: {code: $host_name}}}
      - {option: "*", used: as-backend, allow: true}
      - option: "*"
        of: [add_argument, option]
        used: in-device-test
        fix: &translated {set: {type: {code: 'lambda name: name.replace("cuda", "npu")'}}}
        portable: *for-host
      # The commands in a project's README, and in its users' shell history, name a card.
      - {option: "*", of: [add_argument, option], used: by-api, patched_by_shim: true, fix: *translated, portable: *for-host}
      - {option: "*", used: in-device-test}
      - {check: program-input, file: *other-framework, allow: true}
      # A shared helper joins every input that passes through it, so a word must speak of a device.
      - check: program-input
        where: {it: {source: &device-word '[dD]ev|DEV|gpu|GPU|cuda|CUDA|accelerator|ACCELERATOR'}}
        used: in-device-test
        fix: &read {replace: '$it.replace("cuda", "npu")'}
        portable: &read-for-host {replace: $host_name($it)}
      - {check: program-input, controls: *device-word, used: in-device-test, fix: *read, portable: *read-for-host}
      - {check: program-input, where: {it: {source: *device-word}}, used: by-api, unused: as-backend, patched_by_shim: true, fix: *read, portable: *read-for-host}
      - {check: program-input, controls: *device-word, used: by-api, unused: as-backend, patched_by_shim: true, fix: *read, portable: *read-for-host}

  - id: device-name-as-stored-key
    category: device
    severity: warning
    summary: {en: A device name is the key into data from a file., zh: 设备名被用作文件数据的键。}
    message:
      en: "`{text}` becomes \"npu\", but it is the key into loaded data, which may have only \"cuda\"."
      zh: "`{text}` 将变为 \"npu\"，但它被用作已加载数据的键，而数据中可能只有 \"cuda\"。"
    reason: {en: The rewrite does not change keys in data files., zh: 改写不会修改数据文件中的键。}
    remedy: {en: Add an "npu" entry to that file., zh: 请在该文件中添加 "npu" 条目。}
    match:
      - {check: key-into-loaded-data, file: *other-framework, allow: true}
      - {check: key-into-loaded-data, where: {it: {may_hold: rewritten-name}}}

  - id: device-name-parsed-as-cuda
    category: device
    severity: error
    summary: {en: A device name is taken apart as if it began with "cuda"., zh: 解析设备名时假定它以 "cuda" 开头。}
    message:
      en: "`{text}` expects a name that begins with \"cuda\", and \"npu\" is one letter shorter."
      zh: "`{text}` 假定设备名以 \"cuda\" 开头，而 \"npu\" 比它少一个字母。"
    reason:
      en: The card's number is then lost, or a test of the device type fails and the program lands on the CPU.
      zh: 这样会丢掉卡号，或使设备类型的判断不成立，程序因此落到 CPU 上。
    remedy: {en: 'Cut the name at its colon, with `partition(":")`.', zh: '请用 `partition(":")` 在冒号处拆分设备名。'}
    portable: same
    match:
      - call: [re.match, re.fullmatch, re.search, re.findall, re.split]
        where:
          pattern: &only-cuda {position: 0, matches: cuda, not: {matches: npu}}
          string: {position: 1, may_hold: device-name}
        severity: warning
        note: &both-words {en: 'Write `(?:cuda|npu)` in the regular expression.', zh: '请在正则表达式中改写为 `(?:cuda|npu)`。'}
      - {call: re.sub, where: {pattern: *only-cuda, string: {position: 2, may_hold: device-name}}, severity: warning, note: *both-words}
      - {check: &cut cut-at-cuda-length, file: *other-framework, allow: true}
      - {check: *cut, where: {receiver: {kind: [sequence, mapping, tensor, array]}}, allow: true}
      - {check: *cut, where: {it: {source: '\[0?:4\]$', may_hold: device-name}}, fix: {replace: '$receiver.partition(":")[0]'}}
      - {check: *cut, where: {it: {source: '\[0?:[^:]*\]$', may_hold: device-name}}}
      # A list of names has a sixth item too, so the word must speak of one device.
      - {check: *cut, used: by-api, allow: true}
      - check: *cut
        inside: builtins.int
        is: [not indexed, not chained]
        where: {it: &other-word {not: {source: '([dD]evice|DEVICE|dev|gpu|GPU)(_name|_str)?(["'']\])?\)?\[[^\[]*$'}}, receiver: {may_hold: rewritten-name}}
        severity: warning
      - {check: *cut, where: {it: *other-word}, allow: true}
      - {check: *cut, where: {it: {source: ':\]$', may_hold: device-name}}, fix: {replace: '$receiver.partition(":")[2]'}}
      - {check: *cut, where: {it: {source: '\[5\]$', may_hold: device-name}}, fix: {replace: '$receiver.partition(":")[2][0]'}}
      - {check: *cut, where: {it: {may_hold: device-name}}}

  - id: cuda-method
    category: device
    severity: error
    summary: {en: A tensor or module is moved with `.cuda()`., zh: 用 `.cuda()` 移动张量或模块。}
    message:
      en: "`.cuda()` raises an error on an Ascend host."
      zh: "`.cuda()` 在昇腾主机上会报错。"
    reason:
      en: >-
        torch_npu runs on the CPU build of PyTorch. `.npu()` replaces the call, but not with an
        argument on a module: some releases ignore it and others take only an integer.
        `.to(device)` is safe on all, and `.npu().to(device)` also when the device may be None.
      zh: torch_npu 运行在 PyTorch 的 CPU 版本上。`.npu()` 可以替代该调用，但对模块带参数时不行：有的版本会忽略参数，有的只接受整数。`.to(device)` 在所有版本上都安全；device 可能为 None 时可用 `.npu().to(device)`。
    remedy:
      en: Call `.npu()`, or `.to(device)` for a particular card.
      zh: 改为调用 `.npu()`；要指定某张卡时用 `.to(device)`。
    symptoms:
      - Torch not compiled with CUDA enabled
    link: https://github.com/Ascend/pytorch/blob/9e73e708ab9350d203475609f36f8a43f6a0c2ab/docs/zh/api/native_api/pytorch_2-13-0/torch-Tensor.md
    patched_by_shim: true
    fix: {rename: npu, ensure_import: torch_npu}
    portable: {replace: "$to_best_device($receiver, $arguments)"}
    match:
      - {member: cuda, file: *other-framework, allow: true}
      - {member: cuda, receiver: [array, string, integer, float, bool, sequence, mapping, optimizer, loader, device], allow: true}
      - member: cuda
        of: torch.nn.utils.rnn.*
        is: called
        arguments: 0
        patched_by_shim: false
        fix: {replace: '$receiver.to("npu")', ensure_import: torch_npu}
        portable: &to-best {replace: $receiver.to($best_device())}
      # An object of unknown class may be one of the project's, whose own `cuda` must still run.
      - member: cuda
        receiver: unknown
        is: called
        arguments: 0
        program: {uses: own-cuda-method}
        portable: {replace: $to_best_device($receiver)}
      - {member: cuda, receiver: unknown, is: called, program: {uses: own-cuda-method}}
      - {member: cuda, is: called, arguments: 0, portable: *to-best}
      - member: cuda
        is: called
        inside: torch.load  # A storage, whose `to` takes only a keyword.
        where: {device: {position: 0}}
        portable: {replace: "$torch.serialization.default_restore_location($receiver, $best_device($device))"}
      - member: cuda
        is: called
        where: {device: {position: 0, present: false}}
        portable: {replace: "$receiver.to($best_device(), $arguments)"}
      - member: cuda
        is: called
        arguments: 1
        receiver: tensor
        where: {device: {position: 0}}
        portable: &with-index {rename: to, set: {device: {code: $best_device($device)}}}
      - member: cuda
        is: called
        where: {device: {position: 0}, non_blocking: {by_keyword: true}}
        portable: *with-index
      - {member: cuda, is: called, arguments: 1, where: {device: {position: 0, kind: none}}, portable: *with-index}
      - member: cuda
        is: called
        arguments: 1
        where: {device: {position: 0, holds: [integer, string, device]}}
        patched_by_shim: false
        fix: {rename: to, ensure_import: torch_npu}
        portable: *with-index
      - member: cuda
        is: called
        arguments: 1
        where: {device: {position: 0}}
        patched_by_shim: false
        fix: {rename: npu().to, ensure_import: torch_npu}
        portable: *with-index
      - {member: cuda, is: called}
      - {member: cuda, is: written, allow: true}
      - member: cuda
        receiver: [tensor, module]
        portable: &bound {replace: "$functools.partial($to_best_device, $receiver)", ensure_import: functools}
      - {member: cuda, used: called, stored: false, portable: *bound}
      - name: [torch.Tensor.cuda, torch.nn.Module.cuda]
        where: {receiver: {present: false}}
        fix: {rename: $counterpart, ensure_import: torch_npu}
        portable: {rename: $to_best_device}

  - id: cuda-only-method
    category: device
    severity: error
    summary: {en: A class has its own `cuda` method and no `npu`., zh: 类定义了自己的 `cuda` 方法，却没有 `npu`。}
    message:
      en: Calls that become `.npu()` would miss this method.
      zh: 改为 `.npu()` 的调用将不会执行这个方法。
    reason:
      en: Where the class of an object is unknown, `.cuda()` becomes `.npu()`, and the object may be of this class.
      zh: 对象的类型未知时，`.cuda()` 会被改为 `.npu()`，而该对象可能正是这个类的实例。
    remedy: {en: Add `npu = cuda` to the class., zh: 在类中添加 `npu = cuda`。}
    symptoms:
      - object has no attribute 'npu'
    when: {style: [npu, shim]}
    patched_by_shim: true
    match:
      - {check: cuda-only-method, file: *other-framework, allow: true}
      - {check: cuda-only-method, program: {uses: .cuda}}
    fix: {after: "\nnpu = cuda"}

  - id: module-npu-argument
    category: device
    severity: error
    summary: {en: "`Module.npu()` is given a device.", zh: 给 `Module.npu()` 传了设备参数。}
    message:
      en: "`Module.npu(device)` ignores its argument or rejects it, depending on the release."
      zh: "`Module.npu(device)` 会忽略或拒绝该参数，具体取决于版本。"
    reason:
      en: Releases up to 26.0.0 use the current device whatever is passed. Later ones take only an integer.
      zh: 26.0.0 及更早的版本无论传什么都使用当前设备；之后的版本只接受整数。
    remedy: {en: Call `.to(device)`., zh: 改为调用 `.to(device)`。}
    fix: {rename: to}
    portable: same
    match:
      - {member: npu, receiver: module, is: called, arguments: 1, where: {device: {position: 0, holds: [string, device]}}}
      - {member: npu, receiver: module, is: called, arguments: 1, where: {device: {position: 0, holds: integer}}, severity: warning}

  - id: is-cuda
    category: device
    severity: error
    summary: {en: "`is_cuda` is tested.", zh: 使用了 `is_cuda` 判断。}
    message:
      en: "`is_cuda` is False for a tensor on the NPU, so the GPU branch is skipped silently."
      zh: 对 NPU 上的张量，`is_cuda` 为 False，GPU 分支会被悄悄跳过。
    reason: {en: torch_npu adds `is_npu` and leaves `is_cuda` as it is., zh: torch_npu 新增了 `is_npu`，而 `is_cuda` 的含义不变。}
    remedy: {en: Test `is_npu`., zh: 改为判断 `is_npu`。}
    link: https://github.com/Ascend/pytorch/blob/9e73e708ab9350d203475609f36f8a43f6a0c2ab/docs/zh/api/native_api/pytorch_2-13-0/torch-Tensor.md
    patched_by_shim: true
    fix: {rename: is_npu, ensure_import: torch_npu}
    portable: {replace: $receiver.device.type == $ACCEL_TYPE}
    match:
      - {member: is_cuda, file: *other-framework, allow: true}
      - {member: is_cuda, is: written, allow: true}
      - {member: is_cuda, is: called, allow: true}
      - {member: is_cuda, is: by-name, stored: false, portable: {words_as_code: {is_cuda: '"is_" + $ACCEL_TYPE'}}}
      - {member: is_cuda, receiver: tensor}
      - {member: is_cuda, of: argparse.*, allow: true}
      - {member: is_cuda, receiver: unknown, stored: false}
      - member: is_cuda
        receiver: unknown
        severity: warning
        fix: none
        portable: none
        note:
          en: The project has an `is_cuda` of its own too. If this object is a tensor, test `is_npu`.
          zh: 项目自己也定义了 `is_cuda`。如果该对象是张量，请改为判断 `is_npu`。

  - id: integer-device
    category: device
    severity: error
    summary: {en: A device is given as a plain number., zh: 用整数表示设备。}
    message:
      en: A plain number does not name the right device for {target}.
      zh: 对于 {target}，整数不能指向正确的设备。
    reason:
      en: >-
        On torch 2.1 a number means a CUDA card. Later versions take it for the registered
        accelerator; 2.3 is assumed to be the first. On a host with only a CPU a number always fails,
        which matters for the portable style.
      zh: 在 torch 2.1 中整数表示 CUDA 卡。之后的版本将其理解为已注册的加速器；这里假定从 2.3 开始如此。在只有 CPU 的主机上整数总会失败，这对 portable 风格有影响。
    remedy:
      en: Write `torch.device("npu", index)`.
      zh: 改写为 `torch.device("npu", index)`。
    symptoms:
      - Torch not compiled with CUDA enabled
      - Cannot access accelerator device when none is available
    when: {torch: "<2.3", style: [npu, shim]}
    fix: {replace: '$torch.device("npu", $it)', ensure_import: torch_npu}
    match:
      - {argument: [device, device_id], file: *other-framework, when: {}, allow: true}
      - {member: to, file: *other-framework, when: {}, allow: true}
      - {argument: [device, device_id], of: [torch.cuda.*, torch.npu.*, torch.Tensor.cuda, torch.Tensor.npu, torch.nn.Module.cuda, torch.nn.Module.npu], when: {}, allow: true}
      - {argument: device, of: torch.device, where: {it: {holds: integer}}, fix: {replace: '"npu", $it', ensure_import: torch_npu}}
      - {argument: [device, device_id], of: [torch.*, ""], where: {it: {holds: integer}}}
      - {member: to, receiver: unknown, is: called, where: {device: {position: 0, by_keyword: false, holds: integer}}, at: device,
         fix: {set: {device: {code: '$torch.device("npu", $device)'}}, ensure_import: torch_npu}}
      - {argument: [device, device_id], of: torch.*, where: {it: {may_hold: integer}}, severity: warning, fix: none}
      - {check: device-map-entry, where: {it: {holds: integer}}}
      - argument: [device, device_id]
        of: [torch.*, ""]
        where: {it: {may_hold: integer}}
        when: {style: portable}
        portable: {replace: $best_device($it)}
      - member: to
        receiver: unknown
        is: called
        where: {device: {position: 0, by_keyword: false, holds: integer}}
        at: device
        when: {style: portable}
        portable: {set: {device: {code: $best_device($device)}}}

  - id: implicit-cuda-device
    category: device
    severity: error
    summary: {en: A call means CUDA when no device is given., zh: 未指定设备时，该调用默认针对 CUDA。}
    message:
      en: Without a device, `{name}` is about CUDA and silently ignores the NPU.
      zh: 未指定设备时，`{name}` 针对的是 CUDA，会悄悄忽略 NPU。
    reason:
      en: The default dates from when CUDA was the only accelerator. A gradient scaler, for one, warns and then trains without loss scaling.
      zh: 这个默认值来自 CUDA 是唯一加速器的年代。例如梯度缩放器只会给出警告，随后在没有损失缩放的情况下继续训练。
    remedy: {en: "Name the NPU, or use the function in `torch.npu`.", zh: 请指明 NPU，或改用 `torch.npu` 中的对应函数。}
    symptoms:
      - GradScaler is enabled, but CUDA is not available
    link: https://github.com/Ascend/pytorch/blob/9e73e708ab9350d203475609f36f8a43f6a0c2ab/docs/zh/api/native_api/pytorch_2-13-0/torch-amp.md
    match:
      - call: torch.amp.GradScaler
        where: {device: {present: false}}
        fix: {rename: torch.npu.amp.GradScaler}
        portable: {rename: $accel.amp.GradScaler}
      - call: torch.is_autocast_enabled
        arguments: 0
        fix: {rename: torch.npu.is_autocast_enabled}
        portable: {replace: $torch.is_autocast_enabled($ACCEL_TYPE)}
      - call: torch.get_autocast_gpu_dtype
        patched_by_shim: true
        fix: {rename: torch.npu.get_autocast_dtype}
        portable: {replace: $torch.get_autocast_dtype($ACCEL_TYPE)}
      - call: torch.random.fork_rng
        where: {device_type: {present: false}}
        program: {uses: cuda}
        when: {torch: "<2.13"}
        severity: warning
        fix: {set: {device_type: npu}, ensure_import: torch_npu}
        portable: {set: {device_type: {code: $ACCEL_TYPE}}}

  - id: cuda-tensor-type
    category: device
    severity: error
    summary: {en: A CUDA tensor type is named in a string or made the default., zh: 以字符串指定 CUDA 张量类型，或将其设为默认类型。}
    message:
      en: "`{text}` selects a CUDA tensor type."
      zh: "`{text}` 选择了 CUDA 张量类型。"
    reason:
      en: The NPU has types of the same names under `torch.npu`, but `set_default_tensor_type` does not take them.
      zh: "`torch.npu` 下有同名的类型，但 `set_default_tensor_type` 不接受它们。"
    remedy:
      en: Use the type in `torch.npu`; for a default, call `torch.set_default_device("npu")` and `torch.set_default_dtype`.
      zh: 改用 `torch.npu` 中的类型；如需设置默认值，请调用 `torch.set_default_device("npu")` 和 `torch.set_default_dtype`。
    symptoms:
      - type torch.cuda.*Tensor not available. Torch not compiled with CUDA enabled
      - Cannot initialize CUDA without ATen_cuda library
    link: https://github.com/Ascend/pytorch/blob/9e73e708ab9350d203475609f36f8a43f6a0c2ab/docs/zh/api/native_api/pytorch_2-13-0/torch.md
    match:
      - call: torch.set_default_tensor_type
        where: {t: {name: [torch.cuda.FloatTensor, torch.npu.FloatTensor]}}
        fix: &default-device {replace: '$torch.set_default_device("npu")', ensure_import: torch_npu}
        portable: &best-default {replace: $torch.set_default_device($best_device())}
      - {call: torch.set_default_tensor_type, where: {t: torch.cuda.FloatTensor}, fix: *default-device, portable: *best-default}
      - {call: torch.set_default_tensor_type, where: {t: {name: [torch.cuda.*, torch.npu.*]}}}
      - {literal: torch.cuda.*, inside: torch.set_default_tensor_type, where: {it: torch.cuda.FloatTensor}, allow: true}
      - {literal: torch.cuda.*, inside: torch.set_default_tensor_type}
      - literal: [torch.cuda.FloatTensor, torch.cuda.HalfTensor, torch.cuda.BFloat16Tensor, torch.cuda.DoubleTensor,
                  torch.cuda.LongTensor, torch.cuda.IntTensor, torch.cuda.ShortTensor, torch.cuda.CharTensor,
                  torch.cuda.ByteTensor, torch.cuda.BoolTensor]
        is: not key
        fix: {words: {cuda: npu}, ensure_import: torch_npu}
        portable: {words_as_code: {cuda: $best_device()}, replace: '$it.replace("cpu.", "")'}

  - id: cuda-checkpoint
    category: device
    severity: advice
    summary: {en: A checkpoint from a GPU would not load., zh: 在 GPU 上保存的检查点将无法加载。}
    message:
      en: This load fails for a checkpoint that was saved on a GPU, or misses one saved on the NPU.
      zh: 这里加载在 GPU 上保存的检查点会失败，或者漏掉在 NPU 上保存的检查点。
    reason:
      en: "`torch.load` puts each tensor back on the device that it was saved from, and an Ascend host has no `cuda:0`."
      zh: "`torch.load` 会把每个张量放回保存时所在的设备，而昇腾主机上没有 `cuda:0`。"
    remedy:
      en: Give a `map_location` that covers both `cuda` and `npu`.
      zh: 提供一个同时涵盖 `cuda` 和 `npu` 的 `map_location`。
    symptoms:
      - Attempting to deserialize object on a CUDA device
    match:
      - call: torch.load
        where: {map_location: {present: false}}
        program: {uses: cuda}
        fix: {set: {map_location: {code: $restore_on_npu}}, ensure_import: torch_npu}
        portable: {set: {map_location: {code: $restore_on_best_device}}}
      - call: torch.load
        where: {map_location: {kind: mapping}}
        program: {uses: torch_npu.contrib.transfer_to_npu}
        severity: warning
        note: {en: "`transfer_to_npu` renames the keys of a dictionary. Pass a function.", zh: "`transfer_to_npu` 会改写字典的键，请改为传入函数。"}
        fix: {set: {map_location: {code: $restore_by_table($map_location)}}}
      - {check: cuda-only-location-key, severity: warning, fix: {also_set: npu}, portable: same}

  - id: missing-torch-npu-import
    category: device
    severity: error
    summary: {en: A program uses the NPU but never imports torch_npu., zh: 程序使用了 NPU，却从未导入 torch_npu。}
    message:
      en: This program names the NPU, but nothing in it imports torch_npu.
      zh: 该程序用到了 NPU，但其中没有任何地方导入 torch_npu。
    reason:
      en: Up to torch 2.4 the name "npu" is unknown until torch_npu is imported. Later versions load it by themselves, unless TORCH_DEVICE_BACKEND_AUTOLOAD is 0.
      zh: 在 torch 2.4 及更早的版本中，导入 torch_npu 之前无法识别 "npu"。之后的版本会自动加载，除非 TORCH_DEVICE_BACKEND_AUTOLOAD 被设为 0。
    remedy: {en: Add `import torch_npu` after `import torch`., zh: 在 `import torch` 之后添加 `import torch_npu`。}
    symptoms:
      - "device type at start of device string: npu"
      - module 'torch' has no attribute 'npu'
      - object has no attribute 'npu'
      - Unknown backend type hccl
    link: https://github.com/Ascend/pytorch/blob/9e73e708ab9350d203475609f36f8a43f6a0c2ab/docs/zh/user_guide/quick_start.md
    fix: {ensure_import: torch_npu}
    match:
      - {check: first-import, program: {lacks: torch}, when: {}, allow: true}
      - {check: [first-import, setting-read], file: *other-framework, allow: true}
      - {option: "*", file: *other-framework, allow: true}
      - {check: first-import, program: &unloaded {uses: unconditional-npu-name, lacks: [torch_npu, importer]}, when: {torch: "<2.5", style: [npu, shim]}}
      - {check: first-import, program: *unloaded, when: {style: [npu, shim]}, severity: advice}
      # The name is in a config file or launcher, where the rewrite is about to change it.
      - check: setting-read
        where: &configured {it: {may_hold: setting}}
        used: [as-device, as-backend]
        program: {lacks: torch_npu}
        when: {style: [npu, shim]}
        severity: advice
      - {option: "*", where: *configured, used: [as-device, as-backend], program: {lacks: torch_npu}, when: {style: [npu, shim]}, severity: advice}

  - id: channels-last
    category: operator
    severity: error
    summary: {en: The `channels_last` memory format is requested., zh: 使用了 `channels_last` 内存格式。}
    message: {en: The NPU rejects the `channels_last` memory format., zh: NPU 不接受 `channels_last` 内存格式。}
    reason:
      en: The NPU chooses its own internal layouts. The format changes only strides, so the values stay the same without it.
      zh: NPU 会自行选择内部布局。内存格式只影响步长，去掉它不会改变数值。
    remedy: {en: Use `torch.contiguous_format`., zh: 改用 `torch.contiguous_format`。}
    symptoms:
      - Only c10::MemoryFormat::Contiguous is supported for creating a npu tensor
      - Only contiguous_format or preserve_format is supported
    link: https://github.com/Ascend/pytorch/blob/9e73e708ab9350d203475609f36f8a43f6a0c2ab/docs/zh/api/native_api/pytorch_2-13-0/torch-Tensor.md
    match:
      - {name: &formats [torch.channels_last, torch.channels_last_3d], inside: torch.Tensor.is_contiguous, allow: true}
      - name: *formats
        fix: {rename: torch.contiguous_format}
        portable: {replace: '$torch.contiguous_format if $ACCEL_TYPE == "npu" else $it'}

  - id: pin-memory-device
    category: perf
    severity: warning
    summary: {en: "`pin_memory=True` does nothing on old versions.", zh: "`pin_memory=True` 在旧版本上不起作用。"}
    message:
      en: "`pin_memory` is silently ignored for {target}, because it looks for CUDA."
      zh: 对于 {target}，`pin_memory` 只会查找 CUDA，因此被悄悄忽略。
    reason: {en: On torch 2.1 and 2.2 the loader pins for another accelerator only when it is named., zh: 在 torch 2.1 和 2.2 中，只有指明其他加速器时，数据加载器才会为其锁页。}
    remedy: {en: Add `pin_memory_device="npu"`., zh: 添加 `pin_memory_device="npu"`。}
    when: {torch: "<2.3"}
    match: {call: torch.utils.data.DataLoader, where: {pin_memory: true, pin_memory_device: {present: false}}, at: pin_memory}
    fix: {set: {pin_memory_device: npu}, ensure_import: torch_npu}
    portable: {set: {pin_memory_device: {code: '"npu" if $ACCEL_TYPE == "npu" else ""'}}}
