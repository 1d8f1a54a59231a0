---
# Parts that fixes share. Of a list of templates, the first whose every {name} is known is taken.
snippets:
  pip_install: ["uv pip install --python {python_without_pip}", "{python} -m pip install", "python -m pip install"]
  pip_uninstall: ["uv pip uninstall --python {python_without_pip}", "{python} -m pip uninstall -y", "python -m pip uninstall -y"]
  add_nvidia_repository:
    - |-
      curl -fsSLO {nvidia}/{os_repository}/{machine}/cuda-keyring_1.1-1_all.deb
      sudo dpkg -i cuda-keyring_1.1-1_all.deb
      sudo apt-get update
  nvidia: ["https://developer.download.nvidia.com/compute/cuda/repos"]
  edit_sources: ["sudo find /etc/apt -name '*.list' -exec sed -E -i.bak"]
  mend_wheels: ["{pip_install} --force-reinstall --no-deps {reinstall_wheels}"]
  reinstall:
    - "{pip_install} --upgrade {gpu_requirement}"

# The requirement with which pip brings a framework its CUDA libraries.
gpu_requirements:
  tensorflow: tensorflow[and-cuda]
  jax: jax[cuda12]
  cupy: cupy-cuda12x[ctk]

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
