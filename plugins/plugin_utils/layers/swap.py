"""Plans the swap file."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator

from ..inputs.specs import swap_mebibytes
from ..model.errors import BadInput
from ..model.layer import Layer
from ..model.values import text
from .layer import LayerContext, planned_layer

DEFAULT_PATH, DEFAULT_SIZE = "/swapfile", 4096


def layers(context: LayerContext) -> Iterator[Layer]:
    wanted, state, settings = context.request.layer("swap"), context.machine.state, context.request.settings
    if not wanted:
        return
    before = state.layer("swap")
    path = swap_path(settings.get("swap_path") or (before["spec"]["path"] if before else DEFAULT_PATH))
    found = state.swaps.get(path)
    typed = next((clause.version for clause in wanted.versions), None)
    if typed:
        size = swap_mebibytes(typed)
    else:
        size = found["size"] if found and found["size"] else before["spec"]["size"] if before else DEFAULT_SIZE
    version = f"{size}M" if size % 1024 else f"{size // 1024}G"
    spec = {"path": path, "size": size}
    if state.container:
        reason = "a container cannot turn swap on: it shares its host's"
        yield planned_layer("swap", version, None, "skip", {**spec, "skipped": reason})
    elif found == {"size": size, "active": True, "private": True, "in_fstab": True}:
        yield planned_layer("swap", version, None, "keep", spec)
    else:
        # The new file is made beside the old one, which stays until then.
        disk = {} if found and found["size"] == size else {path: size}
        yield planned_layer("swap", version, None, spec=spec, disk=disk)


def swap_path(value: object) -> str:
    path = text(value, "swap_path")
    if not path.startswith("/") or posixpath.basename(path) in ("", ".", "..") or re.search(r"[\x00-\x1f\\]", path):
        raise BadInput(f"swap_path must be a file's full path, such as {DEFAULT_PATH}, not {path!r}.")
    return posixpath.normpath("/" + path.lstrip("/"))
