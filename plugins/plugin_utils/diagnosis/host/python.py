"""Rules for a Python environment's packages. Most work from its files, so they hold when nothing can be imported."""

from __future__ import annotations

import shlex
from collections.abc import Iterator

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

from ....module_utils.common.commands import last_lines
from ...model.catalog import Build, Catalog
from ...model.errors import listed
from ...model.versions import numbers, release_order
from ...solver import rules
from ..clues import Clues
from . import libraries
from .environment import Environment, allows
from .report import HostReport, Observation


def build_fits_host(report: HostReport) -> Iterator[Observation]:
    """Compare each installed build with the GPUs and the driver, by the solver's rules."""
    if not report.wants_gpu:
        return
    environment, goal, gpus = report.environment, report.goal(), report.machine.gpus
    for build, cuda in environment.builds:
        clues = environment.clues_for(build.component)
        if cuda == "":
            names = listed(gpu.name for gpu in gpus) if gpus else "NVIDIA's"
            yield Observation("cpu-only-build", f"{build} is installed, and the GPU is {names}.", clues)
        if not cuda:
            continue
        candidate = report.candidate(cuda, build)
        # It computed on the GPU a moment ago: through PTX, or a compatibility package.
        worked = bool(report.working_gpus) and environment.works(build.component)
        gpu_rule = rules.gpu_code if build.archs else rules.old_cuda_on_ampere
        for reason in gpu_rule(candidate, goal):
            yield Observation("gpu-arch-unsupported", reason, clues, warning=worked and len(gpus) == 1)
        for reason in rules.driver_runs_cuda(candidate, goal):
            clues = {**clues, "driver": str(report.loaded_version)}
            yield Observation("driver-too-old", f"{build} is installed. {reason}", clues, warning=worked)


def numpy_fits(report: HostReport) -> Iterator[Observation]:
    environment = report.environment
    version = environment.version("numpy")
    builds = [installed.build for installed in environment.builds]
    for build in builds:
        if version and not allows(SpecifierSet(build.numpy), version):
            for_all = SpecifierSet(",".join(each.numpy for each in builds))
            clues = {**environment.clues_for(build.component), "numpy_requirement": f"numpy{for_all}"}
            evidence = f"NumPy is {version}, and {build.component} {build.version} needs numpy{build.numpy}."
            yield Observation("numpy-incompatible", evidence, clues, warning=environment.works(build.component))


def companions_fit_torch(report: HostReport) -> Iterator[Observation]:
    environment = report.environment
    torch = next((installed for installed in environment.builds if installed.build.component == "torch"), None)
    if not torch:
        return
    for name in environment.companions_of("torch"):
        if evidence := _mismatch_with_torch(name, torch.cuda, environment):
            clues = {**environment.clues_for("torch"), **_matching_wheel(name, torch.build, environment)}
            if environment.catalog.companions[name].optional:
                clues["companion"] = name
            yield Observation("torchvision-mismatch", evidence, clues)


def _mismatch_with_torch(companion: str, torch_cuda: str | None, environment: Environment) -> str | None:
    """Return a sentence on how a companion misses the installed torch, or None if it fits."""
    torch_version = environment.wheels["torch"]["version"]
    wanted = [need.specifier for need in environment.requirements(companion) if need.name == "torch"]
    if not all(allows(versions, torch_version) for versions in wanted):
        return f"{companion} {environment.version(companion)} requires torch{wanted[0]}, and torch is {torch_version}."
    cuda = environment.cuda_of(companion)
    if torch_cuda and cuda is not None and _major(cuda) != _major(torch_cuda):
        return f"{companion} is {environment.wheels[companion]['version']}, and torch was built for CUDA {torch_cuda}."
    return None


