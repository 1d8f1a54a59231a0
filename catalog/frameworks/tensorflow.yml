---
# TensorFlow releases for Linux x86_64. docs/development/catalog.md describes the fields.
# From 2.1 one wheel serves the CPU and the GPU, and loads the CUDA libraries by name. Before that, the GPU's is tensorflow-gpu.
#   numpy, wheels  the wheel's own ranges, with the caps that it lacks: protobuf 4 rejects the generated code up to 2.9, h5py 3 breaks Keras's
#                  files up to 2.1, gast 0.3 breaks AutoGraph up to 1.14, NumPy 2 cannot load anything up to 2.17, and NumPy 2.6 fails the import of 2.22.
#                  ml-dtypes is here as JAX needs it too.
#   builds         the first has the CUDA that the release was built with or, from 2.20, that pip gives it. The others let it share a stack.
#                  conda-forge's CUDA 11 has no ptxas, so that comes from NVIDIA's wheel. For CUDA 10 none can be had, and the driver compiles in its place.
#                  Beside a torch with a cuDNN of its own, either may be loaded first, so the builds for that have the last cuDNN 8.
# The extra and-cuda of 2.14 and 2.15.0 requires TensorRT packages that do not install, so those get the same libraries another way.
sources:
  tensorflow-pypi: "PyPI file lists of tensorflow and tensorflow-gpu; METADATA and build_info.py of each release; the GPU code in the last wheel of each series"
  tensorflow-tested: "tensorflow.org/install/source, the table of tested build configurations"
  tensorflow-xla: "tensorflow/tensorflow issues 58681, 59013 and 60790 (ptxas and libdevice); 44832 (TensorFlow 1 on Ampere)"

frameworks:
  tensorflow:
    title: TensorFlow
    rank: 4
    role: tensorflow
    packages: [tensorflow-gpu, tensorflow-cpu]
    packages_are_alike: true
    cpu_package: tensorflow-cpu>=2.1
    gpu_extras: [and-cuda, gpu]
    checks: [../../roles/tensorflow/files/check_tensorflow.py, ../../roles/stack/files/loaded_by_name.py]
    library_prefixes: [libtensorflow]
    links_to_driver: "<1.14"
    uses_xla: true
    in_notebooks: true
    source: [tensorflow-pypi, tensorflow-xla]

