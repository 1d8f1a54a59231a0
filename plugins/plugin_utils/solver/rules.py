"""The rules that a stack must keep. Each yields its reasons for rejecting a candidate."""

from __future__ import annotations

from collections.abc import Iterator

from ..model.catalog import Gpu
from ..model.errors import listed
from ..model.versions import at_least, code_for, numbers, span
from .candidates import Candidate, Goal, pythons_for
from .clash import Clash, judge


def served_gpus(candidate: Candidate, goal: Goal) -> tuple[Gpu, ...]:
    return goal.machine.gpus if candidate.cuda else ()


def gpu_code(candidate: Candidate, goal: Goal) -> Iterator[str]:
    """Only native code counts: PTX alone takes minutes to compile at every start, and cuDNN has none that works."""
    for build in candidate.builds:
        for gpu in served_gpus(candidate, goal):
            if not code_for(gpu.capability, build.archs):
                yield (
                    f"{build} has no code for the {gpu.name} ({gpu.family}, compute capability {gpu.capability}): "
                    f"{_which_way(gpu, build.archs)}. It has code for {listed(build.archs)}."
                )


def old_cuda_on_ampere(candidate: Candidate, goal: Goal) -> Iterator[str]:
    for gpu in served_gpus(candidate, goal):
        if candidate.cuda and not at_least(candidate.cuda.series, "11") and at_least(gpu.capability, "8"):
            yield (
                f"CUDA {candidate.cuda.series} installs on the {gpu.name} and then hangs or fails: "
                "Ampere and later GPUs need CUDA 11 or later."
            )


def toolkit_knows_gpu(candidate: Candidate, goal: Goal) -> Iterator[str]:
    if candidate.cuda and (goal.nvcc or not candidate.frameworks):
        for gpu in goal.machine.gpus:
            if not code_for(gpu.capability, candidate.cuda.archs):
                yield (
                    f"CUDA {candidate.cuda.series} cannot build for the {gpu.name} (compute capability "
                    f"{gpu.capability}): {_which_way(gpu, candidate.cuda.archs)}."
                )


def driver_runs_cuda(candidate: Candidate, goal: Goal) -> Iterator[str]:
    needed = least_driver(candidate)
    if candidate.cuda and needed and goal.driver and goal.wants_cuda and not at_least(goal.driver, needed):
        last = [gpu.name for gpu in goal.machine.gpus if gpu.last_branch and not at_least(gpu.last_branch, needed)]
        whose = f"the last driver for the {listed(last)} is" if last and not goal.machine.driver else "the driver is"
        yield f"CUDA {candidate.cuda.series} needs driver {needed} or later, and {whose} {goal.driver}."


def glibc(candidate: Candidate, goal: Goal) -> Iterator[str]:
    system = goal.machine.system
    needs = [(str(build), build.glibc) for build in candidate.builds]
    if candidate.cuda and candidate.cuda.min_glibc:
        needs.append((f"CUDA {candidate.cuda.series}", candidate.cuda.min_glibc))
    for subject, floor in needs:
        if not at_least(system.glibc, floor):
            yield f"{subject} needs glibc {floor}, and {system.name} has {system.glibc}."
            return


def system_compiler(candidate: Candidate, goal: Goal) -> Iterator[str]:
    """A stack has a compiler and C headers of its own; a system-wide toolkit must take the distribution's."""
    cuda, system = candidate.cuda, goal.machine.system
    # The distribution's own package is made to fit, and brings an older gcc if it must.
    if goal.system_wide and cuda and cuda.series != system.toolkit:
        if cuda.max_gcc and system.gcc and not at_least(cuda.max_gcc, system.gcc):
            yield f"CUDA {cuda.series} takes gcc up to {cuda.max_gcc}, and {system.name} has gcc {system.gcc}."
        if cuda.min_gcc and system.gcc and not at_least(system.gcc, cuda.min_gcc):
            yield f"CUDA {cuda.series} needs gcc {cuda.min_gcc}, and {system.name} has gcc {system.gcc}."
        if cuda.max_glibc and not at_least(cuda.max_glibc, system.glibc):
            yield f"CUDA {cuda.series} clashes with the headers of glibc {system.glibc}, which {system.name} has."


def python(candidate: Candidate, goal: Goal) -> Iterator[str]:
    if not candidate.python:
        has = [f"{build} has wheels for Python {span(build.python)}" for build in candidate.builds if build.python]
        asked = goal.stack.spec("python")
        known = "; ".join(has) or f"the catalog has Python {span(goal.catalog.python)}"
        yield f"{f'{asked} does not fit' if asked else 'No Python fits'}: {known}."


def numpy(candidate: Candidate, goal: Goal) -> Iterator[str]:
    if candidate.python and not candidate.numpy:
        needs = [f"{build} needs numpy{build.numpy}" for build in candidate.builds if build.numpy]
        needs += [f"the request has numpy{goal.numpy}"] * bool(goal.numpy)
        yield f"No NumPy for Python {span(pythons_for(candidate.builds, goal))} fits: {listed(needs)}."


def host_compiler(candidate: Candidate, goal: Goal) -> Iterator[str]:
    if goal.nvcc and candidate.cuda and not candidate.gcc:
        cuda = candidate.cuda
        needs = [f"nvcc {cuda.series} takes gcc {cuda.min_gcc} to {cuda.max_gcc}"] * bool(cuda.max_gcc)
        needs += [f"{build} needs gcc {build.min_gcc} or later" for build in candidate.builds if build.min_gcc]
        needs += [f"the request has {spec}" for spec in goal.stack.specs if spec.name == "gcc"]
        yield f"No host compiler fits: {listed([*needs, f'conda-forge has gcc {span(goal.catalog.gcc)}'])}."


def obtainable(candidate: Candidate, goal: Goal) -> Iterator[str]:
    if goal.system_wide or not candidate.cuda:
        return
    if needs_runfile(candidate, goal) and not candidate.cuda.runfile:
        yield f"CUDA {candidate.cuda.series} is not on conda-forge, and the catalog has no checksum for its runfile."
    for build in candidate.builds:
        if build.source == "nvidia":
            yield f"{build} comes only as NVIDIA's system packages, which a stack cannot hold."


def clashes(candidate: Candidate, goal: Goal) -> tuple[Clash, ...]:
    fit = (gpu_code, old_cuda_on_ampere, toolkit_knows_gpu, driver_runs_cuda, system_compiler)
    # Installers refuse these too, so --force could not get past them.
    existence = (glibc, obtainable) if goal.system_wide else (glibc, python, numpy, host_compiler, obtainable)
    return judge(fit, candidate, goal) + judge(existence, candidate, goal, forceable=False)


def least_driver(candidate: Candidate) -> str | None:
    """Minor-version compatibility covers prebuilt code only, and CuPy compiles its kernels to PTX as it runs."""
    if not candidate.cuda:
        return None
    return candidate.cuda.paired_driver if "cupy" in candidate.versions else candidate.cuda.floor_driver


def needs_runfile(candidate: Candidate, goal: Goal) -> bool:
    on_conda = candidate.cuda.conda if candidate.cuda else ()
    return (goal.nvcc and "nvcc" not in on_conda) or (candidate.needs_runtime and "runtime" not in on_conda)


def _which_way(gpu: Gpu, archs: tuple[str, ...]) -> str:
    too_new = numbers(gpu.capability) > max(map(numbers, archs))
    return "the GPU is too new for it" if too_new else "the GPU is too old for it"
