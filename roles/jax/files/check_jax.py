"""JAX is the planned build, and computes the right answers on the CPU and on every GPU.

Where it cannot use a GPU, it computes on the CPU in silence. So each result must say where it is.
"""

import glob
import importlib
import os

import answers
import loaded_by_name
import numpy
from harness import (
    CONTEXT,
    check,
    check_everywhere,
    expect,
    expect_code_in,
    expect_version,
    hide_gpus_to_leave_alone,
    index_among_shown,
)

MYPY = False
if MYPY:
    from typing import Any, Optional, Sequence

CUDA = CONTEXT["versions"].get("cuda", "")
MAJOR = CUDA.partition(".")[0]


def build():
    # type: () -> str
    import jax
    import jaxlib

    expect_version("jax", jax.__version__)
    if "jaxlib" in CONTEXT["versions"]:
        expect_version("jaxlib", jaxlib.__version__)
    return "JAX {}, jaxlib {}".format(jax.__version__, jaxlib.__version__)


def gpu_code():
    # type: () -> str
    plugins = glob.glob(os.path.join(glob.escape(os.path.dirname(jax.__file__)), "../jax_plugins/xla_cuda*/*.so"))
    names = sorted(os.path.basename(os.path.dirname(path)) for path in plugins)
    expect(names == ["xla_cuda" + MAJOR], "it needs the one plugin for CUDA {}, and has {}".format(MAJOR, names))
    return expect_code_in(plugins[0])


def cuda_libraries():
    # type: () -> str
    """JAX refuses a cuDNN that is older than the one that it was built with."""
    versions = importlib.import_module("jax_cuda{}_plugin._versions".format(MAJOR))
    built = versions.cudnn_build_version()
    # 8.9.7 is 8907, and 9.1.0 is 90100.
    shown = loaded_by_name.load_libraries(CUDA, str(built)[0])
    loaded = versions.cudnn_get_version()
    expect(loaded // 100 >= built // 100, "it was built with cuDNN {}, and has {}".format(built, loaded))
    return shown


def count_gpus():
    # type: () -> int
    return len(jax.devices("cuda"))


def device(gpu):
    # type: (Optional[int]) -> Any
    return jax.devices("cpu")[0] if gpu is None else jax.devices("cuda")[index_among_shown(gpu)]


def array(values, shape, gpu):
    # type: (Sequence[float], Sequence[int], Optional[int]) -> Any
    return jax.device_put(numpy.array(values, "float32").reshape(shape), device(gpu))


def values_of(result, gpu):
    # type: (Any, Optional[int]) -> Any
    expect(list(result.devices()) == [device(gpu)], "the result is on {}".format(result.devices()))
    return numpy.asarray(result).ravel().tolist()


def matmul(gpu):
    # type: (Optional[int]) -> str
    left, right = (array(values, (answers.SIZE, -1), gpu) for values in (answers.LEFT, answers.RIGHT))
    return answers.expect_product(values_of(jax.jit(jax.numpy.dot)(left, right), gpu))


def convolve(images, kernel):
    # type: (Any, Any) -> Any
    return jax.lax.conv(images, kernel, (1, 1), "VALID")


def convolution(gpu):
    # type: (Optional[int]) -> str
    image, kernel = array(answers.IMAGE, answers.IMAGE_SHAPE, gpu), array(answers.KERNEL, answers.KERNEL_SHAPE, gpu)
    return answers.expect_convolution(values_of(jax.jit(convolve)(image, kernel), gpu))


def loss_of(weights, images, labels):
    # type: (Any, Any, Any) -> Any
    kernel, head = weights
    scores = jax.nn.relu(convolve(images, kernel)).reshape(len(images), -1).dot(head)
    return -(jax.nn.log_softmax(scores) * jax.nn.one_hot(labels, 2)).sum(1).mean()


def train(gpu):
    # type: (Optional[int]) -> str
    images, labels = jax.device_put(answers.training_set(8), device(gpu))
    random = numpy.random.RandomState(0)
    weights = [array(random.normal(scale=0.1, size=shape), shape, gpu) for shape in ((4, 1, 3, 3), (4 * 6 * 6, 2))]
    step, losses = jax.jit(jax.value_and_grad(loss_of)), []
    for _ in range(20):
        loss, slopes = step(weights, images, labels)
        weights = [own - 0.1 * slope for own, slope in zip(weights, slopes)]
        losses += values_of(loss, gpu)
    return answers.expect_learning(losses)


# It would take three quarters of the memory of every GPU.
os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"
os.environ.pop("JAX_PLATFORMS", None)
hide_gpus_to_leave_alone("jax-build")
if os.environ.get("CUDA_VISIBLE_DEVICES") == "":
    os.environ["JAX_PLATFORMS"] = "cpu"
if check("jax-build", build):
    import jax

    if CUDA:
        check("jax-gpu-code", gpu_code)
        if "prefix" in CONTEXT:
            check("jax-libraries", cuda_libraries)
            check("jax-xla", loaded_by_name.xla_tools)
    check_everywhere("jax-matmul", matmul, count_gpus)
    check_everywhere("jax-conv", convolution, count_gpus)
    check_everywhere("jax-train", train, count_gpus)
