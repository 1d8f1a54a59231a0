"""What the checks of torch's companions share."""

import ctypes
import fnmatch
import importlib
import os

import answers
import fatbin
from harness import CONTEXT, expect, expect_code_for_gpus, expect_version
from installed import PACKAGES, files_of

MYPY = False
if MYPY:
    from typing import Any, List, Optional, Sequence


def imported(name, module):
    # type: (str, str) -> str
    """Import a companion after torch, whose libraries it links to, and compare its version."""
    importlib.import_module("torch")
    version = getattr(importlib.import_module(module), "__version__", None)
    if version:
        expect_version(name, version)
    return "{} {}".format(name, version or CONTEXT["versions"][name])


def has(package, pattern):
    # type: (str, str) -> bool
    return bool(fnmatch.filter(files_of(package) or (), pattern))


def libraries_of(package, pattern):
    # type: (str, str) -> List[str]
    paths = [os.path.join(PACKAGES, path) for path in fnmatch.filter(files_of(package) or (), pattern)]
    expect(paths, "it has no compiled part: nothing is named " + pattern)
    return paths


def load(package, pattern, share=0.5):
    # type: (str, str, float) -> str
    """Load a package's libraries, which many would do without in silence, and read their GPU code."""
    paths = libraries_of(package, pattern)
    for path in paths:
        ctypes.CDLL(path)
    return _described(paths, share)


def loaded_already(package):
    # type: (str) -> str
    """Read the GPU code of those libraries of a package that importing it has loaded."""
    with open("/proc/self/maps", encoding="utf-8", errors="surrogateescape") as maps:
        mapped = maps.read()
    paths = [path for path in libraries_of(package, "*.so") if os.path.realpath(path) in mapped]
    expect(paths, "its compiled part is not loaded")
    return _described(paths, 0.5)


def _described(paths, share):
    # type: (List[str], float) -> str
    shown = os.path.basename(paths[0]) + " loads" if len(paths) == 1 else "{} libraries load".format(len(paths))
    if "cuda" not in CONTEXT["versions"]:
        return shown
    archs = {arch for path in paths for arch in fatbin.architectures(path, share)}
    return "{}; it {}".format(shown, expect_code_for_gpus(sorted(archs)))


def count_gpus():
    # type: () -> int
    torch = importlib.import_module("torch")
    torch.cuda.init()
    return int(torch.cuda.device_count())


def tensor(values, gpu):
    # type: (Sequence[Any], Optional[int]) -> Any
    return importlib.import_module("torch").tensor(values, device=device(gpu))


def device(gpu):
    # type: (Optional[int]) -> str
    return "cpu" if gpu is None else "cuda:{}".format(gpu)


def expect_result(result, answer, gpu):
    # type: (Any, Sequence[float], Optional[int]) -> str
    expect(str(result.device) == device(gpu), "the result is on {}".format(result.device))
    return answers.expect_values(result.detach().float().reshape(-1).tolist(), answer)


def attention_problem(gpu):
    # type: (int) -> Any
    """Return queries, keys, values and the answer. Each query is like one key alone, and so picks its value."""
    torch = importlib.import_module("torch")
    keys = (torch.eye(answers.SIZE, device=device(gpu)) * 12).half().view(1, answers.SIZE, 1, answers.SIZE)
    return keys, keys, tensor(answers.LEFT, gpu).half().view(keys.shape), answers.LEFT