def _matching_wheel(companion: str, torch: Build, environment: Environment) -> Clues:
    """Return as a clue pip's arguments for the release that goes with torch, from torch's own source."""
    catalog = environment.catalog
    version = torch.companions.get(companion)
    if companion in catalog.frameworks["torch"].index_packages:
        version = _release_beside(torch, companion, catalog)
    wheel = environment.wheels["torch"]
    if not version or wheel["installer"] == "conda":
        return {}
    variant = wheel["version"].partition("+")[2]
    index = ("--index-url", f"https://download.pytorch.org/whl/{variant}") if variant else ()
    return {"reinstall_wheels": (f"{companion}=={version}", *index)}


def _release_beside(framework: Build, companion: str, catalog: Catalog) -> str | None:
    """Return the release of an optional companion for a framework's: that of the same number, or else the newest."""
    fitting = [
        build.version
        for build in catalog.builds.get(companion, ())
        if not (build.yanked or build.superseded)
        and allows(Requirement(build.beside or framework.component).specifier, framework.version)
    ]
    return max(fitting, key=lambda version: (version == framework.version, release_order(version)), default=None)


def one_fitting_cupy(report: HostReport) -> Iterator[Observation]:
    """There must be no more than one CuPy, and Chainer needs the one of its own major version."""
    environment = report.environment
    packages, chainer = environment.packages("cupy"), environment.version("chainer")
    if len(packages) > 1:
        keep = max(packages, key=lambda name: _cupy_fitness(name, report))
        clues: Clues = {"cupy_packages": tuple(packages), "cupy_to_keep": f"{keep}=={environment.version(keep)}"}
        installed = listed(f"{name} {environment.version(name)}" for name in packages)
        yield Observation("cupy-conflict", f"{installed} are installed.", {**environment.clues, **clues})
    elif chainer and report.wants_gpu:
        version = environment.version(packages[0]) if packages else None
        if not version or numbers(version)[0] != numbers(chainer)[0]:
            evidence = f"Chainer {chainer} is installed, with {f'CuPy {version}' if version else 'no CuPy'}."
            yield Observation("cupy-missing", evidence, environment.clues_for("chainer"))


def _cupy_fitness(package: str, report: HostReport) -> tuple[bool, ...]:
    """Return the ways in which one of several CuPys goes with the rest of the host, the weightiest first."""
    environment = report.environment
    cuda = environment.cuda_of(package)
    major = _major(cuda or "?")
    toolkit_versions = [each["version"] for each in environment.conda.values()]
    toolkit_versions += [each["version"] for each in report.details["toolkits"]["all"]]
    return (
        _major(environment.version(package) or "") == _major(environment.version("chainer") or ""),
        not any(rules.driver_runs_cuda(report.candidate(cuda or ""), report.goal())),
        any(_major(module["cuda"] or "") == major for module in environment.modules.values()),
        any(name.endswith(f"-cu{major}") for name in environment.wheels),
        any(version.startswith(major) for version in toolkit_versions),
        bool(cuda),
    )


def imports(report: HostReport) -> Iterator[Observation]:
    """Read what each module printed when it was tried. A failure that no message explains is shown as it is."""
    environment = report.environment
    if not environment.python:
        return
    for name, module in environment.modules.items():
        observed = report.findings_in(module["output"], environment.clues_for(name), failed=not module["ok"])
        if not report.loaded_version:
            # That there is no driver is for the driver's rules to explain.
            if "libcuda.so" in module["output"]:
                continue
            observed = [each for each in observed if each.cause not in ("no-gpu", "driver-not-loaded")]
        if module["ok"]:
            yield from (each for each in observed if not each.check)
        elif observed:
            yield from observed
        else:
            step = "A first computation with" if module["imported"] else "Importing"
            evidence = f"{step} {name} fails:\n{last_lines(module['output'], 3)}"
            command = shlex.join([environment.python["path"], "-X", "faulthandler", "-c", f"import {name}"])
            yield Observation("framework-fails", evidence, environment.clues_for(name), check=command)


def _major(version: str) -> str:
    return version.partition(".")[0]


# The imports come last, as the first observation of a cause decides its fix.
RULES = (build_fits_host, numpy_fits, companions_fit_torch, one_fitting_cupy, *libraries.RULES, imports)