tensorflow:
  "1.13.1":
    alike: ["1.13.2", "1.14.0"]
    python: ["3.6", "3.7"]
    numpy: ">=1.16,<1.17"
    wheels: ["protobuf<3.21", "h5py<3", "gast<0.3"]
    sdists: [gast]
    instead: &instead1 {gpu-code: "No TensorFlow before 2.4 runs on Ampere or later. Code for TensorFlow 1 runs under TensorFlow 2 with tf.compat.v1, or under NVIDIA's own build of 1.15, nvidia-tensorflow."}
    builds:
      - {cuda: "10.0", package: tensorflow-gpu, archs: &sm35-70 ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"], cudnn: "7.6", takes_cudnn: ">=7.6,<8", conda: ["cudnn=7.6"]}
      - {from: pypi}
    source: [tensorflow-pypi, tensorflow-tested]
  "1.15.0":
    alike: ["1.15.2", "1.15.3", "1.15.4", "1.15.5", "2.0.0", "2.0.1", "2.0.2", "2.0.3", "2.0.4"]
    python: ["3.6", "3.7"]
    numpy: ">=1.16,<1.19"
    wheels: ["protobuf<3.21", "h5py<3"]
    sdists: [gast]
    instead: *instead1
    builds:
      - {cuda: "10.0", package: tensorflow-gpu, archs: *sm35-70, cudnn: "7.6", takes_cudnn: ">=7.6,<8", conda: ["cudnn=7.6"]}
      - {from: pypi}
    source: [tensorflow-pypi, tensorflow-tested]
  "2.1.0":
    alike: ["2.1.1", "2.1.2", "2.1.3", "2.1.4"]
    python: ["3.6", "3.7"]
    numpy: ">=1.16,<1.19"
    wheels: ["protobuf<3.21", "h5py<3"]
    sdists: [gast]
    instead: *instead1
    builds:
      - {cuda: "10.1", archs: *sm35-70, cudnn: "7.6", takes_cudnn: ">=7.6,<8", conda: ["cudnn=7.6"]}
      - {from: pypi}
    source: [tensorflow-pypi, tensorflow-tested]
  "2.2.0":
    alike: ["2.2.1", "2.2.2", "2.2.3", "2.3.0", "2.3.1", "2.3.2", "2.3.3", "2.3.4"]
    python: ["3.6", "3.7", "3.8"]
    numpy: ">=1.16,<1.19"
    wheels: ["protobuf<3.21"]
    instead: *instead1
    builds:
      - {cuda: "10.1", archs: *sm35-70, cudnn: "7.6", takes_cudnn: ">=7.6,<8", conda: ["cudnn=7.6"]}
      - {from: pypi}
    source: [tensorflow-pypi, tensorflow-tested]
  "2.4.0":
    alike: ["2.4.1", "2.4.2", "2.4.3", "2.4.4"]
    python: ["3.6", "3.7", "3.8"]
    numpy: ">=1.19.2,<1.20"
    wheels: ["protobuf<3.21"]
    sdists: [termcolor, wrapt]
    builds:
      - {cuda: "11.0", archs: &sm35-80 ["3.5", "5.0", "6.0", "7.0", "7.5", "8.0"], cudnn: "8.0", takes_cudnn: ">=8.0,<9", conda: ["cudnn=8.0"], wheels: ["protobuf<3.21", "nvidia-cuda-nvcc-cu11==11.8.89"]}
      - {from: pypi}
    source: [tensorflow-pypi, tensorflow-tested]
  "2.5.0":
    alike: ["2.5.1", "2.5.2"]
    python: ["3.6", "3.7", "3.8", "3.9"]
    numpy: ">=1.19.2,<1.20"
    wheels: ["protobuf<3.21"]
    sdists: [termcolor, wrapt]
    builds:
      - {cuda: "11.2", archs: *sm35-80, cudnn: "8.1", takes_cudnn: ">=8.1,<9", conda: ["cudnn=8.1"], wheels: ["protobuf<3.21", "nvidia-cuda-nvcc-cu11==11.8.89"]}
      - {cuda: ["11.3", "11.6", "11.7"], second_choice: true, archs: *sm35-80, cudnn: "8.9.7", takes_cudnn: ">=8.1,<9", conda: ["cudnn=8.9.7"], wheels: ["protobuf<3.21", "nvidia-cuda-nvcc-cu11==11.8.89"]}
      - {cuda: "11.8", second_choice: true, archs: *sm35-80, cudnn: "8.7.0", takes_cudnn: ">=8.1,<9", cuda_wheels: &libraries11 [cublas, cudart, cufft, cupti, curand, cusolver, cusparse, nvcc, nvrtc]}
      - {from: pypi}
    source: [tensorflow-pypi, tensorflow-tested]
  "2.5.3":
    python: ["3.7", "3.8", "3.9"]
    numpy: ">=1.19.2,<1.20"
    wheels: ["protobuf<3.21"]
    sdists: [termcolor, wrapt]
    builds:
      - {cuda: "11.2", archs: *sm35-80, cudnn: "8.1", takes_cudnn: ">=8.1,<9", conda: ["cudnn=8.1"], wheels: ["protobuf<3.21", "nvidia-cuda-nvcc-cu11==11.8.89"]}
      - {cuda: ["11.3", "11.6", "11.7"], second_choice: true, archs: *sm35-80, cudnn: "8.9.7", takes_cudnn: ">=8.1,<9", conda: ["cudnn=8.9.7"], wheels: ["protobuf<3.21", "nvidia-cuda-nvcc-cu11==11.8.89"]}
      - {cuda: "11.8", second_choice: true, archs: *sm35-80, cudnn: "8.7.0", takes_cudnn: ">=8.1,<9", cuda_wheels: *libraries11}
      - {from: pypi}
    source: [tensorflow-pypi, tensorflow-tested]
  "2.6.0":
    alike: ["2.6.1", "2.6.2"]
    python: ["3.6", "3.7", "3.8", "3.9"]
    numpy: ">=1.19.2,<1.20"
    wheels: ["protobuf<3.21", "keras<2.7", "tensorflow-estimator<2.7"]
    sdists: [termcolor, wrapt, clang]
    builds:
      - {cuda: "11.2", archs: *sm35-80, cudnn: "8.1", takes_cudnn: ">=8.1,<9", conda: ["cudnn=8.1"], wheels: ["protobuf<3.21", "keras<2.7", "tensorflow-estimator<2.7", "nvidia-cuda-nvcc-cu11==11.8.89"]}
      - {cuda: ["11.3", "11.6", "11.7"], second_choice: true, archs: *sm35-80, cudnn: "8.9.7", takes_cudnn: ">=8.1,<9", conda: ["cudnn=8.9.7"], wheels: ["protobuf<3.21", "keras<2.7", "tensorflow-estimator<2.7", "nvidia-cuda-nvcc-cu11==11.8.89"]}
      - {cuda: "11.8", second_choice: true, archs: *sm35-80, cudnn: "8.7.0", takes_cudnn: ">=8.1,<9", cuda_wheels: *libraries11}
      - {from: pypi}
    source: [tensorflow-pypi, tensorflow-tested]
  "2.6.3":
    alike: ["2.6.4", "2.6.5"]
    python: ["3.7", "3.8", "3.9"]
    numpy: ">=1.19.2,<1.20"
    wheels: ["protobuf<3.21", "keras<2.7", "tensorflow-estimator<2.7"]
    sdists: [termcolor, wrapt, clang]
    builds:
      - {cuda: "11.2", archs: *sm35-80, cudnn: "8.1", takes_cudnn: ">=8.1,<9", conda: ["cudnn=8.1"], wheels: ["protobuf<3.21", "keras<2.7", "tensorflow-estimator<2.7", "nvidia-cuda-nvcc-cu11==11.8.89"]}
      - {cuda: ["11.3", "11.6", "11.7"], second_choice: true, archs: *sm35-80, cudnn: "8.9.7", takes_cudnn: ">=8.1,<9", conda: ["cudnn=8.9.7"], wheels: ["protobuf<3.21", "keras<2.7", "tensorflow-estimator<2.7", "nvidia-cuda-nvcc-cu11==11.8.89"]}
      - {cuda: "11.8", second_choice: true, archs: *sm35-80, cudnn: "8.7.0", takes_cudnn: ">=8.1,<9", cuda_wheels: *libraries11}
      - {from: pypi}
    source: [tensorflow-pypi, tensorflow-tested]
  "2.7.0":
    alike: ["2.7.1", "2.7.2", "2.7.3", "2.7.4"]
    python: ["3.7", "3.8", "3.9"]
    numpy: ">=1.19,<1.24"
    wheels: ["protobuf<3.21"]
    builds:
      - {cuda: "11.2", archs: *sm35-80, cudnn: "8.1", takes_cudnn: ">=8.1,<9", conda: ["cudnn=8.1"], wheels: ["protobuf<3.21", "nvidia-cuda-nvcc-cu11==11.8.89"]}
      - {cuda: ["11.3", "11.6", "11.7"], second_choice: true, archs: *sm35-80, cudnn: "8.9.7", takes_cudnn: ">=8.1,<9", conda: ["cudnn=8.9.7"], wheels: ["protobuf<3.21", "nvidia-cuda-nvcc-cu11==11.8.89"]}
      - {cuda: "11.8", second_choice: true, archs: *sm35-80, cudnn: "8.7.0", takes_cudnn: ">=8.1,<9", cuda_wheels: *libraries11}
      - {from: pypi}
    source: [tensorflow-pypi, tensorflow-tested]
  "2.8.0":
    alike: ["2.8.1", "2.8.2", "2.8.3", "2.8.4", "2.9.0", "2.9.1", "2.9.2", "2.9.3"]
    python: ["3.7", "3.8", "3.9", "3.10"]
    numpy: ">=1.20,<2"
    wheels: ["protobuf<3.21"]
    builds:
      - {cuda: "11.2", archs: *sm35-80, cudnn: "8.1", takes_cudnn: ">=8.1,<9", conda: ["cudnn=8.1"], wheels: ["protobuf<3.21", "nvidia-cuda-nvcc-cu11==11.8.89"]}
      - {cuda: ["11.3", "11.6", "11.7"], second_choice: true, archs: *sm35-80, cudnn: "8.9.7", takes_cudnn: ">=8.1,<9", conda: ["cudnn=8.9.7"], wheels: ["protobuf<3.21", "nvidia-cuda-nvcc-cu11==11.8.89"]}
      - {cuda: "11.8", second_choice: true, archs: *sm35-80, cudnn: "8.7.0", takes_cudnn: ">=8.1,<9", cuda_wheels: *libraries11}
      - {from: pypi}
    source: [tensorflow-pypi, tensorflow-tested]
  "2.10.0":
    alike: ["2.10.1", "2.11.0"]
    python: ["3.7", "3.8", "3.9", "3.10"]
    numpy: ">=1.20,<2"
    wheels: []
    builds:
      - {cuda: "11.2", archs: *sm35-80, cudnn: "8.1", takes_cudnn: ">=8.1,<9", conda: ["cudnn=8.1"], wheels: ["nvidia-cuda-nvcc-cu11==11.8.89"]}
      - {cuda: ["11.3", "11.6", "11.7"], second_choice: true, archs: *sm35-80, cudnn: "8.9.7", takes_cudnn: ">=8.1,<9", conda: ["cudnn=8.9.7"], wheels: ["nvidia-cuda-nvcc-cu11==11.8.89"]}
      - {cuda: "11.8", second_choice: true, archs: *sm35-80, cudnn: "8.7.0", takes_cudnn: ">=8.1,<9", cuda_wheels: *libraries11}
      - {from: pypi}
    source: [tensorflow-pypi, tensorflow-tested]
  "2.11.1":
    python: ["3.8", "3.9", "3.10"]
    numpy: ">=1.20,<2"
    wheels: []
    builds:
      - {cuda: "11.2", archs: *sm35-80, cudnn: "8.1", takes_cudnn: ">=8.1,<9", conda: ["cudnn=8.1"], wheels: ["nvidia-cuda-nvcc-cu11==11.8.89"]}
      - {cuda: ["11.3", "11.6", "11.7"], second_choice: true, archs: *sm35-80, cudnn: "8.9.7", takes_cudnn: ">=8.1,<9", conda: ["cudnn=8.9.7"], wheels: ["nvidia-cuda-nvcc-cu11==11.8.89"]}
      - {cuda: "11.8", second_choice: true, archs: *sm35-80, cudnn: "8.7.0", takes_cudnn: ">=8.1,<9", cuda_wheels: *libraries11}
      - {from: pypi}
    source: [tensorflow-pypi, tensorflow-tested]
  "2.12.0":
    python: ["3.8", "3.9", "3.10", "3.11"]
    numpy: ">=1.22,<1.24"
    wheels: []
    builds:
      - {cuda: "11.8", archs: *sm35-80, cudnn: "8.7.0", takes_cudnn: ">=8.6,<9", cuda_wheels: *libraries11}
      - {from: pypi}
    source: [tensorflow-pypi, tensorflow-tested]
  "2.12.1":
    alike: ["2.13.0", "2.13.1"]
    python: ["3.8", "3.9", "3.10", "3.11"]
    numpy: ">=1.22,<=1.24.3"
    wheels: []
    builds:
      - {cuda: "11.8", archs: *sm35-80, cudnn: "8.7.0", takes_cudnn: ">=8.6,<9", cuda_wheels: *libraries11}
      - {from: pypi}
    source: [tensorflow-pypi, tensorflow-tested]
  "2.14.0":
    alike: ["2.14.1"]
    python: ["3.9", "3.10", "3.11"]
    numpy: ">=1.23.5,<2"
    wheels: ["ml-dtypes==0.2.0"]
    builds:
      - {cuda: "11.8", archs: *sm35-80, cudnn: "8.7.0", takes_cudnn: ">=8.7,<9", cuda_wheels: *libraries11}
      - {from: pypi}
    source: [tensorflow-pypi, tensorflow-tested]
  "2.15.0":
    python: ["3.9", "3.10", "3.11"]
    numpy: ">=1.23.5,<2"
    wheels: ["ml-dtypes~=0.2.0"]
    builds:
      - {cuda: "12.2", archs: &sm50-80 ["5.0", "6.0", "7.0", "7.5", "8.0"], cudnn: "8.9.4", takes_cudnn: ">=8.9.4,<9", cuda_wheels: &libraries1 [cublas, cudart, cufft, cupti, curand, cusolver, cusparse, nvjitlink, nvrtc], wheels: ["ml-dtypes~=0.2.0", "nvidia-cuda-nvcc-cu12==12.2.140", "nvidia-nccl-cu12==2.16.5"]}
      - {from: pypi}
    source: [tensorflow-pypi, tensorflow-tested]
  "2.15.1":
    python: ["3.9", "3.10", "3.11"]
    numpy: ">=1.23.5,<2"
    wheels: ["ml-dtypes~=0.3.1"]
    builds:
      - {cuda: "12.2", package: "tensorflow[and-cuda]", archs: *sm50-80, cudnn: "8.9.4", brings_cuda: true, wheels: ["ml-dtypes~=0.3.1", "nvidia-cuda-nvcc-cu12==12.2.140"]}
      - {from: pypi}
    source: [tensorflow-pypi, tensorflow-tested]
  "2.16.1":
    alike: ["2.16.2"]
    python: ["3.9", "3.10", "3.11", "3.12"]
    numpy: ">=1.23.5,<2"
    wheels: ["ml-dtypes~=0.3.1"]
    builds:
      - {cuda: "12.3", package: "tensorflow[and-cuda]", archs: ["5.0", "6.0", "7.0", "8.0", "9.0"], cudnn: "8.9.7", brings_cuda: true, wheels: ["ml-dtypes~=0.3.1", "nvidia-cuda-nvcc-cu12==12.3.107"]}
      - {from: pypi}
    source: [tensorflow-pypi, tensorflow-tested]
  "2.17.0":
    alike: ["2.17.1"]
    python: ["3.9", "3.10", "3.11", "3.12"]
    numpy: ">=1.23.5,<2"
    wheels: ["ml-dtypes<0.5.0,>=0.3.1"]
    builds:
      - {cuda: "12.3", package: "tensorflow[and-cuda]", archs: &sm60-90 ["6.0", "7.0", "8.0", "8.9", "9.0"], cudnn: "8.9.7", brings_cuda: true, wheels: ["ml-dtypes<0.5.0,>=0.3.1", "nvidia-cuda-nvcc-cu12==12.3.107"]}
      - {from: pypi}
    source: [tensorflow-pypi, tensorflow-tested]
  "2.18.0":
    python: ["3.9", "3.10", "3.11", "3.12"]
    numpy: ">=1.26,<2.1"
    wheels: ["ml-dtypes<0.5.0,>=0.4.0"]
    builds:
      - {cuda: "12.5", package: "tensorflow[and-cuda]", archs: *sm60-90, cudnn: "9.3.0", brings_cuda: true, wheels: ["ml-dtypes<0.5.0,>=0.4.0", "nvidia-cuda-nvcc-cu12==12.5.82"]}
      - {cuda: ["12.6", "12.8", "12.9"], second_choice: true, archs: *sm60-90, cudnn: "9.10.2", takes_cudnn: ">=9.3,<10", cuda_wheels: *libraries1, wheels: ["ml-dtypes<0.5.0,>=0.4.0", "nvidia-cuda-nvcc-cu12>=12.5.82", "nvidia-nccl-cu12"]}
      - {from: pypi}
    source: [tensorflow-pypi, tensorflow-tested]
  "2.18.1":
    python: ["3.9", "3.10", "3.11", "3.12"]
    numpy: ">=1.26,<2.1"
    wheels: ["ml-dtypes<1.0.0,>=0.4.0"]
    builds:
      - {cuda: "12.5", package: "tensorflow[and-cuda]", archs: *sm60-90, cudnn: "9.3.0", brings_cuda: true, wheels: ["ml-dtypes<1.0.0,>=0.4.0", "nvidia-cuda-nvcc-cu12==12.5.82"]}
      - {cuda: ["12.6", "12.8", "12.9"], second_choice: true, archs: *sm60-90, cudnn: "9.10.2", takes_cudnn: ">=9.3,<10", cuda_wheels: *libraries1, wheels: ["ml-dtypes<1.0.0,>=0.4.0", "nvidia-cuda-nvcc-cu12>=12.5.82", "nvidia-nccl-cu12"]}
      - {from: pypi}
    source: [tensorflow-pypi, tensorflow-tested]
  "2.19.0":
    alike: ["2.19.1"]
    python: ["3.9", "3.10", "3.11", "3.12"]
    numpy: ">=1.26,<2.2"
    wheels: ["ml-dtypes<1.0.0,>=0.5.1"]
    builds:
      - {cuda: "12.5", package: "tensorflow[and-cuda]", archs: *sm60-90, cudnn: "9.3.0", brings_cuda: true, wheels: ["ml-dtypes<1.0.0,>=0.5.1", "nvidia-cuda-nvcc-cu12==12.5.82"]}
      - {cuda: ["12.6", "12.8", "12.9"], second_choice: true, archs: *sm60-90, cudnn: "9.10.2", takes_cudnn: ">=9.3,<10", cuda_wheels: *libraries1, wheels: ["ml-dtypes<1.0.0,>=0.5.1", "nvidia-cuda-nvcc-cu12>=12.5.82", "nvidia-nccl-cu12"]}
      - {from: pypi}
    source: [tensorflow-pypi, tensorflow-tested]
  "2.20.0":
    python: ["3.9", "3.10", "3.11", "3.12", "3.13"]
    numpy: ">=1.26,<2.6"
    wheels: ["ml-dtypes<1.0.0,>=0.5.1"]
    builds:
      - {cuda: "12.9", package: "tensorflow[and-cuda]", archs: *sm60-90, cudnn: "9.10.2", takes_cudnn: ">=9.3,<10", cuda_wheels: *libraries1}
      - {cuda: ["12.5", "12.6", "12.8"], second_choice: true, archs: *sm60-90, cudnn: "9.10.2", takes_cudnn: ">=9.3,<10", cuda_wheels: *libraries1, wheels: ["ml-dtypes<1.0.0,>=0.5.1", "nvidia-cuda-nvcc-cu12>=12.5.82", "nvidia-nccl-cu12"]}
      - {from: pypi}
    source: [tensorflow-pypi, tensorflow-tested]
  "2.21.0":
    python: ["3.10", "3.11", "3.12", "3.13"]
    glibc: "2.27"
    numpy: ">=1.26,<2.6"
    wheels: ["ml-dtypes<1.0.0,>=0.5.1"]
    builds:
      - {cuda: "12.9", package: "tensorflow[and-cuda]", archs: *sm60-90, cudnn: "9.10.2", takes_cudnn: ">=9.3,<10", cuda_wheels: *libraries1}
      - {cuda: ["12.5", "12.6", "12.8"], second_choice: true, archs: *sm60-90, cudnn: "9.10.2", takes_cudnn: ">=9.3,<10", cuda_wheels: *libraries1, wheels: ["ml-dtypes<1.0.0,>=0.5.1", "nvidia-cuda-nvcc-cu12>=12.5.82", "nvidia-nccl-cu12"]}
      - {from: pypi}
    source: [tensorflow-pypi, tensorflow-tested]
  "2.22.0":
    alike: ["2.22.1"]
    python: ["3.10", "3.11", "3.12", "3.13", "3.14"]
    glibc: "2.27"
    numpy: ">=1.26,<2.6"
    wheels: ["ml-dtypes<1.0.0,>=0.5.1"]
    builds:
      - {cuda: "12.9", package: "tensorflow[and-cuda]", archs: *sm60-90, cudnn: "9.10.2", takes_cudnn: ">=9.10.2,<10", cuda_wheels: *libraries1}
      - {cuda: ["12.5", "12.6", "12.8"], second_choice: true, archs: *sm60-90, cudnn: "9.10.2", takes_cudnn: ">=9.10.2,<10", cuda_wheels: *libraries1, wheels: ["ml-dtypes<1.0.0,>=0.5.1", "nvidia-cuda-nvcc-cu12>=12.5.82", "nvidia-nccl-cu12"]}
      - {from: pypi}
    source: [tensorflow-pypi, tensorflow-tested]
