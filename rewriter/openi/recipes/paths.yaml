# What outside code does with a path. In a name `*` stands for any text,
# and `.name` is a method of any object. `at` is the path's position, then its keywords; `self` is
# the method's object.
calls:
  # Read a whole dataset.
  dataset:
    - {at: [0, root], of: [torchvision.datasets.*, torchaudio.datasets.*, torch_geometric.datasets.*, torchtext.datasets.*, timm.data.ImageDataset]}
    - {at: [0, root, image_path, data_file], of: [paddle.vision.datasets.*, paddle.text.*]}
    - {at: [1, annFile, label_path], of: [torchvision.datasets.Coco*, paddle.vision.datasets.*MNIST]}
    - {at: [0, dataset_dir, dataset_files, dataset_file], of: [mindspore.dataset.*Dataset]}
    - {at: [annotation_file], of: [mindspore.dataset.*Dataset]}
    - {at: [0, dataset_path], of: [datasets.load_from_disk]}
    - {at: [data_dir], of: [datasets.load_dataset]}
    - {at: [data_files], of: [datasets.load_dataset]}
  list:
    - {at: [0, path, top, pathname], of: [os.listdir, os.scandir, os.walk, glob.glob, glob.iglob]}
    - {at: [self], of: [.glob, .rglob, .iterdir]}
    - {at: [0, src], of: [shutil.copytree]}
  read:
    - at: [0, file, fname, filename, fp, filepath_or_buffer, io, path, file_name, annotation_file, name]
      of: [numpy.load, numpy.loadtxt, numpy.genfromtxt, numpy.fromfile, pandas.read_*, PIL.Image.open, cv2.imread,
           cv2.VideoCapture, scipy.io.loadmat, scipy.io.wavfile.read, scipy.sparse.load_npz, imageio.*imread,
           skimage.io.imread, matplotlib.*imread, torchvision.io.read_*, torchaudio.load, librosa.load, soundfile.read,
           nibabel.load, SimpleITK.ReadImage, lmdb.open, pycocotools.coco.COCO, joblib.load, xml.etree.ElementTree.parse,
           shutil.unpack_archive, omegaconf.OmegaConf.load, toml.load, mmengine.*Config.fromfile, mmcv.Config.fromfile]
    - {at: [0, src], of: [shutil.copy, shutil.copy2, shutil.copyfile]}
    - {at: [0], of: [.merge_from_file]}
    - {at: [self], of: [.read_text, .read_bytes]}
  # Reads or writes, as the mode after the path says.
  open:
    - {at: [0, file, filename, name], of: [builtins.open, io.open, codecs.open, gzip.open, h5py.File, zipfile.ZipFile, tarfile.open]}
    - {at: [self], of: [.open]}
  # Read weights, unless what they give is used as data.
  load:
    - at: [0, f, path, filename, ckpt_file_name, file_name]
      of: [torch.load, torch.jit.load, safetensors.*load_file, safetensors.safe_open, paddle.load, paddle.jit.load,
           paddle.Model.load, mindspore.*load_checkpoint, mindspore.load]
    - {at: [0, checkpoint_path], of: [.load_from_checkpoint]}
  # Read weights from a folder, or download them by name.
  hub:
    - {at: [0, pretrained_model_name_or_path], of: [.from_pretrained]}
  checkpoint:
    - {at: [1, f, path, filename, ckpt_file_name], of: [torch.save, torch.jit.save, safetensors.*save_file, paddle.save, paddle.jit.save, mindspore.*save_checkpoint]}
    - {at: [2, f, file_name], of: [torch.onnx.export]}
    - {at: [file_name], of: [mindspore.export, mindspore.train.*export]}
    - {at: [0, path], of: [paddle.Model.save]}
  checkpoint-folder:
    - {at: [1, directory], of: [mindspore.*ModelCheckpoint]}
    - {at: [6, save_dir], of: [paddle.Model.fit]}
    - {at: [1, save_dir], of: [paddle.callbacks.ModelCheckpoint]}
    - {at: [0, save_directory, output_dir, dirpath], of: [.save_pretrained, .save_model, transformers.*TrainingArguments, "*lightning*ModelCheckpoint"]}
  write:
    - at: [0, file, fname, filename, fp, file_name, path, path_or_buf, excel_writer, uri]
      of: [numpy.save, numpy.savez, numpy.savez_compressed, numpy.savetxt, scipy.io.savemat, cv2.imwrite, cv2.VideoWriter,
           imageio.*imwrite, imageio.*mimsave, skimage.io.imsave, matplotlib.*imsave, logging.*FileHandler,
           mindspore.mindrecord.FileWriter, .savefig, .to_csv, .to_excel, .to_json, .to_pickle, .to_parquet, .tofile, .save]
    - {at: [1, fp, filename, dst], of: [torchvision.utils.save_image, joblib.dump, shutil.copy, shutil.copy2, shutil.copyfile, shutil.copytree, shutil.move, os.rename, os.replace]}
    - {at: [filename], of: [logging.basicConfig]}
    - {at: [self], of: [.write_text, .write_bytes]}
  write-folder:
    - at: [0, log_dir, logdir, summary_dir]
      of: [torch.utils.tensorboard.*SummaryWriter, tensorboardX.SummaryWriter, visualdl.LogWriter, paddle.callbacks.VisualDL,
           mindspore.*SummaryCollector, mindspore.*SummaryRecord]
  # Download or unpack an input.
  fill:
    - {at: [1, filename, extract_dir, dst], of: [urllib.request.urlretrieve, shutil.unpack_archive, torch.hub.download_url_to_file]}
    - {at: [0, path], of: [.extractall]}
  make:
    - {at: [0, path, name], of: [os.mkdir, os.makedirs, moxing.file.make_dirs]}
    - {at: [self], of: [.mkdir]}
  # Must see the same place as whatever reads or writes there.
  probe:
    - at: [0, path, src]
      of: [os.path.exists, os.path.isfile, os.path.isdir, os.path.getsize, os.path.getmtime, os.stat, os.remove, os.unlink,
           os.rmdir, os.rename, os.replace, shutil.rmtree, shutil.move, moxing.file.exists, moxing.file.list_directory]
    - {at: [self], of: [.exists, .is_file, .is_dir, .unlink, .stat]}
  # Take no path, whatever another pattern says.
  none:
    - {at: [0], of: [mindspore.dataset.GeneratorDataset, mindspore.dataset.NumpySlicesDataset, torchvision.datasets.FakeData, torchvision.datasets.utils.*]}

