# The part that outside APIs play in a training script. A `*` stands for any text, the longest
# pattern wins, and `.name` is a method of any object.

# Sources of batches that a sampler can divide.
loader: [torch.utils.data.DataLoader, paddle.io.DataLoader, mindspore.dataset.*Dataset,
         mindspore.dataset.dataloader.DataLoader]
# Datasets that can only be walked.
stream: [torch.utils.data.IterableDataset, torch.utils.data.dataset.IterableDataset, paddle.io.IterableDataset,
         mindspore.dataset.dataloader.IterableDataset]
# Play no part, though a shorter pattern fits them.
"": [mindspore.dataset.dataloader.*Dataset]
optimiser:
  [torch.optim.*, torch_npu.optim.*, paddle.optimizer.*, mindspore.nn.optim.*, mindspore.experimental.optim.*,
   mindspore.nn.Ada*, mindspore.nn.SGD, mindspore.nn.Momentum, mindspore.nn.RMSProp, mindspore.nn.Lamb]
network:
  [torch.nn.*, paddle.nn.*, mindspore.nn.*, mindspore.mint.nn.*, torch.compile, torch.jit.script,
   torchvision.models.*, paddle.vision.models.*, paddle.create_parameter, mindspore.Parameter]
data-parallel: [torch.nn.DataParallel]

# Give back their first argument, as far as training goes.
same:
  [builtins.iter, builtins.reversed, builtins.sorted, itertools.cycle, itertools.islice, tqdm.*tqdm,
   rich.progress.track, functools.partial, paddle.jit.to_static, mindspore.jit,
   torch.nn.SyncBatchNorm.convert_sync_batchnorm]
copy: [copy.deepcopy, torch.optim.swa_utils.AveragedModel]
next: [builtins.next]
enumerate: [builtins.enumerate]
zip: [builtins.zip]
range: [builtins.range, tqdm.*trange]
sequence: [builtins.list, builtins.tuple, builtins.dict, itertools.chain]
# Tell nothing about the values in a batch.
plain: [builtins.len, builtins.isinstance, builtins.hasattr, builtins.print]
# Compute with their arguments, and make no object that trains.
host:
  [builtins.*, math.*, numpy.*, os.*, time.*, typing.*, abc.*, torch.nn.functional.*, torch.nn.init.*,
   torch.nn.utils.*, paddle.nn.functional.*, paddle.nn.initializer.*, mindspore.mint.nn.functional.*,
   torch.optim.lr_scheduler.*, paddle.optimizer.lr.*, paddle.nn.Clip*,
   mindspore.experimental.optim.lr_scheduler.*]
no-gradients: [torch.no_grad, torch.inference_mode, paddle.no_grad, mindspore._no_grad]
random:
  [torch.rand*, torch.normal, torch.bernoulli, torch.multinomial, paddle.rand*, paddle.normal, paddle.uniform,
   numpy.random.*, random.*, mindspore.ops.rand*, mindspore.ops.standard_normal]

save:
  [torch.save, torch.jit.save, torch.onnx.export, safetensors.torch.save_file, paddle.save, paddle.jit.save,
   mindspore.save_checkpoint, mindspore.train.save_checkpoint, mindspore.train.serialization.save_checkpoint,
   mindspore.export, numpy.save, numpy.savez, numpy.savez_compressed, numpy.savetxt, torchvision.utils.save_image,
   matplotlib.pyplot.savefig, cv2.imwrite, joblib.dump, shutil.copy, shutil.copy2, shutil.copyfile, shutil.move,
   shutil.rmtree, os.remove, os.rename, os.replace, urllib.request.urlretrieve, .save_pretrained, .savefig,
   .to_csv, .write_text, .write_bytes, .unlink, .extractall]
folder: [os.mkdir, os.makedirs, .mkdir]
open: [builtins.open, io.open, codecs.open, .open]
# Take the name of a log first, or as `filename`.
log-file: [logging.FileHandler, logging.basicConfig]
logger:
  [torch.utils.tensorboard.*SummaryWriter, tensorboardX.SummaryWriter, visualdl.LogWriter]
checkpointer: [mindspore.*ModelCheckpoint, mindspore.*SummaryCollector]
load:
  [torch.load, torch.jit.load, safetensors.torch.load_file, paddle.load, paddle.jit.load,
   mindspore.*load_checkpoint, numpy.load, joblib.load, .from_pretrained, .read_text, .read_bytes]
exists: [os.path.exists, os.path.isfile, os.path.isdir]
exit: [sys.exit, builtins.exit, builtins.quit]
runs-argument: [absl.app.run, fire.Fire, typer.run]

# The script is distributed already, or leaves that to a library.
parallel:
  [torch.distributed.init_process_group, torch.distributed.*init_device_mesh,
   torch.nn.parallel.DistributedDataParallel, torch.multiprocessing.spawn, pytorch_lightning.*Trainer,
   pytorch_lightning.cli.LightningCLI, lightning.*Fabric, accelerate.Accelerator, transformers.*Trainer,
   trl.*Trainer, deepspeed.initialize, deepspeed.init_distributed, horovod.torch.init, mmengine.runner.Runner*,
   paddle.distributed.fleet.init, paddle.distributed.init_parallel_env, paddle.distributed.spawn,
   paddle.DataParallel, paddlenlp.trainer.Trainer, mindspore.communication.init,
   mindspore.mint.distributed.init_process_group]

backward: [torch.autograd.backward, paddle.autograd.backward]
gradient-function: [mindspore.value_and_grad, mindspore.ops.value_and_grad]
# Objects that own the loop, and objects that own one step. Both average gradients themselves.
trainer: [paddle.Model, mindspore.Model]
train-step:
  [mindspore.nn.TrainOneStepCell, mindspore.nn.TrainOneStepWithLossScaleCell, mindspore.amp.build_train_network]
context: [mindspore.set_context, mindspore.set_device]
unsupported: [paddle.enable_static, mindspore.ops.GradOperation, mindspore.grad, mindspore.ops.grad]
