"""Which checks a stack or a system layer gets, and what they should expect."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from ..catalog.lookup import links_to_driver
from ..model.catalog import FRAMEWORK_ROLES
from ..model.layer_kinds import LAYER_KINDS
from ..model.versions import code_for, numbers

ROLES = Path(__file__).parents[3] / "roles"

_HARNESS = ("stack/files/harness.py", "stack/files/fatbin.py", "stack/files/answers.py")


def check_files(stack: Mapping[str, Any]) -> list[Path]:
    """Each role keeps its checks in files/; those named *_nvcc.py need a compiler. They are reported in this order."""
    roles = ["stack", *(role for name, role in FRAMEWORK_ROLES.items() if name in stack["versions"]), "jupyter"]
    files = [path for role in roles for path in sorted((ROLES / role / "files").iterdir()) if path.is_file()]
    if "tensorrt" in stack["versions"]:
        files += [ROLES / "tensorrt/files" / name for name in ("engines.py", "check_tensorrt.py")]
    if stack["source"] == "notebook":
        # Only its torch is in question: its kernel is already running, and its files are not ours.
        return [path for path in files if not path.name.startswith("check_") or path.name == "check_torch.py"]
    return [path for path in files if stack["recipe"]["nvcc"] or not path.name.endswith("_nvcc.py")]


def layer_check_files(layer: str) -> list[Path]:
    shared = ("cuda_toolkit/files/system_toolkit.py", "cuda_toolkit/files/convolution.h")
    return [ROLES / path for path in (*_HARNESS, *shared, *LAYER_KINDS[layer].check_files)]


def bench_files() -> dict[str, str]:
    own = (f"tensorrt/files/{name}" for name in ("engines.py", "resnet.py", "check_bench.py"))
    return texts_of(ROLES / path for path in (*_HARNESS, *own))


def texts_of(files: Iterable[Path]) -> dict[str, str]:
    return {path.name: path.read_text(encoding="utf-8") for path in files}


def check_context(stack: Mapping[str, Any], gpu_found: bool, require_gpu: bool) -> dict[str, Any]:
    target = stack["target"]
    no_gpu = "the stack was asked to leave the GPU alone" if target["gpu_declined"] else None
    return {
        "versions": stack["versions"],
        "gpus": target["gpus"],
        "forced": target["forced"],
        "no_gpu": no_gpu if gpu_found else "no NVIDIA GPU was found",
        "require_gpu": require_gpu,
        "driver_stub": not gpu_found and links_to_driver(stack),
    }


def layer_check_context(layer: Mapping[str, Any], plan: Mapping[str, Any], require_gpu: bool) -> dict[str, Any]:
    """Programs are built for the plan's GPUs or, where it has none, for the newest that the toolkit knows."""
    proof, gpus = layer["spec"]["proof"], plan["gpus"]
    archs = {arch for gpu in gpus if (arch := code_for(gpu["capability"], proof["archs"]))}
    no_gpu = None if gpus else "the layer was asked to leave the GPU alone"
    return {
        **proof,
        "archs": sorted(archs, key=numbers) or [max(proof["archs"], key=numbers)],
        "gpus": gpus,
        "forced": bool(plan.get("forced")),
        "no_gpu": no_gpu if plan["gpu_found"] else "no NVIDIA GPU was found",
        "require_gpu": require_gpu,
    }
