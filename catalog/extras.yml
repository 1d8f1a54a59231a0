---
# What an ordinary package needs, and does not declare, in order to import beside an old framework.
# An entry applies when the user asks for `package`, or the stack is built around it, and the stack holds `beside`.
# Its `wheels` yield to the user's own pins.
sources:
  extras-run: "Installed and imported beside the real MXNet builds; tests/slow/test_colab.py repeats it"
  extras-keras: "keras-team/keras, the release notes of 2.3.0 and 2.4.0"
  extras-keras-wheels: "The wheels of Keras 3.15.1 and 3.16.0; tests/slow/test_frameworks.py trains with NumPy 1"

extras:
  # Later releases import mxnet.np, or count GPUs as they are imported.
  d2l-before-mxnet-np: {package: d2l, beside: "mxnet<1.6", wheels: ["d2l==0.9.2"], source: [extras-run]}
  # Keras was a package apart until 2.4, which only leads to tf.keras. From 2.6, TensorFlow requires its own.
  keras-before-2.2: {package: keras, beside: "tensorflow<2.2", wheels: ["keras<2.4"], source: [extras-keras]}
  keras-before-2.6: {package: keras, beside: "tensorflow>=2.2,<2.6", wheels: ["keras<2.5"], source: [extras-keras]}
  # Keras 3.16 passes copy=None to NumPy, and does not require NumPy 2.
  keras-for-numpy-1: {package: "tensorflow>=2.16", beside: "numpy<2", wheels: ["keras<3.16"], source: [extras-keras-wheels]}
  # OpenCV's wheels load these two libraries, which a server does not have.
  gluoncv-opencv: {package: gluoncv, beside: mxnet, conda: [libgl, libglib], source: [extras-run]}
  imgaug-opencv: {package: imgaug, beside: mxnet, wheels: [opencv-python], conda: [libgl, libglib], source: [extras-run]}
