"""Turns a solved stack into what to ask of conda-forge and of the wheel indexes."""

from __future__ import annotations

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

from ..inputs.requirements import as_requirement, likely_name
from ..model.catalog import Build, Catalog, Extra
from ..model.stack import Recipe
from ..model.versions import at_least, numbers
from .checkout import checkout_on
from .compiler import compiler_packages, only_the_compiler_differs, run_time_compiler
from .cuda_libraries import library_wheels, needs_runtime
from .fit import archs_to_compile
from .goal import Pick
from .pins import pins_of, refuse_replacements
from .rules import needs_runfile

# The kernel that Jupyter starts, with plots.
KERNEL = ("ipykernel", "matplotlib")


def recipe(pick: Pick) -> Recipe:
    """Return what to install. Equal recipes give equal stacks, so it holds nothing that may vary without a rebuild."""
    wanted = new_recipe(pick)
    # An installed stack is not rebuilt for the compiler alone. Under --upgrade, the goal has no earlier choice.
    record = pick.goal.machine.installed.get(pick.goal.stack.name) if pick.goal.installed else None
    if record and "recipe" in record and only_the_compiler_differs(record["recipe"], wanted):
        return record["recipe"]
    return wanted


def new_recipe(pick: Pick) -> Recipe:
    candidate, goal = pick.candidate, pick.goal
    assert candidate.python
    cuda, builds = candidate.cuda, candidate.all_builds
    pins = pins_of(pick)
    refuse_replacements(pins, pick)
    additions = _additions(pick)
    pinned_by_user = {
        wanted.name for wanted in map(as_requirement, goal.stack.extras) if wanted and (wanted.specifier or wanted.url)
    }
    runfiles = (cuda.runfile, *cuda.patches) if cuda and needs_runfile(candidate, goal) else ()
    helps = [*(line for extra in additions for line in extra.wheels), *(line for own in builds for line in own.helps)]
    found: Recipe = {
        "python": candidate.python,
        "cuda": cuda.series if cuda else None,
        "conda": [
            _python(pick),
            *_cuda_packages(pick),
            *(spec for build in builds for spec in _conda(build, goal.catalog)),
            *dict.fromkeys(spec for extra in additions for spec in extra.conda),
            *run_time_compiler(pick),
        ],
        "pins": pins,
        "wheels": _wheels(pick),
        "extras": _extras(pick),
        "helps": [line for line in dict.fromkeys(helps) if Requirement(line).name not in pinned_by_user],
        "build_constraints": [line for build in builds for line in build.build_constraints],
        "runfiles": [dict(file) for file in runfiles if file],
        "nvcc": goal.nvcc,
        "archs": _extension_archs(pick) if goal.nvcc else [],
    }
    if sdists := sorted({name for build in builds for name in build.sdists}):
        found["sdists"] = sdists
    if any(build.cuda and goal.catalog.frameworks[build.component].uses_xla for build in candidate.frameworks):
        found["xla"] = True
    return _with_project(found, pick)


def _with_project(found: Recipe, pick: Pick) -> Recipe:
    stack, project = pick.goal.stack, pick.goal.stack.project
    if stack.as_of:
        found["as_of"] = stack.as_of
    if project and stack.may_move_pins:
        fixed = [*map(likely_name, stack.requirements), *(name for name in project.typed if name == "numpy")]
        found["leeway"] = {
            "fixed": fixed,
            "optional": sorted(set(project.optional)),
            "from_conda": list(project.from_conda),
        }
    if stack.native:
        found["native"] = list(stack.native)
    if stack.conda:
        found["asked_conda"] = list(stack.conda)
    if stack.editable:
        found["editable"] = list(stack.editable)
    if stack.folders and stack.place:
        found["folders"] = list(stack.folders)
        found["checkout"] = checkout_on(pick.goal.machine, stack.name, stack.place, stack.folders)
    return found


