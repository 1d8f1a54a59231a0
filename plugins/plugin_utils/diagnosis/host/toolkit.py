"""Rules for the CUDA toolkit that a build would use. Prebuilt frameworks never touch it, so most are warnings."""

from __future__ import annotations

from collections.abc import Iterator

from ...model.versions import numbers
from ...solver import rules
from ...solver.candidates import Candidate
from .installed import environment
from .report import HostReport, Observation


def cuda_home(patient: HostReport) -> Iterator[Observation]:
    variable = patient.facts["toolkits"]["variable"]
    if variable and not variable["exists"]:
        clues = {**environment(patient).clues_for("torch"), "stale_variable": variable["name"]}
        clues |= _toolkit_for(str(clues.get("build_cuda", "")), patient)
        yield Observation("toolkit-missing", f"{variable['name']} is {variable['value']}, which does not exist.", clues)


def toolkit_fits(patient: HostReport) -> Iterator[Observation]:
    found = environment(patient)
    toolkit, stack = patient.facts["toolkits"]["in_use"], found.facts.get("stack")
    # A stack with nvcc has its own, and one without was never meant to compile.
    if not toolkit or stack:
        return
    nvcc = f"{toolkit['path']}/bin/nvcc is CUDA {toolkit['version']}"
    clues = {**(found.clues_for("torch") if found.version("torch") else {}), "nvcc": toolkit["version"]}
    built_for = str(clues.get("build_cuda", ""))
    if built_for and numbers(built_for)[0] != numbers(toolkit["version"])[0]:
        evidence = f"{nvcc}, and torch {found.version('torch')} was built with CUDA {built_for}."
        yield Observation(
            "toolkit-framework-mismatch", evidence, clues | _toolkit_for(built_for, patient), warning=True
        )
    candidate = Candidate((), patient.catalog.cuda.get(toolkit["version"]), None, None, None)
    goal = patient.goal("nvcc", gcc=patient.facts["toolkits"]["gcc"])
    for cause, rule in (
        ("toolkit-arch-unsupported", rules.toolkit_knows_gpu),
        ("host-compiler-unsupported", rules.system_compiler),
        ("driver-too-old", rules.driver_runs_cuda),
    ):
        for reason in rule(candidate, goal):
            yield Observation(cause, f"{nvcc}. {reason}", {} if cause == "driver-too-old" else clues, warning=True)


def _toolkit_for(cuda: str, patient: HostReport) -> dict[str, str]:
    """An installed toolkit of that major release, or of any if `cuda` is empty: the very release, else the newest."""
    usable = [
        e for e in patient.facts["toolkits"]["all"] if e["nvcc"] and e["version"].startswith(cuda.partition(".")[0])
    ]
    best = max(usable, key=lambda each: (each["version"] == cuda, numbers(each["version"])), default=None)
    return {"toolkit": best["path"]} if best else {}


RULES = (cuda_home, toolkit_fits)
