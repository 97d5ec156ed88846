# Libraries that are built on CUDA, and the rewrites that take their place.
pack: torch-packages
framework: torch
api:
  synonyms:
    apex.optimizers.fused_adam.FusedAdam: apex.optimizers.FusedAdam
    apex.optimizers.fused_sgd.FusedSGD: apex.optimizers.FusedSGD
    apex.normalization.fused_layer_norm.FusedLayerNorm: apex.normalization.FusedLayerNorm
    flash_attn.flash_attn_interface: flash_attn
    xformers.ops.fmha: xformers.ops
    xformers.ops.fmha.attn_bias: xformers.ops
  signatures:
    - {of: apex.amp.initialize, parameters: [models, optimizers, enabled, opt_level, cast_model_type]}
    - {of: apex.amp.scale_loss, parameters: [loss, optimizers, loss_id, model, delay_unscale]}
    - {of: apex.optimizers.FusedAdam, parameters: [params, lr, bias_correction, betas, eps, adam_w_mode, weight_decay]}
    - {of: apex.optimizers.FusedSGD, parameters: [params, lr, momentum, dampening, weight_decay, nesterov, wd_after_momentum]}
    - {of: apex.normalization.FusedLayerNorm, parameters: [normalized_shape, eps, elementwise_affine, memory_efficient]}
    - {of: flash_attn.flash_attn_func, parameters: [q, k, v, dropout_p, softmax_scale, causal, window_size]}
    - {of: flash_attn.flash_attn_kvpacked_func, parameters: [q, kv, dropout_p, softmax_scale, causal, window_size]}
    - {of: flash_attn.flash_attn_qkvpacked_func, parameters: [qkv, dropout_p, softmax_scale, causal, window_size]}

