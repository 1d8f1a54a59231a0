"""Chainer has the one CuPy that it takes, and both compute the right answers on the CPU and on every GPU."""

import glob
import os
import sysconfig

import answers
import numpy
from harness import (
    CONTEXT,
    check,
    check_everywhere,
    check_on_gpus,
    expect,
    expect_code_for_gpus,
    expect_version,
    loaded_libraries,
)

MYPY = False
if MYPY:
    from typing import Any, Optional, Sequence

KERNEL = 'extern "C" __global__ void twice(float *values) { values[threadIdx.x] *= 2; }'


def build():
    # type: () -> str
    import chainer

    expect_version("chainer", chainer.__version__)
    if "cupy" not in CONTEXT["versions"]:
        return "Chainer " + str(chainer.__version__)
    copies = glob.glob(os.path.join(glob.escape(sysconfig.get_paths()["purelib"]), "cupy*-info"))
    expect(len(copies) == 1, "there must be one CuPy, and there are: " + ", ".join(map(os.path.basename, copies)))
    # Chainer hides a failed import of CuPy until the GPU is first used.
    import cupy

    expect_version("cupy", cupy.__version__)
    expect(chainer.backends.cuda.cudnn_enabled, "Chainer cannot use cuDNN")
    return "Chainer {} with CuPy {} and cuDNN".format(chainer.__version__, cupy.__version__)


def compile_kernel():
    # type: () -> str
    """Check that CuPy's NVRTC can target the GPUs, as CuPy compiles its kernels when it runs."""
    from cupy.cuda import compiler

    archs = []
    for arch in (30, 35, 50, 60, 70, 75, 80):
        try:
            if ".entry twice" in str(compiler.compile_using_nvrtc(KERNEL, arch=str(arch))):
                archs.append(arch)
        except compiler.CompileException:
            continue
    return "NVRTC " + expect_code_for_gpus(archs).replace("holds", "compiles for")


def count_gpus():
    # type: () -> int
    return int(chainer.backends.cuda.cupy.cuda.runtime.getDeviceCount())


def cupy_kernel(gpu):
    # type: (int) -> str
    twice = chainer.backends.cuda.cupy.ElementwiseKernel("float32 x", "float32 y", "y = 2 * x", "twice")
    return answers.expect_values(flat(twice(array(answers.LEFT, (-1,), gpu))), [2 * value for value in answers.LEFT])


def moved(values, gpu):
    # type: (Any, Optional[int]) -> Any
    if gpu is None:
        return values
    chainer.backends.cuda.get_device_from_id(gpu).use()
    return chainer.backends.cuda.to_gpu(values, gpu)


def array(values, shape, gpu):
    # type: (Sequence[float], Sequence[int], Optional[int]) -> Any
    return moved(numpy.array(values, "float32").reshape(shape), gpu)


def flat(values):
    # type: (Any) -> Any
    return chainer.backends.cuda.to_cpu(values).ravel().tolist()


def matmul(gpu):
    # type: (Optional[int]) -> str
    left, right = (array(values, (answers.SIZE, -1), gpu) for values in (answers.LEFT, answers.RIGHT))
    return answers.expect_product(flat(chainer.functions.matmul(left, right).data))


def convolution(gpu):
    # type: (Optional[int]) -> str
    image, kernel = array(answers.IMAGE, answers.IMAGE_SHAPE, gpu), array(answers.KERNEL, answers.KERNEL_SHAPE, gpu)
    return answers.expect_convolution(flat(chainer.functions.convolution_2d(image, kernel).data))


def train(gpu):
    # type: (Optional[int]) -> str
    numpy.random.seed(0)
    images, labels = answers.training_set(8)
    images, labels = moved(images, gpu), moved(labels.astype("int32"), gpu)
    model = chainer.ChainList(chainer.links.Convolution2D(1, 4, 3), chainer.links.Linear(4 * 6 * 6, 2))
    if gpu is not None:
        model.to_gpu(gpu)
    optimizer = chainer.optimizers.SGD(0.05)
    optimizer.setup(model)
    losses = []
    for _ in range(20):
        model.cleargrads()
        loss = chainer.functions.softmax_cross_entropy(model[1](chainer.functions.relu(model[0](images))), labels)
        loss.backward()
        optimizer.update()
        losses.append(float(loss.data))
    return ("" if gpu is None else "after to_gpu(), ") + answers.expect_learning(losses)


os.environ["CUPY_CACHE_DIR"] = os.path.abspath("cupy-cache")
if check("chainer-build", build):
    import chainer

    if "cupy" in CONTEXT["versions"]:
        check("cupy-compile", compile_kernel)
    check_on_gpus("cupy-kernel", cupy_kernel, count_gpus)
    check_everywhere("chainer-matmul", matmul, count_gpus)
    check_everywhere("chainer-conv", convolution, count_gpus)
    check_everywhere("chainer-train", train, count_gpus)
    check("chainer-libraries", loaded_libraries)