def _extras(pick: Pick) -> list[str]:
    """Return the user's other packages. 0.1.0 repeated those of a file that is included twice: that is no change."""
    asked = pick.goal.stack.extras
    record = pick.goal.machine.installed.get(pick.goal.stack.name)
    installed = record["recipe"]["extras"] if record and "recipe" in record else []
    return list(installed if list(dict.fromkeys(installed)) == list(dict.fromkeys(asked)) else asked)


def _wheels(pick: Pick) -> list[str]:
    candidate, goal = pick.candidate, pick.goal
    numpy = SpecifierSet(",".join([*(build.numpy for build in candidate.all_builds), str(goal.numpy)]))
    if (spec := goal.spec("numpy")) and str(spec.versions) == f"=={candidate.numpy}":
        numpy = SpecifierSet(f"=={candidate.numpy}.*")
    wheels = ["pip", f"numpy{numpy}", *KERNEL, *(wheel for build in candidate.all_builds for wheel in build.wheels)]
    wheels += library_wheels(candidate)
    if goal.nvcc:
        wheels += ["ninja", "setuptools", "wheel"]
    if goal.spec("jupyter"):
        wheels.append("jupyterlab")
    return wheels


def _additions(pick: Pick) -> list[Extra]:
    """Return the catalog's additions for the user's other packages, and for pairs of the stack's own."""
    asked = {wanted.name for wanted in map(as_requirement, pick.goal.stack.extras) if wanted}
    versions = pick.candidate.versions

    def is_held(line: str) -> bool:
        wanted = Requirement(line)
        return wanted.name in versions and wanted.specifier.contains(versions[wanted.name], prereleases=True)

    extras = pick.goal.catalog.extras.values()
    return [extra for extra in extras if (extra.package in asked or is_held(extra.package)) and is_held(extra.beside)]


def _python(pick: Pick) -> str:
    spec = pick.goal.stack.spec("python")
    exact = [c.version for c in spec.versions if c.operator == "==" and numbers(c.version)[2:]] if spec else []
    return f"python {exact[0] if exact else pick.candidate.python}.*"


def _conda(build: Build, catalog: Catalog) -> list[str]:
    if build.source != "conda-forge":
        return list(build.conda)
    if build.component == "cudnn":
        return [f"cudnn {build.version}.*"]
    versions = {build.component: build.version, **build.companions}
    return [*(f"{catalog.conda_name(name)} =={version} *cpu*" for name, version in versions.items()), *build.conda]


def _cuda_packages(pick: Pick) -> list[str]:
    candidate, nvcc = pick.candidate, pick.goal.nvcc
    cuda = candidate.cuda
    if not cuda:
        return []
    packages = []
    split = at_least(cuda.series, "12")  # from then on, conda-forge has the toolkit in many packages
    if needs_runtime(candidate, pick.goal.catalog) and "runtime" in cuda.conda:
        libraries = "cuda-libraries-dev" if nvcc else "cuda-libraries"
        packages.append(libraries if split else f"cudatoolkit {cuda.series}.*")
    if nvcc and "nvcc" in cuda.conda:
        packages += ["cuda-nvcc", "cuda-cudart-dev", "cuda-driver-dev"]
    if packages and split:
        packages += [f"cuda-version {cuda.series}.*"]
    if nvcc:
        packages += compiler_packages(str(candidate.gcc), cuda, pick.goal.machine.system)
    return packages


def _extension_archs(pick: Pick) -> list[str]:
    """Return what to compile for: the machine's GPUs or, where it has none, all that the stack could run on."""
    known = pick.candidate.cuda.archs if pick.candidate.cuda else ()
    usual = next((build.archs for build in pick.candidate.frameworks if build.archs), known)
    own = archs_to_compile((gpu.capability for gpu in pick.goal.machine.gpus), known)
    return own or sorted((arch for arch in usual if arch in known), key=numbers)
