"""The stack's Python is the planned one, and its native libraries find all that they need, inside the stack."""

import ctypes
import glob
import os
import platform
import re
import sys
import sysconfig

import answers
from harness import (
    CONTEXT,
    PREFIX,
    check,
    check_on_gpus,
    expect,
    expect_own_libraries,
    expect_version,
    is_driver_library,
    run,
)

MYPY = False
if MYPY:
    from typing import List

PACKAGES = sysconfig.get_paths()["purelib"]


def python():
    # type: () -> str
    import numpy

    expect(os.path.realpath(sys.prefix) == PREFIX, "python is " + sys.executable)
    expect_version("python", platform.python_version())
    left, right = (numpy.array(values).reshape(answers.SIZE, -1) for values in (answers.LEFT, answers.RIGHT))
    answers.expect_product(left.dot(right).ravel().tolist())
    return "Python {}, NumPy {}".format(platform.python_version(), numpy.__version__)


def native_libraries():
    # type: () -> List[str]
    patterns = [os.path.join(glob.escape(PACKAGES), pattern) for pattern in CONTEXT["libraries"]]
    found = [path for pattern in patterns for path in glob.glob(pattern)]
    return found + runtime_libraries("libcudart") + runtime_libraries("libcudnn") + runtime_libraries("libcublas")


def runtime_libraries(name):
    # type: (str) -> List[str]
    return sorted(glob.glob(os.path.join(glob.escape(PREFIX), "dlstack/lib", name + ".so.*")))[:1]


def libraries():
    # type: () -> str
    """Run ldd on the native libraries: it names all that are missing, where an import stops at the first."""
    paths = native_libraries()
    # Python's own RPATH adds the stack's lib/ and the package's folder comes from its loader; ldd knows of neither.
    folders = [os.environ["LD_LIBRARY_PATH"], os.path.join(PREFIX, "lib")]
    folders += glob.glob(os.path.join(glob.escape(PACKAGES), "cupy/.data/lib"))
    output = run(["ldd", *paths], LD_LIBRARY_PATH=":".join(folders))
    # A wheel's renamed copy, libcudart-80664282.so.10.2, answers to its true name once it is loaded.
    bundled = {re.sub(r"-[0-9a-f]{8}(?=\.so)", "", os.path.basename(path)) for path in paths}
    needs = [need for need in re.findall(r"(\S+) => (not found|/.*(?= \(0x))", output) if need[0] not in bundled]
    missing = {name for name, place in needs if place == "not found" and not is_driver_library(name)}
    expect(not missing, "not found: " + ", ".join(sorted(missing)))
    expect_own_libraries([place for _, place in needs])
    return "all that {} libraries need is found".format(len(paths))


def call(function, *arguments):
    # type: (str, object) -> None
    status = getattr(ctypes.CDLL(runtime_libraries("libcudart")[0]), function)(*arguments)
    expect(status == 0, "{} gave CUDA error {}".format(function, status))


def count_gpus():
    # type: () -> int
    count = ctypes.c_int()
    call("cudaGetDeviceCount", ctypes.byref(count))
    return count.value


def fill_memory(gpu):
    # type: (int) -> str
    there, here, size = ctypes.c_void_p(), ctypes.create_string_buffer(256), ctypes.c_size_t(256)
    device_to_host = 2
    call("cudaSetDevice", gpu)
    call("cudaMalloc", ctypes.byref(there), size)
    call("cudaMemset", there, 42, size)
    call("cudaMemcpy", here, there, size, device_to_host)
    return answers.expect_values(list(here.raw), [42] * 256)


check("python", python)
if native_libraries():
    check("libraries", libraries)
# A framework's own checks prove the GPU; this one stands in where the stack has none.
if not CONTEXT["frameworks"]:
    check_on_gpus("cuda-runtime", fill_memory, count_gpus)
