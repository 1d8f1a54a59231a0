"""Plans the swap file."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator

from ..model.errors import BadInput
from ..model.values import text
from .layer import Layer, LayerContext

DEFAULT_PATH, DEFAULT_SIZE = "/swapfile", 4096


def layers(context: LayerContext) -> Iterator[Layer]:
    wanted, state, settings = context.request.layer("swap"), context.machine.state, context.request.settings
    if not wanted:
        return
    before = state.layer("swap")
    path = swap_path(settings.get("swap_path") or (before["spec"]["path"] if before else DEFAULT_PATH))
    found = state.swaps.get(path, {})
    typed = next((clause.version for clause in wanted.versions), None)
    if settings.get("swap_size") and (not typed or wanted in context.request.implied):
        typed = text(settings["swap_size"], "swap_size")
    size = _mebibytes(typed) if typed else found.get("size") or (before["spec"]["size"] if before else DEFAULT_SIZE)
    version = f"{size}M" if size % 1024 else f"{size // 1024}G"
    spec = {"path": path, "size": size}
    if state.container:
        reason = "a container cannot turn swap on: it shares its host's"
        yield Layer("swap", version, None, "skip", {**spec, "skipped": reason})
    elif found == {"size": size, "active": True, "private": True, "in_fstab": True}:
        yield Layer("swap", version, None, "keep", spec)
    else:
        # The new file is made beside the old one, which stays until then.
        yield Layer("swap", version, None, spec=spec, disk={} if found.get("size") == size else {path: size})


def swap_path(value: object) -> str:
    path = text(value, "swap_path")
    if not path.startswith("/") or posixpath.basename(path) in ("", ".", "..") or re.search(r"[\x00-\x1f\\]", path):
        raise BadInput(f"swap_path must be a file's full path, such as {DEFAULT_PATH}, not {path!r}.")
    return posixpath.normpath("/" + path.lstrip("/"))


def _mebibytes(typed: str) -> int:
    match = re.fullmatch(r"(\d{1,7}) ?([MG])i?B?", typed, re.IGNORECASE)
    if not match or not int(match[1]):
        raise BadInput(f"{typed!r} is not a swap size. Write one such as 4G or 512M.")
    return int(match[1]) * (1024 if match[2].upper() == "G" else 1)
