---
# What projects and their packages need, and do not declare. Names of packages are patterns for whole names.

# By package, the native ones from conda-forge that it loads or runs, and that a server lacks.
native:
  opencv(-contrib)?-python: [libgl, libglib]
  open3d: [libgl, libgomp, xorg-libx11]
  pyopengl|pyglet|pyrender: [libgl, libglu]
  soundfile|pysoundfile: [libsndfile]
  ffmpeg-python|ffmpy|pydub|openai-whisper|scikit-video|sk-video|torchcodec: [ffmpeg]
  sounddevice|pyaudio: [portaudio]
  mpi4py: [mpich]
  sox: [sox]

# The wheels of OpenCV from before 4.4 load these too.
native_before:
  opencv(-contrib)?-python: {version: "4.4", add: [xorg-libsm, xorg-libxext, xorg-libxrender]}

# By a library that the loader did not find, the package from conda-forge that holds it.
libraries:
  libEGL: libegl
  libGL: libgl
  libGLU: libglu
  libSM: xorg-libsm
  libICE: xorg-libice
  libX11: xorg-libx11
  libXext: xorg-libxext
  libXrender: xorg-libxrender
  libglib-2.0: libglib
  libgomp: libgomp
  libgthread-2.0: libglib
  libmpi: mpich
  libquadmath: libgcc
  libsndfile: libsndfile
  libusb-1.0: libusb
  libxcb: libxcb

# By a package that a project installs with apt, conda-forge's. Libraries are left to the two tables above.
from_apt: {ffmpeg: ffmpeg, git-lfs: git-lfs, graphviz: graphviz, libsndfile1: libsndfile, libsndfile1-dev: libsndfile, sox: sox}

# Programs that come from conda-forge if the code runs them.
programs: [ffmpeg]

# What packages have removed, and the releases that still have it.
#   code    patterns for the whole dotted names that a project uses, with its aliases undone
#   used_by  the releases of other packages that import it
#   errors  patterns for what an import then says
removed:
  - keeps: tensorflow<2
    code: ['tensorflow\.(contrib|Session|InteractiveSession|placeholder|variable_scope|get_variable|ConfigProto|app|flags|gfile|logging|layers)(\..*)?',
           'tensorflow\.(global_variables_initializer|reset_default_graph|get_default_graph|train\.(Saver|\w*Optimizer))']
  - {keeps: torch<2, code: ['torch\._six(\..*)?', 'torch\.(symeig|eig|lstsq)']}
  - {keeps: torch<1.9, used_by: [timm<0.4.5], code: ['torch\._six\.(container_abcs|int_classes)', 'torch\.autograd\.gradcheck\.zero_gradients']}
  - {keeps: torch<1.8, code: ['torch\.(rfft|irfft)']}
  - {keeps: torch<2.2, code: ['torchvision\.transforms\.functional_tensor(\..*)?']}
  - {keeps: torch<1.10, code: ['torchvision\.models\.utils(\..*)?']}
  - keeps: numpy<1.24
    code: ['numpy\.(float|int|object|str|complex)']
    errors: ["module 'numpy' has no attribute '(float|int|bool|object|str|complex|typeDict|long)'"]
  - keeps: numpy<2
    code: ['numpy\.(float_|Inf|NaN|infty|product|alltrue|string_|unicode_)']
    errors: ['compiled using NumPy 1\.x', 'was removed in the NumPy 2\.0', '_ARRAY_API not found', 'numpy\.dtype size changed', 'Numpy is not available']
  - {keeps: scipy<1.3, code: ['scipy\.misc\.(imread|imsave|imresize|toimage|imrotate)']}
  - {keeps: pillow<10, code: ['PIL\.Image\.(ANTIALIAS|LINEAR|CUBIC)']}
  - {keeps: scikit-image<0.18, code: ['skimage\.measure\.compare_\w+']}
  - {keeps: protobuf<3.21, errors: ['Descriptors can ?not be created directly']}
  - {keeps: setuptools<81, errors: ["No module named 'pkg_resources'"]}
  - {keeps: setuptools<70, errors: ["cannot import name 'packaging' from 'pkg_resources'"]}
  - {keeps: setuptools<59.6, errors: ["module 'distutils' has no attribute 'version'"]}
  - {keeps: huggingface-hub<0.26, errors: ["cannot import name 'cached_download' from 'huggingface_hub'"]}
  - {keeps: urllib3<2, errors: ['urllib3 v2(\.0)? only supports OpenSSL']}
