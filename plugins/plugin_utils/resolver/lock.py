"""Gives each planned stack its lock: the installed one if it still serves, else a new one."""

from __future__ import annotations

import json
import re
import tempfile
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from ...module_utils.common.hashes import key_of
from ..model.catalog import SOURCES
from ..model.errors import BadInput
from ..model.versions import numbers
from .addresses import with_addresses, without_addresses
from .conda import resolve_conda
from .tools import ControllerTools, Unavailable
from .wheels import WheelResolver

Stack = dict[str, Any]
Lock = dict[str, Any]


def with_lock(
    stack: Stack, installed: Mapping[str, Any] | None, upgrade: bool, glibc: str, tools: ControllerTools
) -> Stack:
    """The stack, or the first of its fallbacks whose source answers, with `lock` and exact `versions`."""
    _require_plain_path(stack)
    if stack.get("locked"):
        return {**stack, "lock": _as_locked(stack, installed, tools), "warnings": []}
    options = [stack, *(other for other in stack["fallbacks"] if not (upgrade and _is_older(other, installed)))]
    earlier = None if upgrade else installed
    if earlier and earlier["recipe"] == stack["recipe"]:
        found = _settled(stack, earlier["lock"])
    elif not upgrade and (archived := _archived(options, glibc, tools)):
        found = _settled(*archived)
    else:
        found = resolved({**stack, "fallbacks": options[1:]}, earlier["lock"] if earlier else None, glibc, tools)
    _archive(found, found["lock"], glibc, tools)
    dropped = [line for line in (installed or found)["recipe"]["extras"] if line not in found["recipe"]["extras"]]
    if dropped:
        found["warnings"].append(f"No longer asked for, and so left out of {stack['name']}: {', '.join(dropped)}.")
    return found


def resolved(stack: Mapping[str, Any], keep: Mapping[str, Any] | None, glibc: str, tools: ControllerTools) -> Stack:
    """Asks the sources, each in turn. `keep`: a lock whose packages stay where they still fit."""
    setbacks: list[Unavailable] = []
    for option in (stack, *stack["fallbacks"]):
        try:
            lock = _resolve(option["recipe"], glibc, keep or {"conda": [], "wheels": []}, tools)
        except Unavailable as setback:
            setbacks.append(setback)
        else:
            warning = " ".join([*map(_first_line, setbacks), f"Used {SOURCES[option['source']]} instead."])
            return _settled(option, lock, *[warning] * bool(setbacks))
    raise Unavailable("\n".join(dict.fromkeys(map(str, setbacks))), setbacks[0].exit_code)


def _settled(option: Mapping[str, Any], lock: Lock, *warnings: str) -> Stack:
    versions = exact_versions(option["versions"], lock)
    return {**option, "fallbacks": [], "lock": lock, "versions": versions, "warnings": list(warnings)}


def _as_locked(stack: Stack, installed: Mapping[str, Any] | None, tools: ControllerTools) -> Lock:
    if installed and without_addresses(installed["lock"], installed["recipe"]) == stack["lock"]:
        return dict(installed["lock"])
    return dict(stack["lock"]) if tools.archive.sealed else with_addresses(stack["lock"], stack["recipe"], tools)


def exact_versions(planned: Mapping[str, str], lock: Mapping[str, Any]) -> dict[str, str]:
    """The plan's versions, with what only resolution settles."""
    found = {row["name"].partition("-cu1")[0]: row["version"] for row in (*lock["conda"], *lock["wheels"])}
    settled = {"numpy": found.get("numpy"), "cudnn": found.get("nvidia-cudnn") or found.get("cudnn")}
    return {**planned, **{name: version for name, version in settled.items() if version}}


def _require_plain_path(stack: Stack) -> None:
    """conda's packages paste their prefix, unescaped, into Python source, shell scripts and search paths."""
    path = stack["path"]
    if special := re.search(r"""['"`$\\:;&|<>\x00-\x1f]""", path):
        raise BadInput(
            f"A stack's path cannot hold {special[0]!r}, as {path} would. Set DLSTACK_HOME to another folder."
        )


def _is_older(fallback: Stack, installed: Mapping[str, Any] | None) -> bool:
    """An index that is down for an hour must not turn an upgrade into a downgrade."""
    return bool(installed and numbers(fallback["versions"]["torch"]) < numbers(installed["versions"].get("torch", "0")))


def _archived(options: list[Stack], glibc: str, tools: ControllerTools) -> tuple[Stack, Lock] | None:
    for option in options:
        if file := tools.archive.find(_shelf(option, glibc)):
            return option, json.loads(file.read_text(encoding="utf-8"))
    return None


def _archive(option: Stack, lock: Lock, glibc: str, tools: ControllerTools) -> None:
    if tools.archive:
        with tempfile.TemporaryDirectory(prefix="dlstack-") as work:
            Path(work, "lock.json").write_text(json.dumps(lock, sort_keys=True), encoding="utf-8")
            tools.archive.keep(_shelf(option, glibc), Path(work, "lock.json"))


def _shelf(option: Stack, glibc: str) -> str:
    return f"locks/{key_of([option['recipe'], glibc])}"


def _resolve(recipe: Mapping[str, Any], glibc: str, keep: Mapping[str, Any], tools: ControllerTools) -> Lock:
    lock: Lock = tools.once([recipe, glibc, keep], lambda: _ask_the_sources(recipe, glibc, keep, tools))
    return lock


def _ask_the_sources(recipe: Mapping[str, Any], glibc: str, keep: Mapping[str, Any], tools: ControllerTools) -> Lock:
    with ThreadPoolExecutor(1) as pool, tempfile.TemporaryDirectory(prefix="dlstack-") as work:
        conda = pool.submit(resolve_conda, recipe, glibc, keep["conda"], tools)
        # The two halves are resolved side by side, unless the wheels must suit a framework from conda-forge.
        waits = any(pin["from"] == "conda-forge" for pin in recipe["pins"].values())
        resolver = WheelResolver(recipe, conda.result()[1] if waits else [], glibc, tools, Path(work))
        wheels = resolver.resolve(keep["wheels"])
        return {
            "conda": conda.result()[0],
            "wheels": wheels,
            "index_options": resolver.index_options,
            "build_constraints": recipe["build_constraints"],
        }


def _first_line(error: Exception) -> str:
    return str(error).splitlines()[0].rstrip(".:") + "."