snippets:
  # apex's O1 patches torch for the whole program, so autocast is entered and never left.
  amp_initialize: |
    def $amp_initialize(models, optimizers=None, enabled=True, opt_level="O1", **options):
        """apex.amp.initialize on autocast. Weights stay in float32 at every level."""
        kind = next((models[0] if isinstance(models, list) else models).parameters()).device.type
        if enabled and opt_level != "O0" and kind != "cpu":
            $torch.autocast(kind, $torch.float16, cache_enabled=False).__enter__()
            scale = options.get("loss_scale")
            dynamic = scale in (None, "dynamic")
            for optimizer in optimizers if isinstance(optimizers, list) else filter(None, [optimizers]):
                optimizer.amp = dict(scale=65536.0 if dynamic else float(scale), dynamic=dynamic, steps=0)
        return models if optimizers is None else (models, optimizers)
  amp_parameters: |
    def $amp_parameters(optimizer):
        return [parameter for group in optimizer.param_groups for parameter in group["params"]]
  amp_scale_loss: |
    @$contextlib.contextmanager
    def $amp_scale_loss(loss, optimizers, loss_id=0, **options):
        """Scales the loss, then unscales the gradients. An overflow drops them, to skip the step."""
        optimizers = optimizers if isinstance(optimizers, (list, tuple)) else [optimizers]
        state = getattr(optimizers[0], "amp", None)
        if state is None:
            yield loss
            return
        parameters = {parameter for each in optimizers for parameter in $amp_parameters(each)}
        for parameter in parameters:
            if parameter.grad is not None:
                parameter.grad.mul_(state["scale"])
        with $torch.autocast(loss.device.type, enabled=False):
            yield loss.float() * state["scale"]
        gradients = [p.grad.div_(state["scale"]) for p in parameters if p.grad is not None]
        if not state["dynamic"] or not gradients:
            return
        state["steps"] += 1
        if not $torch.stack([gradient.isfinite().all() for gradient in gradients]).all():
            state.update(scale=state["scale"] / 2, steps=0)
            for parameter in parameters:
                parameter.grad = None
        elif state["steps"] == 2000:
            state.update(scale=min(state["scale"] * 2, 2.0**24), steps=0)
  flash_attention: |
    def $flash_attention(q, k, v, dropout_p=0.0, softmax_scale=None, causal=False):
        """flash_attn_func on PyTorch's attention. The causal mask ends at the bottom right."""
        q, k, v = q.transpose(1, 2), k.transpose(1, 2), v.transpose(1, 2)
        if q.shape[1] != k.shape[1]:
            k, v = (each.repeat_interleave(q.shape[1] // k.shape[1], 1) for each in (k, v))
        rows, columns, mask = q.shape[2], k.shape[2], None
        if causal and rows != columns:
            mask = $torch.ones(rows, columns, dtype=$torch.bool, device=q.device).tril(columns - rows)
        out = $torch.nn.functional.scaled_dot_product_attention(
            q, k, v, mask, dropout_p, causal and mask is None, scale=softmax_scale
        )
        if causal and rows > columns:
            out = out.masked_fill(~mask.any(1, keepdim=True), 0)
        return out.transpose(1, 2).contiguous()
  flash_attention_kv: |
    def $flash_attention_kv(q, kv, *args, **kwargs):
        return $flash_attention(q, *kv.unbind(2), *args, **kwargs)
  flash_attention_qkv: |
    def $flash_attention_qkv(qkv, *args, **kwargs):
        return $flash_attention(*qkv.unbind(2), *args, **kwargs)
  efficient_attention: |
    def $efficient_attention(query, key, value, attn_bias=None, p=0.0, scale=None):
        """xformers' attention on PyTorch's. attn_bias is None, an additive tensor or "causal"."""
        causal = isinstance(attn_bias, str)
        q, k, v = (each.movedim(1, -2) for each in (query, key, value))
        out = $torch.nn.functional.scaled_dot_product_attention(
            q, k, v, None if causal else attn_bias, p, causal, scale=scale
        )
        return out.movedim(-2, 1).contiguous()

rules:
  - id: cuda-only-package
    category: package
    severity: error
    summary: {en: A package that needs CUDA is imported., zh: 导入了依赖 CUDA 的软件包。}
    message: {en: "`{name}` is built for NVIDIA GPUs.", zh: "`{name}` 是为 NVIDIA GPU 构建的。"}
    reason:
      en: It is missing on an Ascend host, or fails at its first kernel. An import that the program can do without, such as one in a `try` whose handler goes on, is not reported.
      zh: 昇腾主机上没有它，或者它一执行算子就会失败。程序可以不依赖的导入不会报告，例如位于 `try` 中且异常处理后继续运行的导入。
    remedy: {en: "Use PyTorch operators, or port the kernel to Ascend C.", zh: 请改用 PyTorch 算子，或用 Ascend C 重写该算子。}
    symptoms:
      - No module named 'flash_attn'
      - No module named 'flash_attn_2_cuda'
      - No module named 'xformers'
      - No module named 'apex'
      - No module named 'amp_C'
      - No module named 'fused_layer_norm_cuda'
      - No module named 'triton'
      - No module named 'bitsandbytes'
      - No module named 'cupy'
      - No module named 'pycuda'
      - No module named 'tensorrt'
      - No module named 'transformer_engine'
      - NVML Shared Library Not Found
    match:
      - {import: "*", is: optional, allow: true}
      - import: [apex, flash_attn, xformers]
        is: unused
        severity: warning
        note: {en: Nothing in this file uses it. Remove the import., zh: 本文件没有用到它，请删除该导入。}
        fix: {safety: unsafe, remove_import: true}
        portable: same
      - {import: apex, program: {uses: [apex.optimizers.NpuFusedSGD, apex.optimizers.NpuFusedAdam, apex.optimizers.NpuFusedAdamW]}, allow: true}
      - import: apex
        severity: warning
        note:
          en: Install Ascend's build of apex, or use PyTorch's own AMP and optimisers.
          zh: 请安装昇腾版的 apex，或改用 PyTorch 自带的混合精度和优化器。
      - import: &attention [flash_attn, flash_attn_interface, flash_attn_2_cuda, xformers, sageattention]
        is: not conditional
        note: &sdpa
          en: Use `scaled_dot_product_attention`, which has a fused NPU kernel, or `torch_npu.npu_fusion_attention`.
          zh: 请改用在 NPU 上有融合算子的 `scaled_dot_product_attention`，或 `torch_npu.npu_fusion_attention`。
      - {import: *attention, severity: warning, note: *sdpa}
      - import: triton
        severity: warning
        note: {en: Install Triton-Ascend and test each kernel. Else use PyTorch operators., zh: 请安装 Triton-Ascend 并逐个测试算子，否则改用 PyTorch 算子。}
      - import: bitsandbytes
        severity: warning
        note: {en: Its releases have no NPU backend. Use PyTorch's optimisers and unquantised weights., zh: 它的正式版本没有 NPU 后端，请改用 PyTorch 的优化器和未量化的权重。}
      - import: [pynvml, nvidia_smi, GPUtil, gpustat, py3nvml]
        severity: warning
        note: {en: Use `torch.npu.mem_get_info` or `torch.npu.utilization`., zh: 请改用 `torch.npu.mem_get_info` 或 `torch.npu.utilization`。}
      - import: [tensorrt, torch_tensorrt, torch2trt]
        severity: warning
        note: {en: For inference on Ascend use TorchAir or MindIE., zh: 在昇腾上推理请使用 TorchAir 或 MindIE。}
      - import: transformer_engine
        note: {en: MindSpeed has counterparts in `mindspeed.te`., zh: MindSpeed 的 `mindspeed.te` 中有对应实现。}
      - import: nvidia.dali
        note: {en: Use `torch.utils.data.DataLoader`., zh: 请改用 `torch.utils.data.DataLoader`。}
      - import: [auto_gptq, awq, exllama, exllamav2, eetq, hqq, aqlm, marlin, torchao.kernel]
        severity: warning
        note: {en: "Use unquantised weights, or quantise with msModelSlim.", zh: 请使用未量化的权重，或用 msModelSlim 进行量化。}
      - import: vllm
        severity: advice
        program: {lacks: [vllm_ascend, torch_npu]}
        note: {en: Install the plug-in vllm-ascend., zh: 请安装插件 vllm-ascend。}
      - import: [mmcv.ops, detectron2.layers, pytorch3d.ops, pytorch3d.renderer, torch_scatter, torch_sparse, torch_cluster, dgl]
        severity: advice
        note: {en: Its compiled operators need a build for Ascend; the usual one has only CUDA and CPU kernels., zh: 它的编译算子需要昇腾版本；常见的版本只有 CUDA 和 CPU 实现。}
      - {import: &kernels [amp_C, fused_layer_norm_cuda, cupy, cupyx, pycuda, numba.cuda, mamba_ssm, causal_conv1d, tinycudann,
                           selective_scan_cuda, spconv, MinkowskiEngine, torchsparse, natten, nvdiffrast, gsplat, diff_gaussian_rasterization,
                           simple_knn, pointnet2_ops, flashinfer, deep_gemm, deep_ep, sgl_kernel, grouped_gemm, megablocks, unsloth,
                           cudf, cuml, sat.ops, deepspeed.ops.sparse_attention, deepspeed.ops.transformer], is: not conditional}
      - {import: *kernels, severity: warning}

  - id: cuda-execution-provider
    category: package
    severity: warning
    summary: {en: ONNX Runtime is told to use CUDA., zh: ONNX Runtime 被指定使用 CUDA。}
    message: {en: "{text} is missing on an Ascend host, so the model runs on the CPU.", zh: "昇腾主机上没有 {text}，模型将在 CPU 上运行。"}
    reason: {en: ONNX Runtime warns and falls back to its CPU provider., zh: ONNX Runtime 只会给出警告，然后回退到 CPU。}
    remedy: {en: Install its CANN build and name `CANNExecutionProvider`., zh: 请安装它的 CANN 版本，并指定 `CANNExecutionProvider`。}
    symptoms:
      - "'CUDAExecutionProvider' is not in available provider names"
    match: {literal: [CUDAExecutionProvider, TensorrtExecutionProvider]}

  - id: summary-on-cpu
    category: package
    severity: error
    summary: {en: A model summary knows only CUDA and the CPU., zh: 模型摘要工具只认识 CUDA 和 CPU。}
    message: {en: "`{name}` takes the CPU for a model that is not on CUDA.", zh: "模型不在 CUDA 上时，`{name}` 会改用 CPU。"}
    reason:
      en: torchinfo moves the model itself to the CPU, so the next step fails. torchsummary feeds it an input that is on the CPU.
      zh: torchinfo 会把模型本身移到 CPU 上，导致下一步出错。torchsummary 则会给模型传入位于 CPU 上的输入。
    remedy: {en: Pass the model's `device` to torchinfo., zh: 请把模型所在的 `device` 传给 torchinfo。}
    link: https://github.com/TylerYep/torchinfo/blob/v1.8.0/torchinfo/torchinfo.py
    match:
      - {call: &summaries [torchinfo.summary, torchsummary.summary], where: {device: {present: true, not: {value: [None, cuda]}}}, allow: true}
      - {call: torchinfo.summary, where: {input_data: {position: 2, present: true}}, allow: true}
      - {call: *summaries, where: {model: {position: 0, placement: host}}, allow: true}
      - call: torchinfo.summary
        where: {it: {source: '^[\w.]+\(\s*[\w.]+\s*[,)]'}, model: {position: 0, present: true}, device: {present: false}}
        fix: {set: {device: {code: "next($model.parameters()).device"}}}
        portable: same
      - {call: torchinfo.summary, where: {device: {present: false}}, severity: warning}
      - {call: torchsummary.summary, severity: warning, note: {en: Call it before the model moves to the NPU., zh: 请在把模型移到 NPU 之前调用它。}}

  - id: apex-amp
    category: precision
    severity: warning
    summary: {en: Mixed precision comes from apex., zh: 混合精度使用的是 apex。}
    message: {en: "`{name}` needs apex, whose NVIDIA build does not run on the NPU.", zh: "`{name}` 依赖 apex，而 NVIDIA 版的 apex 无法在 NPU 上运行。"}
    reason:
      en: The fix enters autocast for the rest of the thread and scales the loss dynamically, as level O1 does. It is unsafe because the two cast different operators, and O2 and O3 become O1.
      zh: 修复会像 O1 级别那样，在当前线程中持续启用 autocast 并动态缩放损失。两者转换精度的算子不完全相同，且 O2 和 O3 会变成 O1，因此该修复不安全。
    remedy: {en: "Use `torch.autocast` with loss scaling, or install Ascend's build of apex.", zh: 请改用 `torch.autocast` 加损失缩放，或安装昇腾版的 apex。}
    symptoms:
      - No module named 'apex'
    portable: same
    match:
      - {call: apex.amp.*, is: optional, allow: true}
      - {call: apex.amp.*, program: {uses: [apex.optimizers.NpuFusedSGD, apex.optimizers.NpuFusedAdam, apex.optimizers.NpuFusedAdamW]}, allow: true}
      # The first 910 saturates instead of overflowing, and these calls need apex's own state.
      - {call: apex.amp.*, when: {chip: [910, 310p]}}
      - {call: apex.amp.*, program: {uses: [apex.amp.state_dict, apex.amp.load_state_dict, apex.amp.disable_casts]}}
      - {call: apex.amp.initialize, fix: {safety: unsafe, rename: $amp_initialize}}
      - {call: apex.amp.scale_loss, fix: {safety: unsafe, rename: $amp_scale_loss}}
      - {call: apex.amp.master_params, fix: {safety: unsafe, rename: $amp_parameters}}
      - {call: apex.amp.*}

  - id: apex-fused
    category: package
    severity: warning
    summary: {en: A fused optimiser or layer comes from apex., zh: 使用了 apex 的融合优化器或融合层。}
    message: {en: "`{name}` runs a CUDA kernel.", zh: "`{name}` 执行的是 CUDA 算子。"}
    reason:
      en: PyTorch's own class computes the same. The fix is unsafe because rounding differs, and a saved optimiser state has another layout.
      zh: PyTorch 自带的类计算结果相同。由于舍入不同，且已保存的优化器状态格式不同，该修复不安全。
    remedy:
      en: Use the class in `torch.optim` or `torch.nn`. `FusedAdam` is `AdamW` with no weight decay by default.
      zh: 请改用 `torch.optim` 或 `torch.nn` 中的类。`FusedAdam` 相当于默认不做权重衰减的 `AdamW`。
    symptoms:
      - No module named 'apex'
      - No module named 'amp_C'
      - No module named 'fused_layer_norm_cuda'
    portable: same
    match:
      - {name: [apex.optimizers.Fused*, apex.normalization.Fused*], is: optional, allow: true}
      - {name: apex.optimizers.FusedAdam, where: {bias_correction: {present: true}}}
      - {name: apex.optimizers.FusedAdam, where: {master_weights: {present: true}}}
      - name: apex.optimizers.FusedAdam
        where: {adam_w_mode: false}
        fix: {safety: unsafe, rename: torch.optim.Adam, remove: &adam-only [adam_w_mode, set_grad_none]}
      - {name: apex.optimizers.FusedAdam, where: {adam_w_mode: {kind: unknown}}}
      - name: apex.optimizers.FusedAdam
        where: {weight_decay: {present: true}}
        fix: {safety: unsafe, rename: torch.optim.AdamW, remove: *adam-only}
      - name: apex.optimizers.FusedAdam
        where: {weight_decay: {present: false}}
        fix: {safety: unsafe, rename: torch.optim.AdamW, remove: *adam-only, set: {weight_decay: 0.0}}
      - name: apex.optimizers.FusedSGD
        where: {wd_after_momentum: {present: false}}
        fix: {safety: unsafe, rename: torch.optim.SGD, remove: [materialize_master_grads, set_grad_none]}
      - {name: apex.normalization.FusedLayerNorm, is: called, fix: {safety: unsafe, rename: torch.nn.LayerNorm, remove: memory_efficient}}
      - {name: apex.normalization.FusedLayerNorm, fix: {safety: unsafe, rename: torch.nn.LayerNorm}}
      - {name: [apex.optimizers.Fused*, apex.normalization.Fused*]}

  - id: cuda-attention
    category: package
    severity: error
    summary: {en: Attention comes from flash_attn or xformers., zh: 注意力计算使用的是 flash_attn 或 xformers。}
    message: {en: "`{name}` runs a CUDA kernel.", zh: "`{name}` 执行的是 CUDA 算子。"}
    reason:
      en: The fix keeps the layout, the scale and the alignment of the causal mask. It is unsafe because rounding and the dropout mask differ, and an additive bias takes the NPU's unfused path.
      zh: 修复会保持张量布局、缩放系数和因果掩码的对齐方式。由于舍入和 dropout 掩码不同，且加性偏置在 NPU 上走的是非融合路径，该修复不安全。
    remedy:
      en: Use `scaled_dot_product_attention`, with the sequence and head axes swapped. Windows, soft caps and variable lengths need a mask or `torch_npu.npu_fusion_attention`.
      zh: 请交换序列轴和头轴后改用 `scaled_dot_product_attention`。滑动窗口、softcap 和变长序列需要自行构造掩码，或使用 `torch_npu.npu_fusion_attention`。
    symptoms:
      - No module named 'flash_attn'
      - No module named 'flash_attn_2_cuda'
      - No module named 'xformers'
      - No operator found for this attention
    portable: same
    match:
      - {call: &calls [flash_attn.flash_attn_*, xformers.ops.memory_efficient_attention, xformers.ops.LowerTriangularMask], is: optional, allow: true}
      - call: flash_attn.flash_attn_func
        where: &plain {window_size: {present: false}, softcap: {present: false}, alibi_slopes: {present: false}, return_attn_probs: {present: false}}
        fix: {safety: unsafe, rename: $flash_attention, remove: deterministic}
      - {call: flash_attn.flash_attn_kvpacked_func, where: *plain, fix: {safety: unsafe, rename: $flash_attention_kv, remove: deterministic}}
      - {call: flash_attn.flash_attn_qkvpacked_func, where: *plain, fix: {safety: unsafe, rename: $flash_attention_qkv, remove: deterministic}}
      - call: xformers.ops.memory_efficient_attention
        where: {output_dtype: {present: false}}
        fix: {safety: unsafe, rename: $efficient_attention, remove: op}
      - {call: xformers.ops.LowerTriangularMask, arguments: 0, inside: xformers.ops.memory_efficient_attention, fix: {safety: unsafe, replace: '"causal"'}}
      - {call: *calls}
