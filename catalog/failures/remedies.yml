---
# Parts that fixes share. Of a list of templates, the first that can be filled in is taken.
snippets:
  nvidia: ["https://developer.download.nvidia.com/compute/cuda/repos"]
  add_nvidia_repository:
    - |-
      curl -fsSLO {nvidia}/{os_repository}/{machine}/cuda-keyring_1.1-1_all.deb
      sudo dpkg -i cuda-keyring_1.1-1_all.deb
      sudo apt-get update
  edit_sources: ["sudo find /etc/apt -name '*.list' -exec sed -E -i.bak"]

  # What a log leaves unsaid, the shell finds out as the fix is typed.
  installed_torch: ["$(python -m pip list --format=freeze | grep '^torch==')"]
  torchs_cuda: ["$(python -c 'import torch; print(torch.version.cuda)')"]
  torchs_variant: ["$(python -c 'import torch; cuda = torch.version.cuda; print(\"cu\" + cuda.replace(\".\", \"\") if cuda else \"cpu\")')"]
  tensorflows_series: ["$(python -m pip list --format=freeze | sed -n 's/^tensorflow==\\([0-9]*\\.[0-9]*\\).*/\\1/p')"]
  jaxs_version: ["$(python -m pip list --format=freeze | sed -n 's/^jax==//p')"]
  torchs_nccl: ["$(python -c 'from importlib.metadata import requires; print(next(own for own in requires(\"torch\") if \"nccl\" in own))')"]
  xla_cuda: ["when older_cuda: 11", "12"]
  site_packages: ["\"$(python -c 'import sysconfig; print(sysconfig.get_path(\"purelib\"))')\""]
  driver_folders: ["{driver_folder}", "/usr/local/nvidia/lib64:/usr/lib/wsl/lib:/usr/lib64-nvidia"]

  pip_install: ["{installer}", python -m pip install]
  mend_wheels: ["reinstall {reinstall_wheels}"]
  projects_stack:
    - |-
      unless on_a_host: # In your project's folder. It takes every package as of the project's time.
      dlstack run --from .
  a_stack:
    - dlstack run {framework}=={version}
    - dlstack run {framework}

  # For a package with compiled parts, beside the framework that is installed.
  match_the_framework:
    - rematch {package}
    - "when vllm_at_fault: {vllms_own_torch}"
    - "when on_torchs_index: {from_torchs_index}"
    - "when bitsandbytes_at_fault: upgrade bitsandbytes"
    - "when mmcv_at_fault: {build_mmcv}"
    - "when on_a_host: install {on_pypi}"
    - "when of_pyg: unless on_a_host: {from_pygs_pages}"
    - rebuild {companion}
  from_torchs_index:
    - |-
      unless on_a_host: python -m pip uninstall -y {on_torchs_index}
      python -m pip install {on_torchs_index} {installed_torch} --extra-index-url {torch_index}/{torchs_variant}
  torchs_own_triton:
    - "when on_a_host: restore torch"
    - python -m pip install "$(python -c 'from importlib.metadata import requires; print(next(own for own in requires("torch") if "triton" in own))')"
  vllms_own_torch:
    - |-
      unless on_a_host: uninstall torch torchvision torchaudio
      restore vllm
    - restore vllm
  pyg_package: ["{of_pyg}", torch-scatter torch-sparse]
  from_pygs_pages:
    - >-
      python -m pip install --force-reinstall --no-deps --no-build-isolation --no-cache-dir {pyg_package}
      --find-links "https://data.pyg.org/whl/torch-$(python -c 'import torch; print(torch.__version__)').html"
  build_mmcv:
    - |-
      unless on_a_host: wanted=$(python -c 'import mmcv; own = mmcv.__version__; print(("mmcv-full==" if own < "2" else "mmcv==") + own)')
      python -m pip uninstall -y mmcv mmcv-lite mmcv-full
      env FORCE_CUDA=1 python -m pip install --no-build-isolation --no-cache-dir --no-binary mmcv,mmcv-full "$wanted"
  build_own_extension:
    - |-
      # In the source folder of that extension, with the environment active. Delete its folder build/ first.
      env FORCE_CUDA=1 {pip_install} --no-build-isolation --no-cache-dir --force-reinstall --no-deps .
  build_without_isolation:
    - install --no-build-isolation {on_pypi}
    - |-
      export PIP_NO_BUILD_ISOLATION=false UV_NO_BUILD_ISOLATION=1
      # Then repeat the command that failed. pip takes false there to mean that it is not to isolate.

  # nvcc, of the CUDA release that the framework was built with.
  a_toolkit:
    - export CUDA_HOME={toolkit}
    - unset {stale_variable}
    - |-
      conda --channel=nvidia/label/cuda-{build_cuda_release} cuda-toolkit
      export CUDA_HOME="$CONDA_PREFIX"
    - |-
      unless on_a_host: when in_conda: when torch_in_use: conda install --yes --channel nvidia "cuda-toolkit={torchs_cuda}"
      export CUDA_HOME="$CONDA_PREFIX"
    - |-
      unless on_a_host: dlstack run --system cuda=={build_cuda}
      export CUDA_HOME=/usr/local/cuda-{build_cuda} PATH=/usr/local/cuda-{build_cuda}/bin:"$PATH"
    - dlstack run {framework}=={version} cuda=={build_cuda} nvcc
    - dlstack run {framework} cuda=={build_cuda} nvcc
    - |-
      unless on_a_host: when torch_in_use: cuda={torchs_cuda}
      dlstack run --system "cuda==$cuda" --no-stack
      export CUDA_HOME="/usr/local/cuda-$cuda" PATH="/usr/local/cuda-$cuda/bin:$PATH"
    - dlstack run {framework}=={version} nvcc
    - dlstack run {framework} nvcc
    - |-
      dlstack run --system cuda
      export CUDA_HOME=/usr/local/cuda PATH=/usr/local/cuda/bin:"$PATH"

  # The extra with which pip brings a framework its CUDA libraries. Without a version, pip keeps the installed release.
  frameworks_own_cuda:
    - "when tensorflow_in_use: unless version: unless older_cuda: install tensorflow[and-cuda]"
    - "when jax_in_use: unless version: unless older_cuda: install jax[cuda12]"
    - "when cupy_in_use: unless on_a_host: unless older_cuda: install cupy-cuda12x[ctk]"
    - install {with_its_cuda}
  load_the_wheels_libraries:
    - export LD_LIBRARY_PATH=$(ls -d {site_packages}/nvidia/*/lib | paste -sd:)${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
  # In a folder of their own, as the framework may pin another release of the same wheel.
  libraries_beside:
    - |-
      {pip_install} --upgrade --target ~/cuda-libraries {library_wheels}
      export LD_LIBRARY_PATH=$(ls -d ~/cuda-libraries/nvidia/*/lib | paste -sd:)${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}

  container_toolkit_packages: ["nvidia-container-toolkit nvidia-container-toolkit-base libnvidia-container-tools libnvidia-container1"]
  container_toolkit_rpms:
    - |-
      curl -fsSL https://nvidia.github.io/libnvidia-container/stable/rpm/nvidia-container-toolkit.repo | sudo tee /etc/yum.repos.d/nvidia-container-toolkit.repo
      sudo dnf install -y nvidia-container-toolkit
  write_cdi_specification: ["sudo nvidia-ctk cdi generate --output=/var/run/cdi/nvidia.yaml"]
  # Left to the user, as the doctor may be inside a container, and the command is for the machine outside.
  run_by_hand: [dlstack run]
  # The layer also configures the engines, and renews the CDI specification.
  container_toolkit_layer: ["unless uses_rpm: {run_by_hand} --no-stack --system container-toolkit"]
  install_container_toolkit:
    - "{container_toolkit_layer}"
    - |-
      when in_podman: {container_toolkit_rpms}
      {write_cdi_specification}
    - |-
      {container_toolkit_rpms}
      sudo nvidia-ctk runtime configure --runtime=docker
      sudo systemctl restart docker
  upgrade_container_toolkit:
    - "{container_toolkit_layer} --upgrade"
    - |-
      sudo dnf upgrade -y {container_toolkit_packages}
      sudo systemctl restart docker

