"""The C and C++ compiler that a stack gets: for nvcc, for a framework that compiles as it runs, or for a build."""

from __future__ import annotations

from ..model.catalog import Build, Catalog, Cuda
from ..model.distributions import Distribution
from ..model.platform import PLATFORM
from ..model.stack import Recipe
from ..model.versions import at_least, is_within, numbers
from .goal import Pick

# From 14, gcc refuses much C that it used to warn of, and pip builds users' source packages with this compiler.
_LAST_LENIENT_GCC = "13"
# From 12, the C++ library's headers no longer include much that older code takes for granted.
_GCC_FOR_OLD_CODE = "11"
_COMPILER, _C_HEADERS = f"gxx_{PLATFORM.conda}", f"sysroot_{PLATFORM.conda}"


def compiler_packages(gcc: str, cuda: Cuda | None, system: Distribution) -> list[str]:
    # Its own C headers: older than any that nvcc clashes with, and no newer than the host's library.
    sysroot = "2.28" if cuda and at_least(cuda.series, "12") and at_least(system.glibc, "2.28") else "2.17"
    return [f"{_COMPILER} {gcc}.*", f"{_C_HEADERS} {sysroot}.*"]


def run_time_compiler(pick: Pick) -> list[str]:
    """Return the packages of the compiler that the stack's builds or sources call, unless it has one for nvcc."""
    cuda, builds, catalog = pick.candidate.cuda, pick.candidate.all_builds, pick.goal.catalog
    is_called = bool(cuda) and any(_needs_compiler(build, catalog) for build in builds)
    if pick.goal.nvcc or not (is_called or pick.goal.compiler):
        return []
    usual = _LAST_LENIENT_GCC if is_called else _GCC_FOR_OLD_CODE
    # A host's own nvcc of the same series is handed this compiler too, when pip builds an extension.
    ceiling = min(usual, (cuda and cuda.max_gcc) or usual, key=numbers)
    gcc = max([ceiling, *(build.min_gcc for build in builds if build.min_gcc)], key=numbers)
    return compiler_packages(gcc, cuda, pick.goal.machine.system)


def without_run_time_compiler(recipe: Recipe) -> Recipe:
    """Return the recipe as a stack or a lock has it that was made before stacks got that compiler."""
    if recipe.get("nvcc"):
        return recipe
    kept = [spec for spec in recipe.get("conda", ()) if spec.partition(" ")[0] not in (_COMPILER, _C_HEADERS)]
    return {**recipe, "conda": kept}


def only_the_compiler_differs(earlier: Recipe, wanted: Recipe) -> bool:
    return without_run_time_compiler(earlier) == without_run_time_compiler(wanted)


def _needs_compiler(build: Build, catalog: Catalog) -> bool:
    known = catalog.software.get(build.component)
    return bool(known and is_within(build.version, known.needs_c_compiler))
