"""Rules for the CUDA toolkit that a build would use. Prebuilt frameworks never touch it, so most are warnings."""

from __future__ import annotations

from collections.abc import Iterator

from ...model.versions import numbers
from ...solver import rules
from .report import HostReport, Observation

# The framework whose extensions are compiled with the host's toolkit, which it finds through CUDA_HOME.
_COMPILES_EXTENSIONS = "torch"


def cuda_home(report: HostReport) -> Iterator[Observation]:
    variable = report.details["toolkits"]["variable"]
    if variable and not variable["exists"]:
        clues = {**report.environment.clues_for(_COMPILES_EXTENSIONS), "stale_variable": variable["name"]}
        clues |= _better_toolkit(str(clues.get("build_cuda", "")), report)
        yield Observation("toolkit-missing", f"{variable['name']} is {variable['value']}, which does not exist.", clues)


def toolkit_fits(report: HostReport) -> Iterator[Observation]:
    """Compare the toolkit in use with the framework, the GPU, the compiler and the driver."""
    environment, toolkit = report.environment, report.details["toolkits"]["in_use"]
    # A stack with nvcc has its own, and one without was never meant to compile.
    if not toolkit or environment.is_stack:
        return
    nvcc = f"{toolkit['path']}/bin/nvcc is CUDA {toolkit['version']}"
    version = environment.version(_COMPILES_EXTENSIONS)
    clues = dict(environment.clues_for(_COMPILES_EXTENSIONS)) if version else {}
    clues["nvcc"] = toolkit["version"]
    built_for = str(clues.get("build_cuda", ""))
    if built_for and numbers(built_for)[0] != numbers(toolkit["version"])[0]:
        evidence = f"{nvcc}, and {_COMPILES_EXTENSIONS} {version} was built with CUDA {built_for}."
        better = _better_toolkit(built_for, report)
        yield Observation("toolkit-framework-mismatch", evidence, clues | better, warning=True)

    candidate = report.candidate(toolkit["version"])
    goal = report.goal("nvcc", gcc=report.details["toolkits"]["gcc"])
    for reason in rules.toolkit_knows_gpu(candidate, goal):
        yield Observation("toolkit-arch-unsupported", f"{nvcc}. {reason}", clues, warning=True)
    for reason in rules.system_compiler(candidate, goal):
        yield Observation("host-compiler-unsupported", f"{nvcc}. {reason}", clues, warning=True)
    for reason in rules.driver_runs_cuda(candidate, goal):
        yield Observation("driver-too-old", f"{nvcc}. {reason}", warning=True)


def _better_toolkit(cuda: str, report: HostReport) -> dict[str, str]:
    """Return as a clue the installed toolkit of that release, or else the newest of its major; of any if it is ""."""
    major = cuda.partition(".")[0]
    usable = [each for each in report.details["toolkits"]["all"] if each["nvcc"] and each["version"].startswith(major)]
    best = max(usable, key=lambda each: (each["version"] == cuda, numbers(each["version"])), default=None)
    return {"toolkit": best["path"]} if best else {}


RULES = (cuda_home, toolkit_fits)
