"""Resolves one recipe: conda-forge's half and the wheels, with what a project needs of each."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from ...module_utils.common.scratch import scratch_folder
from ..catalog.names import native_needs
from ..inputs.requirements import as_requirement, likely_name, pinned_version
from ..model.catalog import Catalog
from ..model.project import Moved, moved
from ..model.stack import Mend, Packages, Recipe
from . import old_pip
from .adjusting import Adjuster
from .conda import CondaHalf, kinds_on_conda_forge, resolve_conda
from .holding import conda_specs
from .index_pages import IndexPages
from .nearest import matching
from .tools import ControllerTools
from .wheels import WheelResolver


def resolve_packages(
    recipe: Recipe, glibc: str, keep: Packages, tools: ControllerTools, catalog: Catalog, index: IndexPages
) -> Packages:
    """`keep`: a lock whose packages stay where they still fit, and whose mends still hold."""
    mends = [mend for mend in keep.get("mends", ()) if not _is_overruled(mend, recipe)]
    recipe, moves = _by_where_they_are(_with_mends(recipe, mends), index, tools)

    held = keep.get("held")
    # The two halves are resolved side by side, unless the wheels must suit a Python package from conda-forge.
    waits = "asked_conda" in recipe or any(pin["from"] == "conda-forge" for pin in recipe["pins"].values())

    def conda_half(wanted: Recipe) -> CondaHalf:
        if held and not waits and held["conda_specs"] == conda_specs(wanted):
            return CondaHalf(keep["conda"], [], [])
        return resolve_conda(wanted, glibc, keep["conda"], tools, catalog)

    with ThreadPoolExecutor(1) as pool, scratch_folder() as work:
        conda = pool.submit(conda_half, recipe)
        resolver = WheelResolver(recipe, conda.result().provided if waits else [], glibc, tools, catalog, work)
        if held:
            resolver.hold(keep["wheels"], held)
        if recipe["python"] != old_pip.SERIES and ("as_of" in recipe or "leeway" in recipe):
            adjuster = Adjuster(resolver, index)
            wheels = adjuster.resolve(keep["wheels"])
            moves += adjuster.moved.values()
        else:
            wheels = resolver.resolve(keep["wheels"])
        half = conda.result()
    there = {row["name"] for row in half.rows}
    needs = [name for row in wheels if "leeway" in recipe for name in native_needs(row["name"], row["version"])]
    if not there.issuperset(needs):
        # A held lock may have some of them from an earlier pass like this one.
        missing = [name for name in dict.fromkeys(needs) if held or name not in there]
        half = conda_half({**recipe, "native": [*recipe.get("native", ()), *missing]})
    found: Packages = {
        "conda": half.rows,
        "wheels": wheels,
        "index_options": resolver.index_options,
        "build_constraints": recipe["build_constraints"],
    }
    moves = [*moves, *half.moved, *(_as_a_move(mend, found) for mend in mends)]
    if held:
        moves = [*held["moved"], *(move for move in moves if move not in held["moved"])]
    if moves:
        found["moved"] = moves
    if mends:
        found["mends"] = mends
    return found


def _is_overruled(mend: Mend, recipe: Recipe) -> bool:
    """Tell whether the request has since pinned the package, or the solver has."""
    lines = filter(None, map(as_requirement, recipe["extras"]))
    pinned = {*recipe["pins"], *(wanted.name for wanted in lines if wanted.url or pinned_version(wanted))}
    return not mend["is_native"] and likely_name(mend["line"]) in pinned


def _with_mends(recipe: Recipe, mends: Sequence[Mend]) -> Recipe:
    if not mends:
        return recipe
    wheels, native = ([mend["line"] for mend in mends if mend["is_native"] == kind] for kind in (False, True))
    changed: Recipe = {**recipe, "extras": [*recipe["extras"], *wheels], "native": [*recipe.get("native", ()), *native]}
    if leeway := recipe.get("leeway"):
        optional = [name for name in leeway["optional"] if name not in map(likely_name, wheels)]
        changed["leeway"] = {**leeway, "optional": optional}
    return changed


def _as_a_move(mend: Mend, found: Packages) -> Moved:
    name = likely_name(mend["line"])
    rows = found["conda"] if mend["is_native"] else found["wheels"]
    return moved(name, mend["before"], next((row["version"] for row in rows if row["name"] == name), None), mend["why"])


def _by_where_they_are(recipe: Recipe, index: IndexPages, tools: ControllerTools) -> tuple[Recipe, list[Moved]]:
    """Take each of conda's names that the catalog does not know from conda-forge, unless PyPI has that very release."""
    names = recipe["leeway"]["from_conda"] if "leeway" in recipe else []
    if not names:
        return recipe, []
    kinds = kinds_on_conda_forge(names, tools)
    index.fetch(names)
    extras, native, python, moves = [], [], [], []
    for line in recipe["extras"]:
        wanted = as_requirement(line)
        if not wanted or wanted.name not in names:
            extras.append(line)
            continue
        kind, releases = kinds.get(wanted.name), index.releases(wanted.name)
        spec = f"{kind.name if kind else wanted.name} {wanted.specifier}".strip()
        if kind and not kind.is_python:
            native.append(spec)
        elif releases is None or matching(releases, wanted.specifier):
            extras.append(line)
        elif kind:
            python.append(spec)
        else:
            why = "neither conda-forge nor PyPI has it, and no other channel is used"
            moves.append(moved(wanted.name, str(wanted.specifier) or None, None, why))
    changed: Recipe = {**recipe, "extras": extras, "native": [*recipe.get("native", ()), *native, *python]}
    if python:
        changed.setdefault("asked_conda", [])
    return changed, moves
