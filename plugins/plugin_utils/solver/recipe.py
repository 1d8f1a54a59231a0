"""Turns a solved stack into what to ask of conda-forge and of the wheel indexes."""

from __future__ import annotations

from typing import Any

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

from ..inputs.requirements import as_requirement
from ..model.catalog import Build, Extra
from ..model.errors import Refusal
from ..model.versions import at_least, code_for, numbers
from .rules import needs_runfile
from .search import Pick

# The kernel that Jupyter starts, with plots.
KERNEL = ("ipykernel", "matplotlib")


def recipe(pick: Pick) -> dict[str, Any]:
    """Equal recipes give equal stacks, so nothing that may change without a rebuild belongs here."""
    candidate, goal = pick.candidate, pick.goal
    cuda, builds = candidate.cuda, candidate.builds
    pins = {name: pin for build in builds for name, pin in _pins(build).items()}
    _guard(pins, pick)
    numpy = SpecifierSet(",".join([*(build.numpy for build in builds), str(goal.numpy)]))
    if (spec := goal.stack.spec("numpy")) and str(spec.versions) == f"=={candidate.numpy}":
        numpy = SpecifierSet(f"=={candidate.numpy}.*")
    helps = _helps(pick)
    pinned = {
        wanted.name for wanted in map(as_requirement, goal.stack.extras) if wanted and (wanted.specifier or wanted.url)
    }
    return {
        "python": candidate.python,
        "cuda": cuda and cuda.series,
        "conda": [
            _python(pick),
            *_cuda_packages(pick),
            *(spec for build in builds for spec in _conda(build)),
            *dict.fromkeys(spec for extra in helps for spec in extra.conda),
        ],
        "pins": pins,
        "wheels": [
            *("pip", f"numpy{numpy}", *KERNEL),
            *(wheel for build in builds for wheel in build.wheels),
            *["ninja", "setuptools", "wheel"] * goal.nvcc,
            *["jupyterlab"] * bool(goal.stack.spec("jupyter")),
        ],
        "extras": list(goal.stack.extras),
        "helps": [line for extra in helps for line in extra.wheels if Requirement(line).name not in pinned],
        "build_constraints": [line for build in builds for line in build.build_constraints],
        "runfiles": [dict(file) for file in (cuda.runfile, *cuda.patches) if file]
        if cuda and needs_runfile(pick.candidate, goal)
        else [],
        "nvcc": goal.nvcc,
        "archs": _extension_archs(pick) if goal.nvcc else [],
    }


def _helps(pick: Pick) -> list[Extra]:
    """The catalog's additions for the user's other packages."""
    asked = {wanted.name for wanted in map(as_requirement, pick.goal.stack.extras) if wanted}
    versions = pick.candidate.versions
    return [
        extra
        for extra in pick.goal.catalog.extras.values()
        if extra.package in asked
        and (beside := Requirement(extra.beside)).name in versions
        and beside.specifier.contains(versions[beside.name], prereleases=True)
    ]


def _pins(build: Build) -> dict[str, dict[str, str]]:
    """The packages that make up a build, which nothing else may replace."""
    if build.component == "cudnn":
        return {}
    main = Requirement(build.package or f"{build.component}=={build.version}")
    version = next((clause.version for clause in main.specifier), build.version)
    pins = {main.name: {"version": version, "from": build.source, **({"url": main.url} if main.url else {})}}
    if main.name.startswith("tensorrt-cu"):
        # PyPI's package of the libraries is a stub, which would download them with no checksum.
        pins[f"{main.name}-libs"] = {"version": version, "from": "nvidia"}
    for name, version in build.companions.items():
        # torchvision had no compiled part before 0.3, and so no build of its own on PyTorch's index.
        source = "pypi" if name == "torchvision" and numbers(version) < (0, 3) else build.source
        pins[f"cupy-cuda{build.variant[2:]}" if name == "cupy" else name] = {"version": version, "from": source}
    return {name: {**pin, "variant": build.variant} for name, pin in pins.items()}


def _guard(pins: dict[str, dict[str, str]], pick: Pick) -> None:
    """Refuse, already when planning, a package that would take the place of a chosen one."""
    for line in pick.goal.stack.extras:
        wanted = as_requirement(line.removeprefix("--constraint "))
        if not wanted or wanted.marker:
            continue
        family = wanted.name.partition("-cu")[0].removesuffix("-mkl")
        name = next((name for name in pins if name.partition("-cu")[0] == family), None)
        if not name:
            continue
        version = pins[name]["version"]
        fits = wanted.specifier.contains(f"{version}+{pins[name]['variant']}", prereleases=True)
        if name != wanted.name or wanted.url or not fits:
            raise Refusal(
                f"The package {wanted} would replace {name} {version}, which the stack {pick.goal.stack.name} is "
                f"built around. To have that version, give it as a SPEC too: '{family}{wanted.specifier or ' @ URL'}'."
                if name == wanted.name
                else f"The package {wanted} would overwrite {name} {version}. Leave it out: the SPEC brings the build.",
                ["framework-stays"],
            )


def _python(pick: Pick) -> str:
    spec = pick.goal.stack.spec("python")
    exact = [c.version for c in spec.versions if c.operator == "==" and numbers(c.version)[2:]] if spec else []
    return f"python {exact[0] if exact else pick.candidate.python}.*"


def _conda(build: Build) -> list[str]:
    if build.source != "conda-forge":
        return list(build.conda)
    if build.component == "cudnn":
        return [f"cudnn {build.version}.*"]
    return [f"pytorch =={build.version} *cpu*", *(f"{name} =={v} *cpu*" for name, v in build.companions.items())]


def _cuda_packages(pick: Pick) -> list[str]:
    candidate, nvcc = pick.candidate, pick.goal.nvcc
    cuda = candidate.cuda
    if not cuda:
        return []
    packages = []
    split = at_least(cuda.series, "12")
    if candidate.needs_runtime and "runtime" in cuda.conda:
        packages += [("cuda-libraries-dev" if nvcc else "cuda-libraries") if split else f"cudatoolkit {cuda.series}.*"]
    if nvcc and "nvcc" in cuda.conda:
        packages += ["cuda-nvcc", "cuda-cudart-dev", "cuda-driver-dev"]
    if packages and split:
        packages += [f"cuda-version {cuda.series}.*"]
    if nvcc:
        # The compiler's own C headers: older than any that nvcc clashes with, and no newer than the host's library.
        sysroot = "2.28" if split and at_least(pick.goal.machine.system.glibc, "2.28") else "2.17"
        packages += [f"gxx_linux-64 {candidate.gcc}.*", f"sysroot_linux-64 {sysroot}.*"]
    return packages


def _extension_archs(pick: Pick) -> list[str]:
    """What to compile for: the machine's GPUs or, where it has none, all that the stack could run on."""
    known = pick.candidate.cuda.archs if pick.candidate.cuda else ()
    usual = next((build.archs for build in pick.candidate.frameworks), known)
    own = {code_for(gpu.capability, known) for gpu in pick.goal.machine.gpus} - {None}
    return sorted(filter(None, own or (arch for arch in usual if arch in known)), key=numbers)
