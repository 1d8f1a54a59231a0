"""What to benchmark: the dlstack_bench_* variables, checked."""

from __future__ import annotations

import mmap
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..model.errors import BadInput
from ..model.values import text, texts, user_path
from ..model.versions import at_least
from .specs import parse_system_spec, with_version

STACK = "dlstack-bench"
# What people give in place of a model, by its first bytes.
_IMPOSTORS = {
    b"version https://git-lfs": "a Git LFS pointer. Fetch the model itself, with git lfs pull",
    b"\x1f\x8b": "a compressed archive. Unpack it, and give the .onnx file inside",
    b"PK": "a zip archive or a PyTorch checkpoint. Export it to ONNX first",
    b"<": "a web page. Download the raw file",
}

# A tensor's entry with the key "location", up to the length of its value.
_LOCATION = re.compile(rb"\x0a\x08location\x12([\x01-\x7f])")


@dataclass(frozen=True)
class Bench:
    model: str | None  # None: the built-in ResNet-50
    batch: int | None
    shapes: Mapping[str, list[int]]
    tensorrt: str | None  # a SPEC

    def weight_files(self) -> list[str]:
        """Return the files beside the model that hold its weights, as PyTorch's exporter writes them by default."""
        if not self.model:
            return []
        with open(self.model, "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
            names = {os.fsdecode(data[at.end() : at.end() + at[1][0]]) for at in _LOCATION.finditer(data)}
        # A node's or the model's own metadata may have such an entry too; onnx names any file that it then misses.
        beside = {path.name for path in Path(self.model).parent.iterdir() if path.is_file()}
        return sorted(names & beside)

    def request(self, for_gpu: bool, glibc: str | None = None) -> dict[str, Any]:
        """Return the variables that make the benchmark's stack, whatever else the inventory asks for."""
        tensorrt = [self.tensorrt or "tensorrt"] if self.tensorrt or for_gpu else []
        python, packages = "python", ["onnx>=1.13", "onnxruntime"]
        if glibc and not at_least(glibc, "2.27"):
            # ONNX Runtime 1.16 is the last for such a host. It cannot load NumPy 2, though it does not say so.
            python, packages = "python<3.12", [*packages, "numpy<2"]
        return {
            "dlstack_profile": "local",
            "dlstack_system": [],
            "dlstack_name": STACK,
            "dlstack_specs": [*tensorrt, python],
            "dlstack_with": packages,
            "dlstack_requirements": [],
            **dict.fromkeys(("dlstack_skip_stacks", "dlstack_system_upgrade", "dlstack_from")),
            **dict.fromkeys(("dlstack_adopt", "dlstack_desktop", "dlstack_shared")),
            **dict.fromkeys(f"dlstack_{key}" for key in ("as_of", "port", "import", "smoke", "conda", "without")),
        }


def parse_bench(variable: Callable[[str], Any]) -> Bench:
    def get(name: str) -> str:
        value = variable(f"dlstack_bench_{name}")
        return text("" if value is None else value, f"dlstack_bench_{name}")

    batch, version = get("batch"), get("tensorrt")
    if batch and not re.fullmatch(r"[1-9]\d{0,5}", batch):
        raise BadInput(f"The batch must be a whole number from 1 to 999999, not {batch!r}.")
    return Bench(
        model=_model(get("model")) if get("model") else None,
        batch=int(batch) if batch else None,
        shapes=dict(map(_shape, texts(variable("dlstack_bench_shape"), "dlstack_bench_shape"))),
        tensorrt=str(parse_system_spec(with_version("tensorrt", version))) if version else None,
    )


def _model(typed: str) -> str:
    path = user_path(typed).absolute()
    try:
        with path.open("rb") as file:
            start = file.read(32)
    except OSError as error:
        raise BadInput(f"The model {typed} cannot be read: {error.strerror}.") from None
    # A model starts with its first field, the version of its format.
    if not start.startswith(b"\x08"):
        known = (f" It is {what}." for mark, what in _IMPOSTORS.items() if start.lstrip().startswith(mark))
        raise BadInput(f"{typed} is not an ONNX model.{next(known, '' if start else ' It is empty.')}")
    return str(path)


def _shape(typed: str) -> tuple[str, list[int]]:
    name, _, sizes = typed.rpartition("=")
    if not name or not re.fullmatch(r"[1-9]\d*([x,][1-9]\d*)*", sizes):
        raise BadInput(
            f"{typed!r} is not a shape. Give an input's name and its sizes after the batch: images=3x224x224."
        )
    return name, [int(size) for size in re.split(r"[x,]", sizes)]
