---
# Lists that a message can name in braces, and the places where a log gives versions away. docs/development/doctor-rules.md has the notation.
words:
  cuda-library: [libcudart, libcublas, libcurand, libcusolver, libcusparse, libcufft, libcufile, libcudnn, libcupti, libcutensor, libcudss,
                 libnvrtc, libnccl, libnvToolsExt, libnvJitLink, libnvjpeg, libnvshmem, libnpp, libnvvm, libnvinfer, libnvonnxparser, libnvparsers]
  cuda-dll: [cudart64, cublas64, cublasLt64, curand64, cusolver64, cusparse64, cufft64, cudnn64, cudnn_ops, cudnn_cnn, nvrtc64]
  cuda-header: [cuda.h, cuda_runtime.h, cuda_runtime_api.h, cuda_fp16.h, cuda_bf16.h, cuda_profiler_api.h, cublas_v2.h, cublas.h, cublasLt.h, cusparse.h,
                cusolverDn.h, curand.h, curand_kernel.h, cufft.h, nvrtc.h, crt/host_config.h, crt/host_defines.h, thrust/complex.h, nv/target,
                cub/cub.cuh, cuComplex.h, nvToolsExt.h, driver_types.h, cuda_fp8.h, cooperative_groups.h, cuda/std/type_traits, cusolver_common.h,
                thrust/device_vector.h, cuda_device_runtime_api.h, builtin_types.h, vector_types.h, device_launch_parameters.h]
  # What programs put before the number of a CUDA error.
  cuda-code: [CUDA error, "CUDA error:", CUDA error (, CUDA error =, CUDA error code, "CUDA error code:", CUDA error code=, CUDA error no.,
              cuda runtime error (, CUDA failure, CUDA failed with error code, CUDA driver error, "CUDA driver error:", "cudaError:", cudaError_t, cudaErrorCode =,
              cudaGetDeviceCount returned, cudaGetDeviceCount() returned, cudaGetDeviceCount() failed with, cuInit returned, "cuInit:",
              "cuInit err:", "cuInit failed:", cuInit failed with error, "cuInit failed with error:", "cuInit: UNKNOWN ERROR (",
              "cuInit(0) failed: Unknown CUDA error", "cuda driver library init failure:", "cudart init failure:", "Error at driver init: [",
              CUDA initialization failure with error, "CUDA initialization failure with error:", "cudaGetDeviceCount failed: status ="]
  host-library: [libmkl, libiomp5, libgomp, libquadmath, libgfortran, libopenblas, libshm, libpython, libmpi, libibverbs, libnuma, libATen]
  package: [torch, pytorch, mxnet, cupy, chainer, tensorflow, tf-nightly, jaxlib, tensorrt, triton, paddlepaddle, onnxruntime, xformers, nvidia-]
  numpy-alias: [bool, int, float, object, str, complex, long, unicode, typeDict, asscalar, sctypes, float_, complex_, unicode_, string_,
                Inf, NaN, PINF, NINF, product, alltrue, bool8, int0, round_, cast, cumproduct, sometrue, asfarray,
                Infinity, infty, NAN, VisibleDeprecationWarning, ComplexWarning, AxisError, trapz, in1d, alen, _no_nep50_warning, dtypes, exceptions]

# Regular expressions with one group. The first that matches wins: in the evidence, else around it, else at the log's start.
clues:
  framework:
    - '(?i)\b(chainer)\b'
    - '(?i)(mxnet)'
    - '(?i)(tensorflow|jax(?=lib|_plugins|\._src|/_src))'
    - '(?i)(torch)'
    - '(?i)(cupy)'
  torch:
    - '(?i)\b(?:py)?torch(?: version:? | ?==? ?|[- ])(\d\.\d+\.\d+)'
  mxnet:
    - '(?i)\bmxnet(?:[-_]cu\w+)?(?:==|[- ])(1\.\d\.\d)'
  build_cuda:
    - '(?i)used to compile\s+PyTorch \((\d+\.\d)'
    - '(?i)(?:binaries were compiled with Cuda|torch was compiled with|CUDA used to build PyTorch:|PyTorch has CUDA Version ?=?) ?(\d+\.\d)'
    - '(?i)(?:mxnet[-_]cu|cupy[-_]cuda|\d\+cu|whl/cu)(\d{2,3})(?![\dx])'
  certificate_fault:
    - '(?i)(certificate|CondaSSLError|UnknownIssuer|gnutls_handshake)'
  timeout_fault:
    - '(?i)((?:read|operation) timed out|ReadTimeout|network timeout|Timeout was reached)'
  nvcc:
    - '(?i)(?:detected CUDA version \(|compilation tools, release |Installed CUDA version |compiler identification is NVIDIA |/usr/local/cuda-)(\d+\.\d)'
  library:
    - '(?i)\b(lib(?:cu(?!da\.)|nv(?!idia)|nccl|npp)[\w-]*\.so(?:\.\d+)*)'
  driver_cuda:
    - 'too old \(found\s+version\s+(\d{4,5})\)'
    - 'Driver Version: [\d.]+ +CUDA Version: (\d+\.\d)'
  driver:
    - '(?i)match\s+with\s+driver\s+version\s+(\d{3}\.\d+(?:\.\d+)?)'
    - '(?i)(?:Driver Version:|NVIDIA driver version:?) (\d{3}\.\d+(?:\.\d+)?)'
  last_branch:
    - 'NVIDIA\s+(\d{3})\.xx\s+[Ll]egacy'
  capability:
    - '(?i)with\s+CUDA\s+capability\s+sm_(\d{2,3})'
    - '(?i)(?:is\s+of\s+(?:cuda|compute)|(?<!minimum )\bwith\s+(?:cuda\s+)?compute)\s+capability\s+(?:\(CC\)\s+)?(\d+\.\d)'
    - '(?i)(?:Unsupported gpu architecture|Value|Unknown CUDA arch) \W(?:compute_|sm_)?(\d+\.?\d)'
    - '(?i)compute capability: (\d+\.\d)'
  pci_id:
    - '(?i)PCI\s+ID:\s+10de:([0-9a-f]{4})'
  gpu_name:
    - '(?i)\b((?:RTX|GTX|GT) ?A?\d{3,4}(?: Ti| SUPER)?)\b'
    - '\b(?:Tesla|NVIDIA) ([ABHKLMPTV]\d{1,3}[GS]?)\b'
  python_series:
    - '(?i)(?:Python version: |You require CPython |using CPython )(3\.\d+)'
  kernel:
    - '(?i)(?:linux-headers-|/lib/modules/|for kernel |on kernel: )(\d+\.\d+\.\d+[\w.+-]*\w)'
  os:
    - '(?i)\b(Ubuntu ?\d\d\.04|Debian(?: GNU/Linux)? \d\d?)\b'
    - '/repos/(ubuntu\d{4}|debian\d+)/'
  nvidia_repository:
    - '/compute/cuda/repos/((?:ubuntu|debian|wsl-ubuntu)\d*)/'
  key_id:
    - '(?:NO_PUBKEY|EXPKEYSIG|Missing key)\s+([0-9A-F]{16,40})\b'
  source_uri:
    - 'regarding\s+source\s+\w+://([\w./-]*\w)'
  retired_suite:
    - '\b((?:wheezy|jessie|stretch|buster|bullseye)-(?:backports|updates))\b'
  retired_debian:
    - '\b(wheezy|jessie|stretch|buster|bullseye)\b'
  retired_ubuntu:
    - '\b(yakkety|zesty|artful|cosmic|disco|eoan|groovy|hirsute|impish|kinetic|lunar|mantic|oracular|plucky)\b'
  tensorrt_build:
    - '(?:nvinfer|tensorrt|nvonnx|nvparsers)[\w-]*\s+\(=\s*(\d[\d.]*-\d+\+cuda\d+\.\d)\)'
  cupy_packages:
    - 'in\s+your\s+environment:\s+(cupy[\w-]*(?:,\s+cupy[\w-]*)+)'

# The CUDA releases that a library's name belongs to. From 10.1 on, most names outlive a release.
sonames:
  'lib(cudart|cublas|curand|cusolver|cusparse|cufft|nvrtc|cupti|npp)[\w-]*\.so\.([89]\.\d|10\.[012])(\.\d+)?': '\2'
  'libnvrtc-builtins\.so\.(\d+\.\d)(\.\d+)?': '\1'
  'libcupti\.so\.(11\.\d)': '\1'
  'libcudart\.so\.11\.0(\.\d+)?': "11"
  'libnvrtc\.so\.(11\.[01])': '\1'
  'libnvrtc\.so\.11\.2': "11.2 to 11.8"
  'lib(cublas|cublasLt|cusparse|nvjpeg|npp\w+)\.so\.10': "10.1 to 10.2"
  'lib(cublas|cublasLt|cusparse|nvjpeg|npp\w+)\.so\.11': "11"
  'lib(cudart|cublas|cublasLt|nvrtc|cupti|nvJitLink|nvjpeg|npp\w+)\.so\.(1[23])': '\2'
  'libcusolver\.so\.10': "10.1 to 11.0"
  'libcusolver\.so\.11': "11.1 to 12.9"
  'libcusparse\.so\.12': "12.0 to 13.5"
  'libcufft\.so\.10': "10.1 to 11.8"
  'libcufft\.so\.11': "12"
  'lib(cufft|cusolver)\.so\.12': "13"
  'libcurand\.so\.10': "10.1 to 13.5"