# The keywords by which a call that is not listed above takes a path.
keywords:
  dataset: [data_dir, data_root, dataset_dir, data_path, dataset_path, data_file, data_files]
  load: [checkpoint_path, ckpt_path, resume_from_checkpoint, weights_path]
  write-folder: [output_dir, save_dir, log_dir, logging_dir, default_root_dir, work_dir]

names:
  # Give the same place as their first argument, or as their object.
  same-path:
    [builtins.str, os.fspath, os.path.abspath, os.path.realpath, os.path.normpath, os.path.expanduser, os.path.expandvars,
     os.path.relpath, hydra.utils.to_absolute_path, .resolve, .absolute, .expanduser, .as_posix, .strip, .rstrip]
  join: [os.path.join, posixpath.join, pathlib.Path, pathlib.Pure*Path, pathlib.PosixPath, .joinpath]
  # Give a file that no job needs to keep.
  passing: [tempfile.*, io.BytesIO, io.StringIO]
  parse-config:
    [yaml.load*, yaml.safe_load*, yaml.full_load, yaml.unsafe_load, json.load, json.loads, toml.load, toml.loads, tomllib.load,
     tomli.load, omegaconf.OmegaConf.load]
  ini-parsers: [configparser.ConfigParser, configparser.RawConfigParser, configparser.SafeConfigParser]
  # Give an object with the settings of their arguments.
  settings:
    [builtins.vars, builtins.dict, builtins.list, copy.copy, argparse.Namespace, types.SimpleNamespace, easydict.EasyDict,
     munch.*, addict.Dict, box.Box, omegaconf.*, yacs.config.CfgNode, ml_collections.*ConfigDict, .copy]
  takes-weights: [.load_state_dict, .set_state_dict, .set_dict, .load_dict, mindspore.*load_param_into_net]
  takes-data: ["*Dataset", "*.DataLoader", "*.random_split", "*.train_test_split"]
  shell: [os.system, os.popen, subprocess.*]
  # Cannot open an address in a store.
  local-only: [builtins.*, io.*, os.*, glob.*, shutil.*, numpy.*, PIL.*, cv2.*, torch.load, torch.save, torchvision.*, paddle.*, mindspore.dataset.*]
  # Only show or inspect a path.
  harmless:
    [builtins.*, os.*, sys.*, re.*, time.*, logging.*, warnings.*, argparse.*, json.*, yaml.*, pprint.*, tqdm.*, pathlib.*,
     wandb.*, requests.*, absl.*, openi_job.*, moxing.*, matplotlib.*, .add_*, .set_*, .info, .debug, .warning, .error, .log,
     .write, .print, .*with, .*split, .replace, .format, .join, .get, .update, .append, .strftime, .lower, .relative_to]
  # Folders inside a dataset, which are therefore not its name.
  dataset-parts:
    [train, training, "train_*", "train2*", trainval, val, "val_*", "val2*", valid, validation, dev, eval, test, testing,
     "test_*", "test2*", images, imgs, img, labels, masks, annotations, raw, processed, jpegimages]
  weights-files: ["*.pth", "*.ckpt", "*.pdparams", "*.safetensors", "*.pth.tar"]
  archives: ["*.zip", "*.tar", "*.tar.gz", "*.tgz"]
  config-files: ["*.yaml", "*.yml", "*.toml", "*.ini", "*.cfg", "*.py", "*.md", "*.ttf"]
  # Absolute paths that a job's container has.
  platform-folders: [/cache, /tmp, /home/ma-user, /home/work, /dataset, /pretrainmodel, /model, /code, /dev, /proc, /sys, /etc, /usr]

  # A script is followed only if it or one of its imports holds one of these words.
  signs: [moxing, c2net, from openi import, import openi as, _to_env, env_to_openi, data_url, train_url, pretrain_url, "obs://"]
  # What the platform appends to the command line.
  appended:
    [data_url, train_url, result_url, multi_data_url, pretrain_url, ckpt_url, model_url, device_target, grampus_code_file_name,
     grampus_code_url, grampus_model_file_name, code_url, boot_file, code_name, init_method, task_index]
  input-arguments: [data_url, multi_data_url, pretrain_url, ckpt_url]
  output-arguments: [train_url, model_url, result_url]
  # The functions of OpenI's example module and of c2net, which openi_job has too.
  helpers:
    [openi_multidataset_to_env, c2net_multidataset_to_env, openi_dataset_to_Env, openi_dataset_to_env, pretrain_to_env,
     env_to_openi, obs_copy_file, obs_copy_folder, EnvToOpenIEpochEnd]
  sdk: [prepare, upload_output]
