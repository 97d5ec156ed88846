# How MindSpore differs. A difference that `remains` is a warning; the conversion makes up for the rest.
notes:
  arguments: {en: Its arguments have other names or another order., zh: 参数的名称或顺序不同。}
  composed: {en: "MindSpore has no operator for it that runs on every device, so it is built from others.", zh: MindSpore 没有能在所有设备上运行的对应算子，因此由其他算子组合而成。}
  wrong-gradient: {en: "MindSpore's own gives another gradient on the CPU, so it is built from other operators.", zh: MindSpore 自带的算子在 CPU 上得到的梯度不同，因此由其他算子组合而成。}
  convolution: {en: "MindSpore pads to the same size and has no bias by default, so both are written out.", zh: MindSpore 默认按 same 方式填充且不带偏置，因此两者都已显式写出。}
  convolution-1d: {en: "MindSpore pads to the same size and has no bias by default, and its weight has four axes.", zh: MindSpore 默认按 same 方式填充且不带偏置，其权重有四个维度。}
  pooling: {en: "MindSpore's stride is 1 by default, not the kernel's size.", zh: MindSpore 的步长默认为 1，而不是池化核的大小。}
  batch-norm: {en: "MindSpore's momentum weighs the old value, its parameters are `gamma` and `beta`, and it starts in evaluation mode.", zh: MindSpore 的 momentum 是旧值的权重，参数名为 `gamma` 和 `beta`，且初始处于评估模式。}
  layer-norm: {en: "MindSpore's epsilon is 1e-7 by default, and its parameters are `gamma` and `beta`.", zh: MindSpore 的 epsilon 默认为 1e-7，参数名为 `gamma` 和 `beta`。}
  dropout: {en: "MindSpore's first argument is the share to keep, and it starts in evaluation mode.", zh: MindSpore 的第一个参数是保留比例，且初始处于评估模式。}
  training-mode: {en: A MindSpore layer starts in evaluation mode., zh: MindSpore 的网络层初始处于评估模式。}
  embedding: {en: "MindSpore's table is `embedding_table`, and starts a hundred times smaller.", zh: MindSpore 的权重名为 `embedding_table`，且初始值小一百倍。}
  defaults: {en: "MindSpore has other defaults, so torch's are written out.", zh: MindSpore 的默认值不同，因此已显式写出 torch 的默认值。}
  renamed-parameters: {en: Normalisation and embedding layers name their parameters differently., zh: 归一化层和嵌入层的参数名称不同。}
  statistics: {en: "MindSpore counts a BatchNorm's running statistics as parameters, so they are left out.", zh: MindSpore 把 BatchNorm 的滑动统计量也算作参数，因此已将其排除。}
  containers: {en: MindSpore's containers take less than torch's., zh: MindSpore 的容器所接受的内容比 torch 的少。}
  in-place: {en: "MindSpore lacks most in-place operators on the CPU, so the result is computed and then stored.", zh: MindSpore 在 CPU 上缺少大部分原地算子，因此先计算再写回。}
  random: {en: It draws other numbers from the same distribution., zh: 随机数来自相同的分布，但具体数值不同。}
  uninitialised: {en: The new tensor holds zeros., zh: 新张量的内容为零。}
  one-device: {en: "MindSpore keeps everything on one device for the process: the NPU if there is one, or that of `set_device`.", zh: MindSpore 在整个进程中只使用一个设备：有 NPU 时使用 NPU，也可由 `set_device` 指定。}
  setting: {en: "It tunes CUDA, and is removed.", zh: 它用于调节 CUDA，已删除。}
  feature-test: {en: The test is answered by whether the API converts., zh: 该判断的结果取决于这个 API 能否转换。}
  eager: {en: The code runs uncompiled; `mindspore.jit` can compile it., zh: 代码将不经编译直接运行；如需编译可使用 `mindspore.jit`。}
  gradient-function: {en: "MindSpore takes gradients of a function, and passes them to the optimiser.", zh: MindSpore 对函数求梯度，再把梯度传给优化器。}
  optimiser: {en: "Frozen parameters are left out. One that the loss does not use gets a zero gradient, and so still decays.", zh: 冻结的参数已被排除。损失未用到的参数会得到零梯度，因此仍会衰减。}
  adam: {en: "MindSpore's Adam adds epsilon before the bias correction, so AdamW without decay stands in.", zh: MindSpore 的 Adam 在偏差修正之前加上 epsilon，因此改用不带衰减的 AdamW。}
  rate-is-parameter: {en: "The learning rate is a Parameter, which is read and set as a number.", zh: 学习率是 Parameter，已改为按数值读取和设置。}
  mixed-precision: {en: MindSpore has its own lists of the operators that run in half precision., zh: 哪些算子以半精度运行，由 MindSpore 自己的名单决定。}
  checkpoint: {en: The file is in the safetensors format. `convert_checkpoint.py` converts torch's., zh: 文件采用 safetensors 格式。torch 的文件可用 `convert_checkpoint.py` 转换。}
  loader: {en: "MindSpore's loader does not follow the global seed, so it is given one.", zh: MindSpore 的加载器不使用全局随机种子，因此已单独传入。}
  arrays: {en: "A transform gives a NumPy array, which the loader turns into a tensor.", zh: 变换的结果是 NumPy 数组，由加载器转换为张量。}
  dataset: {en: "It reads the same files as torchvision, and does not download them.", zh: 它读取与 torchvision 相同的文件，但不会下载。}

  adam-epsilon: {remains: true, en: "MindSpore's Adam adds epsilon before the bias correction, so gradients below about 1e-6 take smaller first steps.", zh: MindSpore 的 Adam 在偏差修正之前加上 epsilon，因此小于约 1e-6 的梯度在最初几步的更新较小。}
  one-card: {remains: true, en: "The wrapper is removed, so the model runs on one card and has no `.module`. Add --distributed for several.", zh: 该封装已删除，模型只在一张卡上运行，也不再有 `.module`。如需多卡，请加上 --distributed。}
  version: {remains: true, en: This is now MindSpore's version., zh: 这里得到的是 MindSpore 的版本号。}
  own-train: {remains: true, en: "`set_train` on an outer network does not call this method.", zh: 对外层网络调用 `set_train` 时不会调用该方法。}
  result-unused: {remains: true, en: "No layer works in place, so assign the result.", zh: 网络层不会原地修改输入，请把结果赋给变量。}
  shared-shape: {remains: true, en: "A tensor's shape cannot change in place, so other names for it keep the old shape.", zh: 张量的形状无法原地修改，指向它的其他名称仍保持原来的形状。}
  reserved: {remains: true, en: A Cell uses this name itself; choose another., zh: Cell 自身使用了这个名称，请换一个。}
  older-release: {remains: true, en: "The result was verified on MindSpore 2.10 only, and its loaders need 2.8.", zh: 转换结果只在 MindSpore 2.10 上验证过，其中的加载器需要 2.8 及以上版本。}
  forward-repeated: {remains: true, en: "An earlier forward pass runs again inside the gradient function, so its dropout draws anew and its BatchNorm statistics move twice.", zh: 之前的一次前向计算会在梯度函数中再运行一次，因此其 dropout 会重新抽样，BatchNorm 的统计量会更新两次。}
  gradient-unverified: {remains: true, en: "Gradients flow only through `forward_fn`, to the parameters in the `value_and_grad` call. Check that these are all that should train.", zh: 梯度只经过 `forward_fn`，且只针对 `value_and_grad` 调用中列出的参数。请确认需要训练的部分都已包含在内。}

  # Why something is left to the user.
  unknown-object: {en: "Its object is not known to be torch's, so it is left as it is.", zh: 无法确定其对象属于 torch，因此保持原样。}
  base-class: {en: "MindSpore's class takes other arguments; hold the layer as an attribute instead of deriving from it.", zh: MindSpore 中对应的类所接受的参数不同；请把该层作为属性持有，而不要继承它。}
  only-calls: {en: It converts only where it is called with its arguments in sight., zh: 只有在直接调用且参数可见时才能转换。}
  closure: {en: An optimiser that calls a closure has no counterpart., zh: 通过闭包工作的优化器没有对应的写法。}
  built-on-torch: {en: This package needs torch; use a MindSpore library or copy the parts that you need into the project., zh: 该包依赖 torch；请改用 MindSpore 的库，或把所需部分复制到项目中。}
  autograd: {en: "Use `mindspore.grad` for gradients of inputs, and a Cell with `bprop` for a gradient of your own.", zh: 对输入求梯度请使用 `mindspore.grad`；自定义梯度请使用带 `bprop` 的 Cell。}
  several-cards: {en: "Convert the one-card version of the script, and add --distributed.", zh: 请转换脚本的单卡版本，并加上 --distributed。}
  export: {en: See `mindspore.jit` and `mindspore.export`., zh: 请参阅 `mindspore.jit` 和 `mindspore.export`。}
  tensorboard: {en: The package tensorboardX has a `SummaryWriter` that needs no torch., zh: tensorboardX 包提供了不依赖 torch 的 `SummaryWriter`。}
  model-zoo: {en: "Copy the model's source into the project and convert it too, or take the model from MindCV.", zh: 请把模型的源码复制到项目中一并转换，或改用 MindCV 中的模型。}
