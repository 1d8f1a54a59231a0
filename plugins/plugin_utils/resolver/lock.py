"""Gives each planned stack its lock: the installed one if it still serves, else a new one."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator

from ...module_utils.common.hashes import key_of
from ...module_utils.common.scratch import scratch_folder
from ..inputs.lock_rows import check_packages
from ..inputs.requirements import likely_name
from ..model.catalog import SOURCES, Catalog
from ..model.errors import BadInput, Refusal, Unavailable, listed
from ..model.stack import Packages, Recipe, Stack, StackRecord, Wheel, is_dated_anew
from ..model.versions import numbers
from ..solver.checkout import without_checkout
from ..solver.source_builds import having, strongest
from .addresses import with_addresses, without_addresses
from .holding import resolved_around
from .index_pages import IndexPages
from .packages import resolve_packages
from .pythons import on_the_best_python
from .settling import settled
from .tools import ControllerTools

_NO_DATES = "the package index tells no dates, so only the best-known packages are held back."
_NO_DATES_FOR_OLD_PIP = "pip for Python 3.5 heeds no dates."
_RUN_REPLACES = (
    "`run` takes a whole request. To add a package and keep the others, use `dlstack add {name} PACKAGE`. "
    "`dlstack rollback {name}` brings them back."
)
_NOTHING: Packages = {"conda": [], "wheels": [], "index_options": [], "build_constraints": []}


def with_lock(
    stack: Stack,
    installed: StackRecord | None,
    upgrade: bool,
    glibc: str,
    tools: ControllerTools,
    catalog: Catalog,
    needs: Callable[[], dict[str, list[str]]] = dict,
) -> Stack:
    """Return the stack, or the first of its fallbacks whose source answers, with `lock` and exact `versions`.

    `needs` asks the host what its installed packages require.
    """
    _require_plain_path(stack)
    if stack.get("locked"):
        return {**stack, "lock": _as_locked(stack, installed, tools), "warnings": []}
    if "change" in stack and installed and installed["recipe"] != stack["recipe"]:
        return resolved_around(stack, installed, needs(), lambda keep: resolved(stack, keep, glibc, tools, catalog))
    upgrade = upgrade and "change" not in stack
    fallbacks = [other for other in stack["fallbacks"] if not (upgrade and _is_older(other, installed, catalog))]
    is_by_the_user = stack["project"]["is_dated_by_user"] if "project" in stack else True
    starts_anew = upgrade or (installed and is_dated_anew(installed, stack["recipe"].get("as_of"), is_by_the_user))
    earlier = None if starts_anew else installed
    if earlier and earlier["recipe"] == stack["recipe"]:
        found = settled(stack, earlier["lock"])
    elif not upgrade and (cached := _from_the_cache([stack, *fallbacks], glibc, tools)):
        found = cached
    else:
        found = resolved({**stack, "fallbacks": fallbacks}, earlier["lock"] if earlier else None, glibc, tools, catalog)
    _add_to_the_cache(found, glibc, tools)
    before = installed["recipe"]["extras"] if installed else []
    if dropped := [line for line in before if line not in found["recipe"]["extras"] and not _has_moved(line, found)]:
        found["warnings"].append(f"No longer asked for, and so left out of {stack['name']}: {', '.join(dropped)}.")
        if any(line not in before for line in found["recipe"]["extras"]):
            found["warnings"].append(_RUN_REPLACES.format(name=stack["name"]))
    return found


def _has_moved(line: str, stack: Stack) -> bool:
    return "project" in stack and likely_name(line) in (row["name"] for row in stack["lock"]["wheels"])


def resolved(stack: Stack, keep: Packages | None, glibc: str, tools: ControllerTools, catalog: Catalog) -> Stack:
    """Ask the sources, each in turn. `keep`: a lock whose packages stay where they still fit."""
    setbacks: list[Unavailable] = []
    for option in (stack, *stack["fallbacks"]):
        try:
            found = _with_its_compiler(option, glibc, keep or _NOTHING, tools, catalog)
        except Unavailable as setback:
            setbacks.append(setback)
            continue
        found["warnings"] += [*_built_for_want_of_a_wheel(found), *_unjudged_frameworks(found, catalog)]
        if setbacks:
            used = f"Used {SOURCES[str(option['source'])]} instead."
            found["warnings"].append(" ".join([*map(_first_line, setbacks), used]))
        return found
    # If any source was out of reach, nobody can say that nothing fits.
    exit_code = min(setback.exit_code for setback in setbacks)
    raise Unavailable("\n".join(dict.fromkeys(map(str, setbacks))), exit_code)


def _with_its_compiler(option: Stack, glibc: str, keep: Packages, tools: ControllerTools, catalog: Catalog) -> Stack:
    """Resolve the stack and, if a package turns out to need a compiler that it lacks, once more with that."""
    index = IndexPages(option["recipe"]["extras"], glibc, tools)
    # An installed stack keeps its Python.
    option = option if keep["wheels"] else on_the_best_python(option, index)

    def resolve(recipe: Recipe, kept: Packages) -> Packages:
        portable = without_checkout(recipe)
        found: Packages = tools.once(
            [portable, glibc, kept], lambda: resolve_packages(portable, glibc, kept, tools, catalog, index)
        )
        return found

    lock = resolve(option["recipe"], keep)
    # The host's own compiler knows the host's headers, but only the stack's is sure to suit its framework.
    built = [
        row
        for row in lock["wheels"]
        if "compiles" in row and (_is_against_a_framework(row) or not option.get("host_compiles"))
    ]
    compiler = strongest({row["compiles"] for row in built}, has_cuda=bool(option["recipe"]["cuda"]))
    if problem := option.get("with_compiler", {}).get(compiler or "", {}).get("problem"):
        names = listed(row["name"] for row in built if row["compiles"] == compiler)
        raise Unavailable(f"{names} must be built from source, with {compiler}. {problem}", Refusal.exit_code)
    changed = having(compiler, option)
    if changed["recipe"] != option["recipe"]:
        lock = resolve(changed["recipe"], {**keep, **lock, "conda": keep["conda"]})
    found = settled(changed, lock)
    if "as_of" in found["recipe"] and (found["recipe"]["python"] == "3.5" or not index.tells_dates):
        found["warnings"].append(
            f"{found['name']} is not as of {found['recipe']['as_of']}: "
            + (_NO_DATES_FOR_OLD_PIP if index.tells_dates else _NO_DATES)
        )
    return found


def _is_against_a_framework(row: Wheel) -> bool:
    return "extension" in row and bool(row["extension"]["against"])


def _built_for_want_of_a_wheel(stack: Stack) -> Iterator[str]:
    for row in stack["lock"]["wheels"]:
        pin = stack["recipe"]["pins"].get(row["name"])
        if "extension" in row and pin and (place := pin.get("makers")):
            yield f"{row['name']} is built from source: {place} does not answer, or has no wheel for this stack."


def _unjudged_frameworks(stack: Stack, catalog: Catalog) -> Iterator[str]:
    for row in stack["lock"]["wheels"]:
        known = catalog.software_of(row["name"])
        if known and known.name in catalog.frameworks and known.name not in stack["versions"]:
            yield (
                f"{row['name']} {row['version']} comes into {stack['name']} as an ordinary package, so it is neither "
                f"matched with this host nor checked. To have that done, add the SPEC {known.name}."
            )


def _as_locked(stack: Stack, installed: StackRecord | None, tools: ControllerTools) -> Packages:
    if installed and without_addresses(installed["lock"], installed["recipe"]) == stack["lock"]:
        return installed["lock"]
    return stack["lock"] if tools.archive.sealed else with_addresses(stack["lock"], stack["recipe"], tools)


def _require_plain_path(stack: Stack) -> None:
    """Refuse special characters: conda's packages paste their prefix, unescaped, into source, scripts and paths."""
    path = stack["path"]
    if special := re.search(r"""['"`$\\:;&|<>\x00-\x1f]""", path):
        raise BadInput(
            f"A stack's path cannot hold {special[0]!r}, as {path} would. Set DLSTACK_HOME to another folder."
        )