# By a library's name, NVIDIA's wheels that hold it.
library_wheels:
  'libcudart\.so\.11\.0': nvidia-cuda-runtime-cu11
  'libcudart\.so\.12': nvidia-cuda-runtime-cu12
  'libcudart\.so\.13': nvidia-cuda-runtime==13.*
  'libcublas(Lt)?\.so\.(1[12])': 'nvidia-cublas-cu\2'
  'libcublas(Lt)?\.so\.13': nvidia-cublas==13.*
  'libcudnn\w*\.so\.([89])[.\d]*': 'nvidia-cudnn-cu12==\1.*'
  'libnvrtc\.so\.11\.2': nvidia-cuda-nvrtc-cu11
  'libnvrtc\.so\.12': nvidia-cuda-nvrtc-cu12
  'libnvrtc\.so\.13': nvidia-cuda-nvrtc==13.*
  'libnvrtc-builtins\.so\.(1[12])\.(\d)': 'nvidia-cuda-nvrtc-cu\1==\1.\2.*'
  'libnvJitLink\.so\.12': nvidia-nvjitlink-cu12
  'libnvJitLink\.so\.13': nvidia-nvjitlink==13.*
  'libcusparse\.so\.(1[12])': 'nvidia-cusparse-cu\1'
  'libcusparseLt\.so\.0': nvidia-cusparselt-cu12
  'libcufft\.so\.10': nvidia-cufft-cu11
  'libcufft\.so\.11': nvidia-cufft-cu12
  'libcurand\.so\.10': nvidia-curand-cu12
  'libcusolver\.so\.11': nvidia-cusolver-cu12
  'libnpp\w+\.so\.(1[12])': 'nvidia-npp-cu\1'
  'libnccl\.so\.2': nvidia-nccl-cu12

# The packages on top of a framework that the doctor imports too, each with a member that makes it load that framework.
# Likewise the parts of a framework that its own import leaves out.
dependents: {
  tensorrt: "", transformers: PreTrainedModel, diffusers: UNet2DConditionModel, accelerate: "", peft: "", timm: "", pytorch_lightning: "",
  sentence_transformers: "", torch_geometric: "", keras: "", tf_keras: "", tensorflow_probability: distributions, tensorflow_hub: "",
  tensorflow_addons: "", flax: linen, optax: "", haiku: "", jax.scipy: linalg}

# The key that signs each of NVIDIA's CUDA repositories: its file, and its long id.
repository_keys:
  'debian13': {file: 8793F200.pub, id: 97A5D4CB8793F200}
  'ubuntu2604': {file: 60DF8A40.pub, id: 05FBB6DA60DF8A40}
  'ubuntu(16|18|20|22|24)04|debian1[012]|wsl-ubuntu': {file: 3bf863cc.pub, id: A4B469963BF863CC, binding: sha1}
# The key that signed all of those repositories until April 2022.
retired_key: F60F4B3D7FA2AF80

# Suites that have left the distributions' ordinary servers.
retired_suites:
  - '(wheezy|jessie|stretch|buster)([-/].*)?'
  - 'bullseye-backports'
  - '(yakkety|zesty|artful|cosmic|disco|eoan|groovy|hirsute|impish|kinetic|lunar|mantic|oracular)(-.*)?'
