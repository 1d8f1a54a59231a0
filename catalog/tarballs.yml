---
# NVIDIA's own archives of cuDNN, for a system whose distribution has no repository. A file's name says which CUDA it is for.
sources:
  cudnn-spack: "spack/spack-packages repos/spack_repo/builtin/packages/cudnn/package.py"

tarballs:
  cudnn-7.1.3-cuda9.1: {version: "7.1.3", url: "https://developer.download.nvidia.com/compute/redist/cudnn/v7.1.3/cudnn-9.1-linux-x64-v7.1.tgz",
    sha256: "dd616d3794167ceb923d706bf73e8d6acdda770751492b921ee6827cdf190228", source: [cudnn-spack]}
  cudnn-7.6.5-cuda9.0: {version: "7.6.5", url: "https://developer.download.nvidia.com/compute/redist/cudnn/v7.6.5/cudnn-9.0-linux-x64-v7.6.5.32.tgz",
    sha256: "bd0a4c0090d5b02feec3f195738968690cc2470b9bc6026e6fe8ff245cd261c8", source: [cudnn-spack]}
  cudnn-7.6.5-cuda9.2: {version: "7.6.5", url: "https://developer.download.nvidia.com/compute/redist/cudnn/v7.6.5/cudnn-9.2-linux-x64-v7.6.5.32.tgz",
    sha256: "a2a2c7a8ba7b16d323b651766ee37dcfdbc2b50d920f73f8fde85005424960e4", source: [cudnn-spack]}
  cudnn-7.6.5-cuda10.0: {version: "7.6.5", url: "https://developer.download.nvidia.com/compute/redist/cudnn/v7.6.5/cudnn-10.0-linux-x64-v7.6.5.32.tgz",
    sha256: "28355e395f0b2b93ac2c83b61360b35ba6cd0377e44e78be197b6b61b4b492ba", source: [cudnn-spack]}
  cudnn-7.6.5-cuda10.1: {version: "7.6.5", url: "https://developer.download.nvidia.com/compute/redist/cudnn/v7.6.5/cudnn-10.1-linux-x64-v7.6.5.32.tgz",
    sha256: "7eaec8039a2c30ab0bc758d303588767693def6bf49b22485a2c00bf2e136cb3", source: [cudnn-spack]}
  cudnn-7.6.5-cuda10.2: {version: "7.6.5", url: "https://developer.download.nvidia.com/compute/redist/cudnn/v7.6.5/cudnn-10.2-linux-x64-v7.6.5.32.tgz",
    sha256: "600267f2caaed2fd58eb214ba669d8ea35f396a7d19b94822e6b36f9f7088c20", source: [cudnn-spack]}
  cudnn-8.0.5-cuda10.1: {version: "8.0.5", url: "https://developer.download.nvidia.com/compute/redist/cudnn/v8.0.5/cudnn-10.1-linux-x64-v8.0.5.39.tgz",
    sha256: "90908495298896b33aa95063a3471f93c36627d7ac01c17dc36d75c65eea4a00", source: [cudnn-spack]}
  cudnn-8.0.5-cuda10.2: {version: "8.0.5", url: "https://developer.download.nvidia.com/compute/redist/cudnn/v8.0.5/cudnn-10.2-linux-x64-v8.0.5.39.tgz",
    sha256: "21f84c05c67bf1ec859e77c38ccd5bf154964fa1c308f449959be4c356e382f3", source: [cudnn-spack]}
  cudnn-8.0.5-cuda11.0: {version: "8.0.5", url: "https://developer.download.nvidia.com/compute/redist/cudnn/v8.0.5/cudnn-11.0-linux-x64-v8.0.5.39.tgz",
    sha256: "4e16ee7895deb4a8b1c194b812ba49586ef7d26902051401d3717511898a9b73", source: [cudnn-spack]}
  cudnn-8.0.5-cuda11.1: {version: "8.0.5", url: "https://developer.download.nvidia.com/compute/redist/cudnn/v8.0.5/cudnn-11.1-linux-x64-v8.0.5.39.tgz",
    sha256: "1d046bfa79399dabcc6f6cb1507918754439442ea0ca9e0fbecdd446f9b00cce", source: [cudnn-spack]}
  cudnn-8.1.0-cuda10.2: {version: "8.1.0", url: "https://developer.download.nvidia.com/compute/redist/cudnn/v8.1.0/cudnn-10.2-linux-x64-v8.1.0.77.tgz",
    sha256: "c5bc617d89198b0fbe485156446be15a08aee37f7aff41c797b120912f2b14b4", source: [cudnn-spack]}
  cudnn-8.1.0-cuda11.2: {version: "8.1.0", url: "https://developer.download.nvidia.com/compute/redist/cudnn/v8.1.0/cudnn-11.2-linux-x64-v8.1.0.77.tgz",
    sha256: "dbe82faf071d91ba9bcf00480146ad33f462482dfee56caf4479c1b8dabe3ecb", source: [cudnn-spack]}
  cudnn-8.2.0-cuda10.2: {version: "8.2.0", url: "https://developer.download.nvidia.com/compute/redist/cudnn/v8.2.0/cudnn-10.2-linux-x64-v8.2.0.53.tgz",
    sha256: "6ecbc98b3795e940ce0831ffb7cd2c0781830fdd6b1911f950bcaf6d569f807c", source: [cudnn-spack]}
  cudnn-8.2.0-cuda11.3: {version: "8.2.0", url: "https://developer.download.nvidia.com/compute/redist/cudnn/v8.2.0/cudnn-11.3-linux-x64-v8.2.0.53.tgz",
    sha256: "7a195dc93a7cda2bdd4d9b73958d259c784be422cd941a9a625aab75309f19dc", source: [cudnn-spack]}
  cudnn-8.3.2-cuda11.5: {version: "8.3.2", url: "https://developer.download.nvidia.com/compute/redist/cudnn/v8.3.2/local_installers/11.5/cudnn-linux-x86_64-8.3.2.44_cuda11.5-archive.tar.xz",
    sha256: "5500953c08c5e5d1dddcfda234f9efbddcdbe43a53b26dc0a82c723fa170c457", source: [cudnn-spack]}
  cudnn-8.4.0-cuda10.2: {version: "8.4.0", url: "https://developer.download.nvidia.com/compute/redist/cudnn/v8.4.0/local_installers/10.2/cudnn-linux-x86_64-8.4.0.27_cuda10.2-archive.tar.xz",
    sha256: "14c5e3ca4258271996d1fd959c42d17c582ce4d9aff451f84524469e784fd154", source: [cudnn-spack]}
  cudnn-8.4.0-cuda11.6: {version: "8.4.0", url: "https://developer.download.nvidia.com/compute/redist/cudnn/v8.4.0/local_installers/11.6/cudnn-linux-x86_64-8.4.0.27_cuda11.6-archive.tar.xz",
    sha256: "d19bdafd9800c79d29e6f6fffa9f9e2c10d1132d6c2ff10b1593e057e74dd050", source: [cudnn-spack]}
  cudnn-8.9.7-cuda11: {version: "8.9.7", url: "https://developer.download.nvidia.com/compute/cudnn/redist/cudnn/linux-x86_64/cudnn-linux-x86_64-8.9.7.29_cuda11-archive.tar.xz",
    sha256: "a3e2509028cecda0117ce5a0f42106346e82e86d390f4bb9475afc976c77402e", source: [cudnn-spack]}
  cudnn-8.9.7-cuda12: {version: "8.9.7", url: "https://developer.download.nvidia.com/compute/cudnn/redist/cudnn/linux-x86_64/cudnn-linux-x86_64-8.9.7.29_cuda12-archive.tar.xz",
    sha256: "475333625c7e42a7af3ca0b2f7506a106e30c93b1aa0081cd9c13efb6e21e3bb", source: [cudnn-spack]}
  cudnn-9.7.1-cuda11: {version: "9.7.1", url: "https://developer.download.nvidia.com/compute/cudnn/redist/cudnn/linux-x86_64/cudnn-linux-x86_64-9.7.1.26_cuda11-archive.tar.xz",
    sha256: "73aadf2d1b721a34bd7b90908d02906257f2addbd246cf8db58e21d68d855ea2", source: [cudnn-spack]}
  cudnn-9.7.1-cuda12: {version: "9.7.1", url: "https://developer.download.nvidia.com/compute/cudnn/redist/cudnn/linux-x86_64/cudnn-linux-x86_64-9.7.1.26_cuda12-archive.tar.xz",
    sha256: "109a5e5c6bcdf4396e6f63f3f862ed2dcf16ee93ee034dc704a1b11bdf00c0b1", source: [cudnn-spack]}
  cudnn-9.8.0-cuda11: {version: "9.8.0", url: "https://developer.download.nvidia.com/compute/cudnn/redist/cudnn/linux-x86_64/cudnn-linux-x86_64-9.8.0.87_cuda11-archive.tar.xz",
    sha256: "cf4dfaef8311d987d640a322f668cd5240ac3e5302abe9617dd991b5b2532758", source: [cudnn-spack]}
  cudnn-9.8.0-cuda12: {version: "9.8.0", url: "https://developer.download.nvidia.com/compute/cudnn/redist/cudnn/linux-x86_64/cudnn-linux-x86_64-9.8.0.87_cuda12-archive.tar.xz",
    sha256: "321b9b33bb1287404d93d5672d352f16feabc4b220ac6ae0b86e4b27f257dcf4", source: [cudnn-spack]}
  cudnn-9.9.0-cuda11: {version: "9.9.0", url: "https://developer.download.nvidia.com/compute/cudnn/redist/cudnn/linux-x86_64/cudnn-linux-x86_64-9.9.0.52_cuda11-archive.tar.xz",
    sha256: "5696665117d87f112024ec47d7d3a90f5f338d13226dd6ea50e5b24d6163872f", source: [cudnn-spack]}
  cudnn-9.9.0-cuda12: {version: "9.9.0", url: "https://developer.download.nvidia.com/compute/cudnn/redist/cudnn/linux-x86_64/cudnn-linux-x86_64-9.9.0.52_cuda12-archive.tar.xz",
    sha256: "73f99e9c5d39cb7799dfe0f7b42d09a0bf6e3f5a90dbd16d570438daa1daea18", source: [cudnn-spack]}
  cudnn-9.10.1-cuda11: {version: "9.10.1", url: "https://developer.download.nvidia.com/compute/cudnn/redist/cudnn/linux-x86_64/cudnn-linux-x86_64-9.10.1.4_cuda11-archive.tar.xz",
    sha256: "f92286c1e84792759c39dc4d79db21ede2f96bf939f6a2f355e7e607e2184a37", source: [cudnn-spack]}
  cudnn-9.10.1-cuda12: {version: "9.10.1", url: "https://developer.download.nvidia.com/compute/cudnn/redist/cudnn/linux-x86_64/cudnn-linux-x86_64-9.10.1.4_cuda12-archive.tar.xz",
    sha256: "be759754e5bd1fcd9b490e224796c87f093c1e92b2b6357854d5371b6aeeb8be", source: [cudnn-spack]}
  cudnn-9.10.2-cuda11: {version: "9.10.2", url: "https://developer.download.nvidia.com/compute/cudnn/redist/cudnn/linux-x86_64/cudnn-linux-x86_64-9.10.2.21_cuda11-archive.tar.xz",
    sha256: "ab05bc70a120425b8b811544a6bc6458ca1f3cc54a8ccc51a1113749ecab1442", source: [cudnn-spack]}
  cudnn-9.10.2-cuda12: {version: "9.10.2", url: "https://developer.download.nvidia.com/compute/cudnn/redist/cudnn/linux-x86_64/cudnn-linux-x86_64-9.10.2.21_cuda12-archive.tar.xz",
    sha256: "d0defcbc4c6dad711ff4cb66d254036a300c9071b07c7b64199aacab534313c1", source: [cudnn-spack]}
  cudnn-9.12.0-cuda12: {version: "9.12.0", url: "https://developer.download.nvidia.com/compute/cudnn/redist/cudnn/linux-x86_64/cudnn-linux-x86_64-9.12.0.46_cuda12-archive.tar.xz",
    sha256: "21fad1b3a8a3db018868184b2082bd492633ae5101752432d655782bd108b19e", source: [cudnn-spack]}
  cudnn-9.12.0-cuda13: {version: "9.12.0", url: "https://developer.download.nvidia.com/compute/cudnn/redist/cudnn/linux-x86_64/cudnn-linux-x86_64-9.12.0.46_cuda13-archive.tar.xz",
    sha256: "ce92b4058d95c85959b822baa56389126a31678f5068b486523d1aa7f6490fcb", source: [cudnn-spack]}
  cudnn-9.17.0-cuda12: {version: "9.17.0", url: "https://developer.download.nvidia.com/compute/cudnn/redist/cudnn/linux-x86_64/cudnn-linux-x86_64-9.17.0.29_cuda12-archive.tar.xz",
    sha256: "595de8d82e979beee74b079ca1249c6292f643f6543ee7f2df8499d51da159f0", source: [cudnn-spack]}
  cudnn-9.17.0-cuda13: {version: "9.17.0", url: "https://developer.download.nvidia.com/compute/cudnn/redist/cudnn/linux-x86_64/cudnn-linux-x86_64-9.17.0.29_cuda13-archive.tar.xz",
    sha256: "455f15075493c82a1a8850aae6120f3fa6f7e457cbef56c1cb2e0a618b5b509e", source: [cudnn-spack]}
  cudnn-9.20.0-cuda12: {version: "9.20.0", url: "https://developer.download.nvidia.com/compute/cudnn/redist/cudnn/linux-x86_64/cudnn-linux-x86_64-9.20.0.48_cuda12-archive.tar.xz",
    sha256: "c10623d2ee9fd4cd0a5d809237958b80884405c2f8a122712dd7b98c1d780a92", source: [cudnn-spack]}
  cudnn-9.20.0-cuda13: {version: "9.20.0", url: "https://developer.download.nvidia.com/compute/cudnn/redist/cudnn/linux-x86_64/cudnn-linux-x86_64-9.20.0.48_cuda13-archive.tar.xz",
    sha256: "73f091ee57668dc18e8b1b61811c0ddff2ec0b762efe613e9f27f9ebfd6c20c0", source: [cudnn-spack]}
