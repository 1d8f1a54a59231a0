"""CuPy is the planned build, compiles its kernels for the GPUs, and computes the right answers on each."""

import ctypes
import glob
import importlib
import os
import sysconfig

import answers
import loaded_by_name
from harness import CONTEXT, Failed, check, check_on_gpus, expect, expect_version, loaded_libraries, not_applicable

MYPY = False
if MYPY:
    from typing import Any, List, Sequence, Tuple

# It includes what every kernel of CuPy's does, and uses the toolkit's half-precision type.
KERNEL = """
#include <cupy/complex.cuh>
#include <cupy/carray.cuh>
#include <cupy/atomics.cuh>
#include <cuda_fp16.h>
extern "C" __global__ void twice(__half *values, complex<float> *z) { values[0] = __float2half(2 * abs(z[0])); }
"""


def build():
    # type: () -> str
    copies = glob.glob(os.path.join(glob.escape(sysconfig.get_paths()["purelib"]), "cupy*-info"))
    expect(len(copies) == 1, "there must be one CuPy, and there are: " + ", ".join(map(os.path.basename, copies)))
    import cupy

    expect_version("cupy", cupy.__version__)
    return "CuPy " + str(cupy.__version__)


def header_folders():
    # type: () -> List[str]
    """Return where CuPy looks. It asks the CUDA runtime for its version before it lists them, which takes a driver."""
    own = glob.glob(os.path.join(glob.escape(os.path.dirname(cupy.__file__)), "*core/include"))[0]
    series = CONTEXT["versions"]["cuda"]
    inside = ["cupy/_cuda/cuda-" + series, "cupy/_cuda/cuda-" + series.partition(".")[0]]
    cccl = [os.path.join(own, "cupy/_cccl", part) for part in ("cub", "thrust", "libcudacxx")]
    toolkits = [
        os.environ.get("CUDA_PATH", ""),
        *glob.glob(os.path.join(sysconfig.get_paths()["purelib"], "nvidia/cu1*")),
    ]
    # Its own CCCL comes first, as a whole toolkit has another.
    folders = [*cccl, own, *(os.path.join(toolkit, "include") for toolkit in toolkits if toolkit)]
    return [folder for folder in folders + [os.path.join(own, name) for name in inside] if os.path.isdir(folder)]


def load_nvrtc():
    # type: () -> Any
    """Load it by the name that CuPy asks for. CuPy's own binding may first ask the driver for a version."""
    major, minor = loaded_by_name.numbers(CONTEXT["versions"]["cuda"])[:2]
    version = str(major) if major >= 12 else "{}.{}".format(*min((major, minor), (11, 2)))
    return ctypes.CDLL("libnvrtc.so." + version)


def compiled(options):
    # type: (List[str]) -> Tuple[bool, str]
    """Return whether the kernel compiles, and the PTX or else the log."""
    nvrtc, program, size = load_nvrtc(), ctypes.c_void_p(), ctypes.c_size_t()
    nvrtc.nvrtcCreateProgram(ctypes.byref(program), KERNEL.encode(), b"twice.cu", 0, None, None)
    words = (ctypes.c_char_p * len(options))(*map(os.fsencode, options))
    succeeded = nvrtc.nvrtcCompileProgram(program, len(options), words) == 0
    getter = "nvrtcGetPTX" if succeeded else "nvrtcGetProgramLog"
    getattr(nvrtc, getter + "Size")(program, ctypes.byref(size))
    text = ctypes.create_string_buffer(size.value)
    getattr(nvrtc, getter)(program, text)
    return succeeded, text.value.decode(errors="replace")


def compile_for(capability):
    # type: (str) -> str
    """Compile for a GPU or, where NVRTC is older than it, for the first of its generation, as CuPy does."""
    options = ["-I" + folder for folder in header_folders()]
    options.append("--std=c++" + ("17" if int(cupy.__version__.partition(".")[0]) >= 14 else "11"))
    if loaded_by_name.numbers(CONTEXT["versions"]["cuda"]) >= [12]:
        options.append("--device-as-default-execution-space")  # as CuPy itself does
    for arch in (capability.replace(".", ""), capability.partition(".")[0] + "0"):
        succeeded, text = compiled([*options, "-arch=compute_" + arch])
        if succeeded:
            expect("twice" in text, "NVRTC's output lacks the kernel")
            return "compute_" + arch
        if "gpu-architecture" not in text:
            break
    raise Failed(text)


def compile_kernel():
    # type: () -> str
    targets = ["{} for the {}".format(compile_for(gpu["capability"]), gpu["name"]) for gpu in CONTEXT["gpus"]]
    return "a kernel with CuPy's headers compiles: " + (", ".join(targets) or compile_for("7.5"))


def libraries():
    # type: () -> str
    """From 13, CuPy loads each of them only at its first use."""
    cuda = CONTEXT["versions"]["cuda"]
    if loaded_by_name.numbers(cuda) >= [11]:
        for name, version in dict(loaded_by_name.library_versions(cuda), curand="10").items():
            ctypes.CDLL("lib{}.so.{}".format(name, version))
    return loaded_libraries()


def count_gpus():
    # type: () -> int
    return int(cupy.cuda.runtime.getDeviceCount())


def array(values, shape):
    # type: (Sequence[float], Sequence[int]) -> Any
    return cupy.array(values, "float32").reshape(shape)


def values_of(result, gpu):
    # type: (Any, int) -> Any
    expect(result.device.id == gpu, "the result is on GPU {}".format(result.device.id))
    return result.get().ravel().tolist()


def kernel(gpu):
    # type: (int) -> str
    with cupy.cuda.Device(gpu):
        twice = cupy.ElementwiseKernel("float16 x", "float16 y", "y = 2 * x", "twice")
        found = values_of(twice(array(answers.LEFT, (-1,)).astype("float16")), gpu)
    return answers.expect_values(found, [2 * value for value in answers.LEFT])


def matmul(gpu):
    # type: (int) -> str
    with cupy.cuda.Device(gpu):
        left, right = (array(values, (answers.SIZE, -1)) for values in (answers.LEFT, answers.RIGHT))
        return answers.expect_product(values_of(left.dot(right), gpu))


def convolution(gpu):
    # type: (int) -> str
    """Convolve through cuFFT. Where the kernel lies within the image, a circular correlation is the plain one."""
    with cupy.cuda.Device(gpu):
        image, weights = array(answers.IMAGE, answers.IMAGE_SHAPE), array(answers.KERNEL, answers.KERNEL_SHAPE)
        size, kept = (answers.SIDE, answers.SIDE), answers.SIDE - 2
        spectrum = (cupy.fft.fft2(image) * cupy.fft.fft2(weights, size).conj()).sum(axis=1)
        return answers.expect_convolution(values_of(cupy.fft.ifft2(spectrum).real[:, :kept, :kept].copy(), gpu))


os.environ["CUPY_CACHE_DIR"] = os.path.abspath("cupy-cache")
if "chainer" in CONTEXT["versions"]:
    not_applicable()  # Chainer's own program covers the CuPy that it comes with.
elif check("cupy-build", build):
    import cupy

    check("cupy-compile", compile_kernel)
    if "prefix" in CONTEXT:
        check("cupy-libraries", libraries)
    check_on_gpus("cupy-kernel", kernel, count_gpus)
    check_on_gpus("cupy-matmul", matmul, count_gpus)
    check_on_gpus("cupy-conv", convolution, count_gpus)
