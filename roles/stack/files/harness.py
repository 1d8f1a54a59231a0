"""What check programs share. They run in the stack's own Python, which may be 3.5."""

import functools
import json
import os
import re
import subprocess
import sys
import traceback

import fatbin
import sharing

MYPY = False
if MYPY:
    from typing import Any, Callable, Dict, List, Optional, Sequence, Tuple

with open("context.json") as context_file:
    CONTEXT = json.load(context_file)
PREFIX = os.path.realpath(CONTEXT.get("prefix", sys.prefix))
# Some tools paste it into a shell's command line as it is.
PREFIX_NEEDS_QUOTES = bool(re.search(r"[\s()]", PREFIX))
BLAME_THE_PREFIX = "cannot run from a path with a space or a bracket; choose another DLSTACK_HOME"
VERDICTS = os.path.abspath(sys.argv[0] + ".jsonl")
if os.path.basename(sys.argv[0]) in CONTEXT.get("on_the_cpu", ()):
    # To the checks of a CPU build beside another framework's CUDA, the stack is one for the CPU.
    _reason = "{} was asked to leave the GPU alone".format(CONTEXT["on_the_cpu"][os.path.basename(sys.argv[0])])
    CONTEXT.update(gpus=[], no_gpu=_reason, require_gpu=False)
    del CONTEXT["versions"]["cuda"]
# As they were before this program first used one.
_gpus_seen = []  # type: List[Dict[str, Any]]
_hidden = []  # type: List[int]


class Failed(Exception):
    pass


class Skipped(Exception):
    pass


class Busy(Skipped):
    """Other jobs keep a check from a GPU."""


def report(name, device, status, detail, gpu=None, **more):
    # type: (str, str, str, str, Optional[int], object) -> None
    verdict = dict(more, name=name, device=device, status=status, detail=detail)
    if status == "skipped":
        verdict["reason"] = detail
    if gpu is not None:
        verdict["gpu"] = gpu
    with open(VERDICTS, "a") as file:
        file.write(json.dumps(verdict) + "\n")


def check(name, function, gpu=None):
    # type: (str, Callable[[], str], Optional[int]) -> bool
    """Run one check, which returns what it showed. `gpu` is given only if it computes on that GPU."""
    return _run_check(name, function, gpu) == "passed"


def _run_check(name, function, gpu):
    # type: (str, Callable[[], str], Optional[int]) -> str
    """Report a check, and return its status, or "busy"."""
    device = "cpu" if gpu is None else "gpu"
    report(name, device, "running", "", gpu)
    try:
        status, detail = "passed", function()
    except Busy as reason:
        report(name, device, "skipped", str(reason), gpu)
        return "busy"
    except Skipped as reason:
        status, detail = "skipped", str(reason)
    except Exception as error:
        traceback.print_exc()
        status, detail = "failed", describe(error)
    report(name, device, status, detail, gpu)
    return status


def not_applicable():
    # type: () -> None
    """Say that this program has nothing to check in this stack. One that ends with no word at all has failed."""
    report("", "cpu", "not applicable", "")


def describe(error):
    # type: (Exception) -> str
    return (str(error) if isinstance(error, Failed) else type(error).__name__ + ": " + str(error)).strip()[:1500]


def take_turn(name, device):
    # type: (str, str) -> None
    """Wait until the other check programs have done with the GPUs."""
    sharing.wait_for_turn(lambda: report(name, device, "running", ""))


def hide_gpus_to_leave_alone(name):
    # type: (str) -> None
    """Call this before importing a framework that opens every GPU that it sees, whichever it is to use."""
    if CONTEXT["no_gpu"]:
        os.environ["CUDA_VISIBLE_DEVICES"] = ""
        return
    take_turn(name, "cpu")
    _gpus_seen.extend(sharing.look_at_gpus())
    planned = {gpu["capability"] for gpu in CONTEXT["gpus"] or _gpus_seen}
    _hidden.extend(
        index for index, gpu in enumerate(_gpus_seen) if sharing.why_not_free(gpu) or gpu["capability"] not in planned
    )
    if _hidden:
        visible = os.environ.get("CUDA_VISIBLE_DEVICES") or ",".join(map(str, range(len(_gpus_seen))))
        kept = [name for index, name in enumerate(visible.split(",")[: len(_gpus_seen)]) if index not in _hidden]
        os.environ["CUDA_VISIBLE_DEVICES"] = ",".join(kept)


def index_among_shown(gpu):
    # type: (int) -> int
    """Return the number that a framework has for a GPU, once others are hidden from it."""
    return gpu - sum(index < gpu for index in _hidden)


def check_on_gpus(name, function, count_gpus):
    # type: (str, Callable[[int], str], Callable[[], int]) -> None
    """Run `function` on every free GPU of the planned kinds. A host that has one fails if the stack cannot see it."""
    if CONTEXT["no_gpu"]:
        _report_not_run(name, CONTEXT["no_gpu"])
        return
    report(name, "gpu", "running", "")
    take_turn(name, "gpu")
    try:
        kinds = _gpus_by_kind(count_gpus)
    except Exception as error:
        report(name, "gpu", "failed", describe(error))
        return
    for gpus in kinds:
        statuses = {_run_check(name, functools.partial(_on_gpu, function, index, gpu), index) for index, gpu in gpus}
        if statuses == {"busy"}:
            _report_not_run(name, "no {} was free".format(gpus[0][1]["name"]), unproven=True)


def _report_not_run(name, reason, **more):
    # type: (str, str, object) -> None
    if CONTEXT["require_gpu"]:
        report(name, "gpu", "failed", reason + ", and the check must run on a GPU")
    else:
        report(name, "gpu", "skipped", reason, None, **more)


def _gpus_by_kind(count_gpus):
    # type: (Callable[[], int]) -> List[List[Tuple[int, Dict[str, Any]]]]
    """Return the GPUs of each planned compute capability, with CUDA's numbers for them."""
    expect({"cuda", "driver"} & set(CONTEXT["versions"]), "this host has a GPU, but the stack is a CPU build")
    if not _gpus_seen:
        _gpus_seen.extend(sharing.look_at_gpus())
    shown = count_gpus() if len(_hidden) < max(len(_gpus_seen), 1) else 0
    expect(shown > 0 or len(_hidden) == len(_gpus_seen) > 0, "this host has a GPU, but CUDA sees none")
    count = shown + len(_hidden)
    if len(_gpus_seen) != count:
        return [list(enumerate([sharing.UNKNOWN_GPU] * count))]
    capabilities = sorted({gpu["capability"] for gpu in CONTEXT["gpus"] or _gpus_seen})
    kinds = [[row for row in enumerate(_gpus_seen) if row[1]["capability"] == wanted] for wanted in capabilities]
    expect(any(kinds), "CUDA offers none of the planned GPUs, only " + ", ".join(gpu["name"] for gpu in _gpus_seen))
    return [gpus for gpus in kinds if gpus]


def _on_gpu(function, index, gpu):
    # type: (Callable[[int], str], int, Dict[str, Any]) -> str
    reason = sharing.why_not_free(gpu)
    if not reason:
        try:
            return function(index)
        except Exception as error:
            reason = sharing.why_crowded_out(gpu, describe(error))
            if not reason:
                raise
            traceback.print_exc()
    raise Busy("GPU {} was left alone, as {}".format(index, reason))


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
