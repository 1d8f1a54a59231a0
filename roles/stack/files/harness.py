"""What check programs share. They run in the stack's own Python, which may be 3.5."""

import json
import os
import re
import subprocess
import sys
import traceback

import fatbin

MYPY = False
if MYPY:
    from typing import Any, Callable, Dict, List, Optional, Sequence

with open("context.json") as context_file:
    CONTEXT = json.load(context_file)
PREFIX = os.path.realpath(CONTEXT.get("prefix", sys.prefix))
VERDICTS = os.path.abspath(sys.argv[0] + ".jsonl")


class Failed(Exception):
    pass


class Skipped(Exception):
    pass


def report(name, device, status, detail, gpu=None):
    # type: (str, str, str, str, Optional[int]) -> None
    verdict = {"name": name, "device": device, "status": status, "detail": detail}  # type: Dict[str, Any]
    if status == "skipped":
        verdict["reason"] = detail
    if gpu is not None:
        verdict["gpu"] = gpu
    with open(VERDICTS, "a") as file:
        file.write(json.dumps(verdict) + "\n")


def check(name, function, gpu=None):
    # type: (str, Callable[[], str], Optional[int]) -> bool
    """Run one check, which returns what it showed. `gpu` is given only if it computes on that GPU."""
    device = "cpu" if gpu is None else "gpu"
    report(name, device, "running", "", gpu)
    try:
        status, detail = "passed", function()
    except Skipped as reason:
        status, detail = "skipped", str(reason)
    except Exception as error:
        traceback.print_exc()
        status, detail = "failed", describe(error)
    report(name, device, status, detail, gpu)
    return status == "passed"


def describe(error):
    # type: (Exception) -> str
    return (str(error) if isinstance(error, Failed) else type(error).__name__ + ": " + str(error)).strip()[:1500]


def check_on_gpus(name, function, count_gpus):
    # type: (str, Callable[[int], str], Callable[[], int]) -> None
    """Run `function` on every GPU. A host that has one fails if the stack cannot see it."""
    if CONTEXT["no_gpu"]:
        required = CONTEXT["require_gpu"]
        detail = CONTEXT["no_gpu"] + (", and one is required" if required else "")
        report(name, "gpu", "failed" if required else "skipped", detail)
        return
    report(name, "gpu", "running", "")
    try:
        expect("cuda" in CONTEXT["versions"], "this host has a GPU, but the stack is a CPU build")
        count = count_gpus()
        expect(count > 0, "this host has a GPU, but the stack sees none")
    except Exception as error:
        report(name, "gpu", "failed", describe(error))
        return
    for index in range(count):
        check(name, lambda index=index: function(index), index)  # type: ignore[misc]


def check_everywhere(name, function, count_gpus):
    # type: (str, Callable[[Optional[int]], str], Callable[[], int]) -> None
    """Run `function` on the CPU, as None, and then on every GPU."""
    check(name, lambda: function(None))
    check_on_gpus(name, function, count_gpus)


def expect(condition, problem):
    # type: (object, str) -> None
    if not condition:
        raise Failed(problem)


def expect_version(name, found):
    # type: (str, str) -> None
    """Fail unless `found` is the planned version or a more exact one."""
    planned, parts = (re.findall(r"\d+", version.partition("+")[0]) for version in (CONTEXT["versions"][name], found))
    shared = min(len(planned), len(parts))
    expect(
        shared and planned[:shared] == parts[:shared], "{} is {}, not {}".format(name, found, CONTEXT["versions"][name])
    )


def expect_code_for_gpus(archs):
    # type: (Sequence[int]) -> str
    """Fail unless `archs`, as in sm_75, serve every GPU. Code for X.y runs on X.z where z >= y."""
    names = " ".join("sm_{}".format(arch) for arch in sorted(archs))
    expect(archs, "it holds no GPU code")
    for gpu in CONTEXT["gpus"]:
        needed = int(gpu["capability"].replace(".", ""))
        if not any(arch // 10 == needed // 10 and arch <= needed for arch in archs):
            problem = "no code for the {} (sm_{}), only {}".format(gpu["name"], needed, names)
            raise Skipped("forced, with " + problem) if CONTEXT["forced"] else Failed(problem)
    return "holds " + names + "".join("; serves the " + gpu["name"] for gpu in CONTEXT["gpus"])


def expect_code_in(path):
    # type: (str) -> str
    return expect_code_for_gpus(fatbin.architectures(path))


def is_driver_library(name):
    # type: (str) -> bool
    """Tell whether a library is the driver's. Those are the only NVIDIA ones that belong to the host."""
    return bool(re.match(CONTEXT["driver_library"], name))


def is_stack_library(name):
    # type: (str) -> bool
    is_cuda = re.match(CONTEXT["cuda_library"], name) and not is_driver_library(name)
    return bool(is_cuda) or name.startswith(tuple(CONTEXT["library_prefixes"]))


def expect_own_libraries(paths):
    # type: (Sequence[str]) -> int
    """Fail unless the CUDA and framework libraries among `paths` are the stack's, and return how many they are."""
    own = [path for path in paths if is_stack_library(os.path.basename(path))]
    foreign = sorted(path for path in own if not os.path.realpath(path).startswith(os.path.join(PREFIX, "")))
    expect(not foreign, "from outside the stack: " + ", ".join(foreign))
    return len(own)


def loaded_libraries():
    # type: () -> str
    with open("/proc/self/maps", encoding="utf-8", errors="surrogateescape") as maps:
        count = expect_own_libraries(re.findall(r" (/.*\.so.*)$", maps.read(), re.MULTILINE))
    return "{} CUDA and framework libraries are loaded, all from the stack".format(count)


def run(command, **env):
    # type: (List[str], str) -> str
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, env=dict(os.environ, **env))
    output = done.stdout.decode("utf-8", "replace").strip()
    expect(done.returncode == 0, "{} failed: {}".format(os.path.basename(command[0]), output[-1200:]))
    return output
