"""The projects of each round, and how to run each for a few steps."""

from dataclasses import dataclass
from pathlib import PurePosixPath

from public_programs.recipes import Recipe
from public_programs.tiny_data import citations, hourly_series

from field_trial import tiny_data


@dataclass(frozen=True)
class Project(Recipe):
    part: str = "."
    """The folder of a larger repository that is the project."""
    data: str | None = "tiny"
    """The folder that a cloud job gets as its dataset."""
    boot_file: str | None = None
    """For a command that does not start with its script."""
    clone: str | None = None
    """The name of its checkout, if another repository has the same."""

    @property
    def name(self) -> str:
        return self.clone or super().name

    @property
    def entry(self) -> str:
        return self.boot_file or str(PurePosixPath(self.folder, self.command.split()[0]))


FIRST = [
    Project(
        "leftthomas/SRGAN",
        "7ddfdf27273c42d858ec52cab5ca1cbfca81d0be",
        "GAN",
        "train.py --crop_size 32 --num_epochs 1",
        tiny_data.photographs,
        batch_size=2,
        data="data",
    ),
    Project(
        "yjn870/SRCNN-pytorch",
        "064dbaac09859f5fa1b35608ab90145e2d60828b",
        "Super-resolution",
        "train.py --train-file tiny/train.h5 --eval-file tiny/eval.h5 --outputs-dir out"
        " --batch-size 4 --num-epochs 2 --num-workers 0",
        tiny_data.patches,
    ),
    Project(
        "layumi/Person_reID_baseline_pytorch",
        "82ff40fb11b7353400dc8670dcec620d97285096",
        "Re-identification",
        "train.py --data_dir tiny --batchsize 2 --total_epoch 2",
        tiny_data.image_splits,
        stop_after=4,
    ),
    Project(
        "bentrevett/pytorch-image-classification",
        "33c9cfdb9097bc65b5800c1996f199f0ba520888",
        "Notebooks",
        "-m run_notebook 2_lenet.ipynb",
        stop_after=6,
        data=None,
        boot_file="2_lenet.ipynb",
    ),
    Project(
        "TaoRuijie/ECAPA-TDNN",
        "4904fda6c5da208998321e3ea75e24320bab8aad",
        "Speaker recognition",
        "trainECAPAModel.py --train_list tiny/train.txt --train_path tiny/wav"
        " --eval_list tiny/pairs.txt --eval_path tiny/wav --musan_path tiny/musan"
        " --rir_path tiny/rir --C 32 --n_class 2 --num_frames 40 --batch_size 4 --max_epoch 1"
        " --n_cpu 0",
        tiny_data.speakers,
    ),
    Project(
        "kaituoxu/Conv-TasNet",
        "0d9d9dcd8037b396fd029000af58cda6b7663b11",
        "Speech separation",
        "src/train.py --train_dir tiny --valid_dir tiny --segment 0.1 --N 8 --B 8 --H 8 --X 2 --R 1"
        " --batch_size 2 --epochs 2 --num_workers 0",
        tiny_data.mixtures,
    ),
    Project(
        "jingyaogong/minimind",
        "d65ef2c00ebc6082f9df11541e1b191655eddb00",
        "Language model",
        "train_pretrain.py --data_path ../tiny/text.jsonl --hidden_size 32 --num_hidden_layers 1"
        " --max_seq_len 16 --batch_size 4 --epochs 2 --accumulation_steps 1 --num_workers 0",
        tiny_data.json_lines,
        folder="trainer",
    ),
    Project(
        "codertimo/BERT-pytorch",
        "d10dc4f9d5a6f2ca74380f62039526eb7277c671",
        "BERT, a console script",
        "-c 'from bert_pytorch.__main__ import train; train()' -c tiny/corpus.txt -v tiny/vocab.pkl"
        " -o bert.model -hs 16 -l 1 -a 2 -b 8 -e 2 -w 0",
        tiny_data.sentence_pairs,
        boot_file="bert_pytorch/__main__.py",
    ),
    Project(
        "littletomatodonkey/AlexNet-Prod",
        "0748144fccaf52b69dba0f1f0c27aa6fa35a7a9e",
        "Paddle: AlexNet",
        "train.py --data-path tiny --batch-size 3 --epochs 1 --workers 0",
        tiny_data.image_splits,
        framework="paddle",
        part="pipeline/Step5/AlexNet_paddle",
    ),
    Project(
        "yeyupiaoling/PaddlePaddle-CRNN",
        "6a48d3b03eb79570707635b469f9d76770a551f2",
        "Paddle: text recognition",
        "train.py",
        tiny_data.text_lines,
        stop_after=4,
        framework="paddle",
        data="dataset",
    ),
    Project(
        "mindspore-ai/models",
        "eab643f51336dbf7d711f02d27e6516e5affee59",
        "MindSpore: equation solver",
        "train.py --config_path config/HJBLQ_config.yaml --dim 4 --num_time_interval 3",
        stop_after=6,
        framework="mindspore",
        part="research/hpc/deepbsde",
        data=None,
    ),
    Project(
        "jiamny/Modern-Computer-Vision-with-MindSpore",
        "19af22437679713e6e01630fa42631703a76bbd7",
        "MindSpore: course scripts",
        "save_and_load_mindspore_model.py",
        folder="Chapter02",
        framework="mindspore",
        data=None,
    ),
]
SECOND = [
    Project(
        "pmixer/SASRec.pytorch",
        "fde8a9c08febc2c898dc269b1d98ab762c50d2be",
        "Recommender",
        "main.py --dataset tiny --train_dir run --maxlen 8 --hidden_units 8 --batch_size 8"
        " --num_epochs 20",
        tiny_data.purchases,
        part="python",
        data="data",
    ),
    Project(
        "WZMIAOMIAO/deep-learning-for-image-processing",
        "2ecf2eea2b97777bb18fe9ff458292fde5a92b7e",
        "EfficientNet",
        "train.py --data-path tiny --num_classes 2 --weights '' --batch-size 2 --epochs 1",
        tiny_data.two_classes,
        part="pytorch_classification/Test9_efficientNet",
    ),
    Project(
        "zoubohao/DenoisingDiffusionProbabilityModel-ddpm-",
        "54532d61d4007cd743d414db500414499300325a",
        "Diffusion",
        "Main.py",
        batch_size=1,
        stop_after=4,
        data=None,
    ),
    Project(
        "mravanelli/SincNet",
        "d74164861d8bd8ab9cb02f102d677f5605edfbf4",
        "Speaker recognition",
        "speaker_id.py --cfg=cfg/tiny.cfg",
        tiny_data.utterances,
    ),
    Project(
        "BR-IDL/PaddleViT",
        "5ac7d89d4fd0e3235d055ff15d5b1b1315499d70",
        "Paddle: ConvMixer",
        "main_multi_gpu.py -cfg configs/tiny.yaml -data_path tiny -batch_size 2",
        tiny_data.listed_images,
        framework="paddle",
        part="image_classification/ConvMixer",
    ),
    Project(
        "mindspore-ai/models",
        "eab643f51336dbf7d711f02d27e6516e5affee59",
        "MindSpore: denoising",
        "train.py --train_data tiny --batch_size 2 --epoch 1",
        tiny_data.bitmaps,
        framework="mindspore",
        part="research/cv/brdnet",
    ),
]
THIRD = [
    Project(
        "yeyupiaoling/AudioClassification-Pytorch",
        "c63d284a8895b83ae462dc0a8e36c01ebdbf20bb",
        "Sound classification",
        "train.py --configs configs/tdnn.yml --overwrites train_conf.max_epoch=1,"
        "dataset_conf.dataLoader.batch_size=2,dataset_conf.dataLoader.num_workers=0",
        tiny_data.labelled_sounds,
        data="dataset",
    ),
    Project(
        "yanx27/Pointnet_Pointnet2_pytorch",
        "eb64fe0b4c24055559cea26299cb485dcb43d8dd",
        "Point clouds",
        "train_classification.py --batch_size 2 --epoch 1 --num_point 32",
        tiny_data.point_clouds,
        data="data",
    ),
    Project(
        "Li-Chongyi/Zero-DCE",
        "e0f4adc54d0f23348c4a9b84acc08fe8778d5bfd",
        "Image enhancement",
        "lowlight_train.py --lowlight_images_path tiny/class0/ --num_epochs 1 --train_batch_size 1"
        " --num_workers 0 --snapshot_iter 2",
        tiny_data.two_classes,
        part="Zero-DCE_code",
    ),
    Project(
        "DLLXW/baby-llama2-chinese",
        "98a20dbb35e686a62188f61f479809cb2d4f8d6e",
        "Language model, DDP",
        "-m torch.distributed.run --nproc_per_node=1 --master_addr=127.0.0.1 pretrain.py",
        tiny_data.tokens,
        batch_size=1,
        data="data",
        boot_file="pretrain.py",
    ),
    Project(
        "PaddlePaddle/PaddleGAN",
        "094a2eb926d451ad9ad56c92c6f23e2c7199df73",
        "Paddle: pix2pix",
        "tools/main.py -c configs/tiny.yaml -o epochs=1 model.generator.ngf=4"
        " model.discriminator.ndf=4 dataset.train.num_workers=0"
        " snapshot_config.interval=1",
        tiny_data.facades,
        framework="paddle",
        data="data/facades",
    ),
    Project(
        "mindspore-ai/models",
        "eab643f51336dbf7d711f02d27e6516e5affee59",
        "MindSpore: faces",
        "train.py --data_url tiny --epochs 1 --batch_size 2 --num_class 2",
        tiny_data.faces,
        framework="mindspore",
        part="research/cv/DeepID",
    ),
]
FOURTH = [
    Project(
        "sthalles/SimCLR",
        "1848fc934ad844ae630e6c452300433fe99acfd9",
        "Self-supervised, AMP",
        "run.py -dataset-name cifar10 --workers 0 --epochs 1 --batch-size 4 --fp16-precision",
        data=None,
    ),
    Project(
        "thuml/Anomaly-Transformer",
        "b0ee470c8012bff857fb600462aec6209c4a18d9",
        "Time series",
        "main.py --dataset MSL --data_path tiny --win_size 8 --input_c 3 --output_c 3"
        " --batch_size 4 --num_epochs 1",
        tiny_data.telemetry,
    ),
    Project(
        "clovaai/voxceleb_trainer",
        "f51bab870672a9b0b50fa158b4e30f329e7866d7",
        "Speaker recognition",
        "trainSpeakerNet.py --model ResNetSE34L --trainfunc amsoftmax --nClasses 2 --nOut 8"
        " --train_list tiny/train.txt --train_path tiny/wav --test_list tiny/pairs.txt"
        " --test_path tiny/wav --max_frames 40 --eval_frames 40 --batch_size 2 --max_epoch 2"
        " --test_interval 2 --nDataLoaderThread 1",
        tiny_data.speakers,
    ),
    Project(
        "DeepGraphLearning/KnowledgeGraphEmbedding",
        "2e440e0f9c687314d5ff67ead68ce985dc446e3a",
        "Knowledge graph",
        "codes/run.py --cuda --do_train --do_test --data_path tiny --model RotatE -de -d 4"
        " -n 2 -b 8 --max_steps 6 -cpu 1 -save out",
        tiny_data.triples,
    ),
    Project(
        "yeyupiaoling/AudioClassification-PaddlePaddle",
        "9e09c41234b277f3c6ead1417cbbdca0ec323baf",
        "Paddle: sound classification",
        "train.py --configs configs/tdnn.yml --overwrites train_conf.max_epoch=1,"
        "dataset_conf.sampler.batch_size=2,dataset_conf.dataLoader.num_workers=0",
        tiny_data.labelled_sounds,
        framework="paddle",
        data="dataset",
    ),
    Project(
        "mindspore-ai/models",
        "eab643f51336dbf7d711f02d27e6516e5affee59",
        "MindSpore: Darknet-53",
        "train.py --net darknet53 --dataset imagenet2012 --dataset_path tiny",
        tiny_data.image_splits,
        batch_size=2,
        stop_after=4,
        framework="mindspore",
        part="research/cv/darknet53",
    ),
]
FIFTH = [
    Project(
        "nnzhan/MTGNN",
        "f811746fa7022ebf336f9ecd2434af5f365ecbf6",
        "Time series",
        "train_single_step.py --data tiny/series.txt --device cuda:0 --num_nodes 4"
        " --subgraph_size 2 --seq_in_len 8 --layers 1 --batch_size 8",
        tiny_data.sensor_series,
    ),
    Project(
        "Diego999/pyGAT",
        "3664f2dc90cbf971564c0bf186dc794f12446d0c",
        "Graph attention",
        "train.py --epochs 5 --nb_heads 1",
        citations,
        data="data",
    ),
    Project(
        "cszn/KAIR",
        "fc1732f4a4514e42ce15e5b3a1e18c828af47a1e",
        "Denoising",
        "main_train_dncnn.py -opt options/tiny.json",
        tiny_data.clean_images,
        stop_after=6,
        data="trainsets",
    ),
    Project(
        "luopeixiang/named_entity_recognition",
        "8073771816613d84274e7528e07026f620041558",
        "Chinese named entities",
        "main.py",
        tiny_data.tagged_characters,
        data="ResumeNER",
    ),
    Project(
        "mindspore-ai/models",
        "eab643f51336dbf7d711f02d27e6516e5affee59",
        "MindSpore: click prediction",
        "train.py --dataset_path tiny --data_format 1 --batch_size 1000 --train_epochs 1"
        " --data_vocab_size 8 --data_field_size 39 --data_emb_dim 2 --test False",
        tiny_data.clicks,
        framework="mindspore",
        part="research/recommend/FinalMLP",
    ),
]
SIXTH = [
    Project(
        "akamaster/pytorch_resnet_cifar10",
        "d5489e8995e81e91ce6b1d69dcc98ad579b0b153",
        "ResNet",
        "trainer.py --arch resnet20 --epochs 1 --batch-size 4 --workers 0",
        data=None,
    ),
    Project(
        "xuebinqin/U-2-Net",
        "ac7e1c817ecab7c7dff5ce6b1abba61cd213ff29",
        "Salient objects",
        "u2net_train.py",
        tiny_data.salient_objects,
        batch_size=1,
        stop_after=4,
        data="train_data",
    ),
    Project(
        "cure-lab/LTSF-Linear",
        "0c113668a3b88c4c4ee586b8c5ec3e539c4de5a6",
        "Time series",
        "run_longExp.py --is_training 1 --model_id tiny --model DLinear --data custom"
        " --data_path tiny.csv --enc_in 3 --seq_len 16 --label_len 8 --pred_len 4 --batch_size 12"
        " --train_epochs 1 --itr 1 --num_workers 0",
        hourly_series,
        data="data/ETT",
    ),
    Project(
        "karpathy/minGPT",
        "37baab71b9abea1b76ab957409a1cc2fbfba8a26",
        "Language model",
        "projects/chargpt/chargpt.py --model.model_type=gpt-nano --data.block_size=8"
        " --trainer.max_iters=6 --trainer.batch_size=4 --trainer.num_workers=0",
        tiny_data.verses,
        data="input.txt",
    ),
    Project(
        "PaddlePaddle/awesome-DeepLearning",
        "772e97d3103fae65313fc2683d3dff13e5cbb723",
        "Paddle: word2vec",
        "train.py",
        tiny_data.corpus,
        stop_after=6,
        framework="paddle",
        part="junior_class/chapter-5-NLP/code",
        data="data",
    ),
    Project(
        "mindspore-ai/models",
        "eab643f51336dbf7d711f02d27e6516e5affee59",
        "MindSpore: fluid flow",
        "train.py --scenario ns --epoch 10",
        tiny_data.flow_field,
        framework="mindspore",
        part="research/hpc/pinns",
        data="Data",
    ),
]
SEVENTH = [
    Project(
        "karpathy/makemore",
        "988aa59e4d8fefa526d06f3b453ad116258398d4",
        "Language model",
        "makemore.py --device cuda --max-steps 6 --n-layer 1 --num-workers 0",
        data=None,
    ),
    Project(
        "CRIPAC-DIG/SR-GNN",
        "e21cfa431f74c25ae6e4ae9261deefe11d1cb488",
        "Recommender",
        "main.py --batchSize 4 --hiddenSize 8 --epoch 2",
        tiny_data.sessions,
        folder="pytorch_code",
        data="datasets/sample",
    ),
    Project(
        "AshwinRJ/Federated-Learning-PyTorch",
        "26eaec40fa8beb56777feb89756f6401c28c4736",
        "Federated learning",
        "baseline_main.py --model cnn --gpu cuda:0 --epochs 5 --num_users 2",
        folder="src",
        data=None,
    ),
    Project(
        "yuqinie98/PatchTST",
        "204c21efe0b39603ad6e2ca640ef5896646ab1a9",
        "Time series",
        "run_longExp.py --is_training 1 --model_id tiny --model PatchTST --data custom"
        " --data_path tiny.csv --enc_in 3 --seq_len 32 --label_len 8 --pred_len 4 --d_model 8"
        " --d_ff 8 --batch_size 8 --train_epochs 1 --itr 1 --num_workers 0",
        hourly_series,
        part="PatchTST_supervised",
        data="data/ETT",
    ),
    Project(
        "PaddlePaddle/awesome-DeepLearning",
        "772e97d3103fae65313fc2683d3dff13e5cbb723",
        "Paddle: digits",
        "train.py",
        tiny_data.packed_digits,
        framework="paddle",
        part="junior_class/chapter-2-step_to_deep_learning/code",
        data="datasets/mnist.json.gz",
    ),
    Project(
        "mindspore-ai/models",
        "eab643f51336dbf7d711f02d27e6516e5affee59",
        "MindSpore: click prediction",
        "train.py --data_path tiny --epochs 1 --batch_size 1000 --vocab_size 8 --emb_dim 2",
        tiny_data.clicks,
        framework="mindspore",
        part="research/recommend/deep_and_cross",
    ),
]
EIGHTH = [
    Project(
        "locuslab/TCN",
        "2f8c2b817050206397458dfd1f5a25ce8a32fe65",
        "Language model",
        "word_cnn_test.py --data tiny --emsize 8 --nhid 8 --levels 2 --batch_size 4 --seq_len 8"
        " --validseqlen 4 --epochs 1",
        tiny_data.treebank,
        folder="TCN/word_cnn",
        data="TCN/word_cnn/tiny",
    ),
    Project(
        "rixwew/pytorch-fm",
        "f74ad19771eda104e99874d19dc892e988ec53fa",
        "Recommender",
        "main.py --dataset_name movielens1M --dataset_path tiny/ratings.dat --model_name dfm"
        " --batch_size 40 --epoch 2 --device cuda:0",
        tiny_data.ratings,
        folder="examples",
        data="examples/tiny",
    ),
    Project(
        "shaoxiongji/federated-learning",
        "5a9da1acd210aef030ff3841665c6d0cc0c8be23",
        "Federated learning",
        "main_fed.py --model cnn --num_channels 1 --iid --num_users 2 --frac 1 --epochs 1 --gpu 0",
        data=None,
    ),
    Project(
        "tkipf/c-swm",
        "e944b24bcaa42d9ee847f30163437a50f0237aa0",
        "World model",
        "train.py --dataset data/tiny.h5 --batch-size 2 --epochs 1 --hidden-dim 16",
        tiny_data.episodes,
        data="data",
    ),
    Project(
        "PaddlePaddle/models",
        "8042c21b690ffc0162095e749a41b94dd38732da",
        "Paddle: MobileNetV3",
        "train.py --data-path tiny --batch-size 3 --epochs 1 --workers 0",
        tiny_data.image_splits,
        framework="paddle",
        part="tutorials/mobilenetv3_prod/Step6",
        clone="paddle-models",
    ),
    Project(
        "mindspore-ai/models",
        "eab643f51336dbf7d711f02d27e6516e5affee59",
        "MindSpore: equation solver",
        "train.py --g_epochs 100 --f_epochs 100",
        framework="mindspore",
        part="research/hpc/pfnn",
        data=None,
    ),
]
NINTH = [
    Project(
        "fungtion/DANN_py3",
        "ac1ec2ef57d2f1e5d58ffbeea03f9543c27ebee4",
        "Domain adaptation",
        "main.py",
        tiny_data.coloured_digits,
        batch_size=4,
        stop_after=6,
        data="dataset/mnist_m",
    ),
    Project(
        "yunjey/stargan",
        "94dd002e93a2863d9b987a937b85925b80f7a19f",
        "GAN",
        "main.py --dataset RaFD --rafd_image_dir tiny --c_dim 2 --rafd_crop_size 32 --image_size 32"
        " --g_conv_dim 4 --d_conv_dim 4 --g_repeat_num 1 --d_repeat_num 3 --batch_size 2"
        " --num_iters 6 --n_critic 2 --sample_step 3 --model_save_step 3 --use_tensorboard false",
        tiny_data.two_classes,
    ),
    Project(
        "timbmg/Sentence-VAE",
        "4e2c7009ff36677c40d0b252400f68a5ea114078",
        "Language model",
        "train.py --create_data -ep 1 -bs 4 -eb 8 -hs 8",
        tiny_data.split_sentences,
        data="data",
    ),
    Project(
        "LeiBAI/AGCRN",
        "7fbbf2aeb099242098a3cf482b55cd45d7295c28",
        "Traffic forecasts",
        "Run.py --num_nodes 4 --rnn_units 4 --batch_size 8 --epochs 1 --debug False --mode train",
        tiny_data.traffic,
        folder="model",
        data="data",
    ),
    Project(
        "arrayofstar/2022_Informer_Paddle",
        "e1f744055217a7834096324bdf85ec7ed3fb31c1",
        "Paddle: time series",
        "main_informer.py --data WTH_small --root_path tiny --seq_len 16 --label_len 8 --pred_len 4"
        " --d_model 8 --n_heads 2 --d_ff 8 --batch_size 12 --train_epochs 1",
        tiny_data.weather,
        framework="paddle",
    ),
    Project(
        "mindspore-ai/models",
        "eab643f51336dbf7d711f02d27e6516e5affee59",
        "MindSpore: denoising",
        "train.py --train_data tiny/class0 --patchsize 64 --n_feature 4"
        " --batch_size 1 --epoch 2 --eval_while_train 0",
        tiny_data.larger_images,
        framework="mindspore",
        part="research/cv/Neighbor2Neighbor",
    ),
]
TENTH = [
    Project(
        "zhihanyue/ts2vec",
        "b0088e14a99706c05451316dc6db8d3da9351163",
        "Time series",
        "train.py Tiny run --loader UCR --batch-size 4 --repr-dims 8 --epochs 2 --gpu 0",
        tiny_data.labelled_series,
        data="datasets/UCR",
    ),
    Project(
        "ibalazevic/TuckER",
        "23aff592115ee91e099ce490cdbea28ef026fc54",
        "Knowledge graph",
        "main.py --dataset tiny --num_iterations 2 --batch_size 4 --edim 4 --rdim 4",
        tiny_data.facts,
        data="data/tiny",
    ),
    Project(
        "wuyifan18/DeepLog",
        "f3ba44dd4008a7d4606a1d3b324d4eb7c73ff5f9",
        "Anomalies in logs",
        "LogKeyModel_train.py -hidden_size 8",
        tiny_data.log_keys,
        batch_size=8,
        stop_after=6,
        data="data",
    ),
    Project(
        "TeaPearce/Conditional_Diffusion_MNIST",
        "657b49854bbf844caa5580177243ae607c79339f",
        "Diffusion",
        "script.py",
        batch_size=2,
        stop_after=4,
        data=None,
    ),
    Project(
        "zh-hike/PPSR",
        "48b88cb7847aa64ba4ff54bd1284eb9b1e054c3b",
        "Paddle: super-resolution",
        "tools/train.py -c configs/tiny.yaml",
        tiny_data.halved_photographs,
        framework="paddle",
    ),
    Project(
        "mindspore-ai/models",
        "eab643f51336dbf7d711f02d27e6516e5affee59",
        "MindSpore: keyword spotting",
        "train.py --train_feat_dir tiny --per_batch_size 2 --max_epoch 2 --ckpt_interval 2",
        tiny_data.spoken_words,
        framework="mindspore",
        part="research/audio/dscnn",
    ),
]
ELEVENTH = [
    Project(
        "timbmg/VAE-CVAE-MNIST",
        "4f1b22367a5c5cff88bf97ce78219132aa9fd977",
        "Autoencoder",
        "train.py --epochs 1 --batch_size 4 --conditional",
        data=None,
    ),
    Project(
        "hcnoh/knowledge-tracing-collection-pytorch",
        "6151f490db17a290b0f4674c1a7c15a1a60c35f6",
        "Knowledge tracing",
        "train.py --model_name dkt --dataset_name ASSIST2015",
        tiny_data.answers,
        data="datasets/ASSIST2015",
    ),
    Project(
        "emadeldeen24/TS-TCC",
        "15bdfd6eced6aeb6c638839828effe1b4b2ea391",
        "Time series",
        "main.py --selected_dataset Epilepsy --device cuda",
        tiny_data.brain_waves,
        batch_size=4,
        data="data/Epilepsy",
    ),
    Project(
        "hazdzz/STGCN",
        "34a1cbd3485751a7fc4745a948946f459abeae11",
        "Traffic forecasts",
        "main.py --epochs 1 --batch_size 16",
        tiny_data.road_speeds,
        data="data",
    ),
    Project(
        "PaddlePaddle/awesome-DeepLearning",
        "772e97d3103fae65313fc2683d3dff13e5cbb723",
        "Paddle: house prices",
        "1-4-build_neural_network_using_paddle.py",
        tiny_data.houses,
        framework="paddle",
        part="junior_class/chapter-1-hands_on_deep_learning/code",
        data="work",
    ),
    Project(
        "mindspore-ai/models",
        "eab643f51336dbf7d711f02d27e6516e5affee59",
        "MindSpore: click prediction",
        "train.py --train_data_dir tiny --epochs 1 --do_eval False",
        tiny_data.clicks,
        framework="mindspore",
        part="research/recommend/EDCN",
    ),
]
TWELFTH = [
    Project(
        "tintn/vision-transformer-from-scratch",
        "52c59c6e52f66f9265e799457c9dcedc020fd483",
        "Vision transformer",
        "train.py --exp-name run --batch-size 4 --epochs 2 --device cuda",
        data=None,
    ),
    Project(
        "ML4ITS/mtad-gat-pytorch",
        "a3719416527d57e0e364f9b489c5368ade1bc8e7",
        "Anomalies in time series",
        "train.py --dataset SMD --group 1-1 --lookback 8 --epochs 1 --bs 16"
        " --gru_hid_dim 8 --fc_hid_dim 8 --recon_hid_dim 8 --level 0.9",
        tiny_data.server_metrics,
        data="datasets",
    ),
    Project(
        "fxia22/pointnet.pytorch",
        "bafbf401e0af19be3262e448c59313fd2be0e421",
        "Point clouds",
        "train_classification.py --dataset ../tiny --batchSize 4 --num_points 16 --nepoch 1"
        " --workers 0",
        tiny_data.shapes,
        folder="utils",
    ),
    Project(
        "thuml/iTransformer",
        "c2426e68ca13f74aaec08045c5c724d8ad328124",
        "Time series",
        "run.py --is_training 1 --model_id tiny --model iTransformer --data custom"
        " --root_path data/ETT --data_path tiny.csv --seq_len 16 --label_len 8 --pred_len 4"
        " --d_model 8 --n_heads 2 --d_ff 8 --batch_size 12 --train_epochs 1 --num_workers 0",
        hourly_series,
        data="data/ETT",
    ),
    Project(
        "hrdwsong/ProtoNet-Paddle",
        "05a1f57742bcdd26b2060b7db6388b6a35b48b86",
        "Paddle: few-shot learning",
        "run_train.py --data_root tiny --data.way 2 --data.query 1 --data.test_way 2"
        " --data.test_query 1 --data.train_episodes 6 --data.test_episodes 2 --train.epochs 1"
        " --model.hid_dim 4 --model.z_dim 4",
        tiny_data.few_shots,
        framework="paddle",
    ),
    Project(
        "mindspore-ai/models",
        "eab643f51336dbf7d711f02d27e6516e5affee59",
        "MindSpore: traffic forecasts",
        "train.py --data_url tiny --train_url out/ --epochs 4",
        tiny_data.road_network,
        framework="mindspore",
        part="research/cv/stgcn",
    ),
]
THIRTEENTH = [
    Project(
        "bigdata-ustc/Neural_Cognitive_Diagnosis-NeuralCD",
        "de4d9b593c046b807f8696c60782165a6f3a949c",
        "Cognitive diagnosis",
        "train.py cuda:0 2",
        tiny_data.exercises,
        data="data",
    ),
    Project(
        "aikunyi/FreTS",
        "6de28ab19f83955087e2690cdfbb29b065ab0b9c",
        "Time series",
        "run_longExp.py --data traffic --root_path data/ETT --data_path tiny.csv --enc_in 3"
        " --seq_len 16 --label_len 8 --pred_len 4 --batch_size 12 --train_epochs 1 --itr 1"
        " --num_workers 0",
        hourly_series,
        data="data/ETT",
    ),
    Project(
        "jhljx/GKT",
        "271c72dda6aba454a07c9eeb7fc238f145ac0765",
        "Knowledge tracing",
        "train.py --data-file tiny.csv --epochs 2 --batch-size 4 --hid-dim 4 --emb-dim 4 --no-cuda",
        tiny_data.skills,
        data="data",
    ),
    Project(
        "yjn870/FSRCNN-pytorch",
        "3eaab297f4b77b3c2877aac71b2a9497eaa839a4",
        "Super-resolution",
        "train.py --train-file tiny/train.h5 --eval-file tiny/eval.h5 --outputs-dir out --scale 2"
        " --batch-size 4 --num-epochs 2 --num-workers 0",
        tiny_data.halved_patches,
    ),
    Project(
        "hnmizuho/InvDN_paddlepaddle",
        "23d58a703c8e4dc0e28f3651fe54af9b0359ad31",
        "Paddle: denoising",
        "train_denoising_1card.py",
        tiny_data.noisy_photographs,
        framework="paddle",
    ),
    Project(
        "mindspore-ai/models",
        "eab643f51336dbf7d711f02d27e6516e5affee59",
        "MindSpore: click prediction",
        "train.py --train_data_dir tiny --do_eval False",
        tiny_data.clicks,
        stop_after=6,
        framework="mindspore",
        part="research/recommend/autodis",
    ),
]
FOURTEENTH = [
    Project(
        "lss-1138/SparseTSF",
        "b8c2740eecc84d8095ffce49ba5acafe68e53bb8",
        "Time series",
        "run_longExp.py --is_training 1 --model_id tiny --model SparseTSF --data Solar"
        " --root_path tiny --data_path vel.csv --enc_in 4 --seq_len 16 --label_len 8"
        " --pred_len 4 --period_len 4 --batch_size 12 --train_epochs 1 --itr 1 --num_workers 0",
        tiny_data.road_network,
    ),
    Project(
        "MayankSingal/PyTorch-Image-Dehazing",
        "dc26717cde24748e27ffc9d050564e295654b90d",
        "Dehazing",
        "train.py --num_epochs 1 --train_batch_size 2 --num_workers 0 --snapshot_iter 2",
        tiny_data.hazy_photographs,
        data="data",
    ),
    Project(
        "qibinc/RippleNet-PyTorch",
        "2a3ea9b72bc01cb4990ab90f454fc949fed3911a",
        "Recommender",
        "main.py --dataset tiny --dim 4 --n_memory 4 --batch_size 32 --n_epoch 1",
        tiny_data.rated_entities,
        folder="src",
        data="data/tiny",
    ),
    Project(
        "THUwangcy/ReChorus",
        "e58d752558634d42be60de561d6f74df748583cc",
        "Recommender",
        "main.py --model_name BPRMF --path ../data/ --dataset tiny --emb_size 4 --epoch 2"
        " --batch_size 8 --num_workers 0 --topk 1,2",
        tiny_data.interactions,
        folder="src",
        data="data/tiny",
    ),
    Project(
        "MishaLaskin/vqvae",
        "d761a999e2267766400dc646d82d3ac3657771d4",
        "Autoencoder",
        "main.py --dataset BLOCK --batch_size 4 --n_updates 6 --n_hiddens 8 --log_interval 2 -save",
        tiny_data.blocks,
        data="data",
    ),
    Project(
        "mindspore-ai/models",
        "eab643f51336dbf7d711f02d27e6516e5affee59",
        "MindSpore: image classes",
        "train.py --train_data_dir tiny/train --num_classes 6 --epoch_size 1 --batch_size 2",
        tiny_data.image_splits,
        framework="mindspore",
        part="research/cv/tinydarknet",
    ),
]
ROUNDS = [
    FIRST,
    SECOND,
    THIRD,
    FOURTH,
    FIFTH,
    SIXTH,
    SEVENTH,
    EIGHTH,
    NINTH,
    TENTH,
    ELEVENTH,
    TWELFTH,
    THIRTEENTH,
    FOURTEENTH,
]
