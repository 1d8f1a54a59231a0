"""TensorFlow is the planned build, and computes the right answers on the CPU and on every GPU.

Asked for a GPU that it cannot use, it computes on the CPU in silence. So each result must say where it is.
"""

import glob
import os

import answers
import fatbin
import loaded_by_name
import numpy
from harness import (
    CONTEXT,
    check,
    check_everywhere,
    expect,
    expect_code_for_gpus,
    expect_version,
    hide_gpus_to_leave_alone,
    index_among_shown,
)

MYPY = False
if MYPY:
    from typing import Any, Optional, Sequence

HAS_CUDA = "cuda" in CONTEXT["versions"]
# Its generated kernels, which are most by number, have only PTX for the newest GPU.
SHARE_OF_KERNELS = 0.1


def build():
    # type: () -> str
    import tensorflow

    expect_version("tensorflow", tensorflow.__version__)
    expect(not HAS_CUDA or tensorflow.test.is_built_with_cuda(), "TensorFlow is a CPU build")
    if tensorflow.__version__.startswith("1."):
        tensorflow.compat.v1.enable_eager_execution()
    return "TensorFlow " + str(tensorflow.__version__)


def gpu_code():
    # type: () -> str
    folder = glob.escape(os.path.dirname(os.path.dirname(tf.__file__)))
    patterns = ("tensorflow*/libtensorflow_cc.so*", "tensorflow*/python/_pywrap_tensorflow_internal.so")
    libraries = [path for pattern in patterns for path in glob.glob(os.path.join(folder, pattern))]
    return expect_code_for_gpus(fatbin.architectures(max(libraries, key=os.path.getsize), SHARE_OF_KERNELS))


def cuda_libraries():
    # type: () -> str
    """Go by what the build says that it was made for. Those before 2.3 do not say, nor does 2.22."""
    stated = tf.sysconfig.get_build_info() if hasattr(tf.sysconfig, "get_build_info") else {}
    cuda = stated.get("cuda_version") or CONTEXT["versions"]["cuda"]
    cudnn = stated.get("cudnn_version") or CONTEXT["versions"].get("cudnn", "9")
    return loaded_by_name.load_libraries(cuda, cudnn, curand="10.0" if cuda == "10.0" else "10")


def count_gpus():
    # type: () -> int
    from tensorflow.python.client import device_lib

    return sum(found.device_type == "GPU" for found in device_lib.list_local_devices())


def device(gpu):
    # type: (Optional[int]) -> str
    return "/device:CPU:0" if gpu is None else "/device:GPU:{}".format(index_among_shown(gpu))


def values_of(result, gpu):
    # type: (Any, Optional[int]) -> Any
    expect(result.device.endswith(device(gpu)), "the result is on {}, not on {}".format(result.device, device(gpu)))
    return result.numpy().ravel().tolist()


def constant(values, shape, axes=None):
    # type: (Sequence[float], Sequence[int], Optional[Sequence[int]]) -> Any
    return tf.constant(numpy.array(values, "float32").reshape(shape).transpose(axes or range(len(shape))))


def matmul(gpu):
    # type: (Optional[int]) -> str
    with tf.device(device(gpu)):
        product = tf.matmul(*(constant(values, (answers.SIZE, -1)) for values in (answers.LEFT, answers.RIGHT)))
    return answers.expect_product(values_of(product, gpu))


def convolution(gpu):
    # type: (Optional[int]) -> str
    with tf.device(device(gpu)):
        image = constant(answers.IMAGE, answers.IMAGE_SHAPE, (0, 2, 3, 1))
        kernel = constant(answers.KERNEL, answers.KERNEL_SHAPE, (2, 3, 1, 0))
        result = tf.nn.conv2d(image, kernel, [1, 1, 1, 1], "VALID")
    by_filter = numpy.array(values_of(result, gpu)).reshape(-1, answers.FILTERS).T
    return answers.expect_convolution(by_filter.ravel().tolist())


def train(gpu):
    # type: (Optional[int]) -> str
    """Train through Keras's own fit(), which brings in XLA on a GPU, and save the weights, which brings in h5py."""
    images, labels = answers.training_set(8)
    images, layers = images.transpose(0, 2, 3, 1), tf.keras.layers
    with tf.device(device(gpu)):
        model = tf.keras.Sequential([layers.Conv2D(4, 3, activation="relu", input_shape=(8, 8, 1)), layers.Flatten()])
        model.add(layers.Dense(2, activation="softmax"))
        random = numpy.random.RandomState(0)
        model.set_weights([random.normal(scale=0.1, size=weights.shape) for weights in model.get_weights()])
        is_first = tf.__version__.startswith("1.")
        optimizer = tf.compat.v1.train.GradientDescentOptimizer(0.1) if is_first else tf.keras.optimizers.SGD(0.1)
        model.compile(optimizer, "sparse_categorical_crossentropy")
        losses = model.fit(images, labels, batch_size=len(images), epochs=20, verbose=0).history["loss"]
        scores = values_of(model(tf.constant(images)), gpu)
        model.save_weights("trained.weights.h5")
        model.load_weights("trained.weights.h5")
        expect(
            numpy.allclose(values_of(model(tf.constant(images)), gpu), scores, atol=1e-3), "the saved weights differ"
        )
    return "Keras, " + answers.expect_learning(losses)


# It would take nearly all the memory of a GPU, and pass over a small one.
os.environ.update(TF_FORCE_GPU_ALLOW_GROWTH="true", TF_MIN_GPU_MULTIPROCESSOR_COUNT="1")
os.environ.update(KERAS_HOME=os.path.abspath("keras"), KERAS_BACKEND="tensorflow")
hide_gpus_to_leave_alone("tensorflow-build")
if check("tensorflow-build", build):
    import tensorflow as tf

    if HAS_CUDA:
        check("tensorflow-gpu-code", gpu_code)
        if "prefix" in CONTEXT:
            check("tensorflow-libraries", cuda_libraries)
            check("tensorflow-xla", loaded_by_name.xla_tools)
    check_everywhere("tensorflow-matmul", matmul, count_gpus)
    check_everywhere("tensorflow-conv", convolution, count_gpus)
    check_everywhere("tensorflow-train", train, count_gpus)