def _is_older(fallback: Stack, installed: StackRecord | None, catalog: Catalog) -> bool:
    """Tell whether a fallback would turn an upgrade into a downgrade, as when an index is down for an hour."""
    before, after = installed["versions"] if installed else {}, fallback["versions"]
    names = [name for name, known in catalog.frameworks.items() if known.source_order]
    return any(numbers(after[name]) < numbers(before[name]) for name in names if name in before and name in after)


def _from_the_cache(options: list[Stack], glibc: str, tools: ControllerTools) -> Stack | None:
    for option in (
        own
        for stack in options
        for other in (stack, *stack.get("other_pythons", ()))
        for own in _with_any_compiler(other)
    ):
        if file := tools.archive.find(_cache_key(option, glibc)):
            packages = json.loads(file.read_text(encoding="utf-8"))
            check_packages(packages, file)
            return settled(option, packages)
    return None


def _with_any_compiler(stack: Stack) -> list[Stack]:
    return [stack, *(having(compiler, stack) for compiler in stack.get("with_compiler", ()))]


def _add_to_the_cache(stack: Stack, glibc: str, tools: ControllerTools) -> None:
    if tools.archive:
        with scratch_folder() as work:
            (work / "lock.json").write_text(json.dumps(stack["lock"], sort_keys=True), encoding="utf-8")
            tools.archive.keep(_cache_key(stack, glibc), work / "lock.json")


def _cache_key(option: Stack, glibc: str) -> str:
    return f"locks/{key_of([without_checkout(option['recipe']), glibc])}"


def _first_line(error: Exception) -> str:
    return str(error).splitlines()[0].rstrip(".:") + "."
