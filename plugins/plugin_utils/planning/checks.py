"""Which checks a stack or a system layer gets, and what they should expect."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ...module_utils.facts.cuda_libraries import CUDA_LIBRARY, DRIVER_LIBRARY
from ..catalog.software import BASE_CHECKS, HARNESS, KERNEL_CHECK, ROLES, TENSORRT_CHECKS, needs_nvcc
from ..model.check import Check
from ..model.layer import Layer
from ..model.layer_kinds import LAYER_KINDS
from ..model.plan import Plan
from ..model.stack import Stack
from ..model.versions import numbers
from ..solver.fit import archs_to_compile

LIBRARY_NAMES = {"cuda_library": CUDA_LIBRARY, "driver_library": DRIVER_LIBRARY}


def check_files(stack: Stack) -> list[Path]:
    """Return a stack's check programs, in the order of the report, and the files that they read."""
    files = [ROLES / name for name in HARNESS]
    own = [Path(path) for path in stack["check_plan"]["files"]]
    if stack["source"] == "notebook":
        # Only its framework is in question: its kernel is already running, and its files are not ours.
        files += own
    else:
        files += [*(ROLES / name for name in BASE_CHECKS), *own, ROLES / KERNEL_CHECK]
    if "tensorrt" in stack["versions"]:
        files += [ROLES / name for name in TENSORRT_CHECKS]
    has_nvcc = stack["recipe"]["nvcc"] and stack["source"] != "notebook"
    return [path for path in files if has_nvcc or not needs_nvcc(path)]


def missing_checks(stack: Stack) -> list[Check]:
    """Return a failed check for each framework or companion of the stack that the catalog lacks."""
    return [
        {
            "name": name,
            "device": "cpu",
            "status": "failed",
            "detail": f"{name} cannot be checked, as the catalog lacks it. Give the file that adds it: --catalog FILE.",
        }
        for name in stack["check_plan"]["unknown"]
    ]


def layer_check_files(layer: str) -> list[Path]:
    shared = ("cuda_toolkit/files/system_toolkit.py", "cuda_toolkit/files/convolution.h")
    return [ROLES / path for path in (*HARNESS, *shared, *LAYER_KINDS[layer].check_files)]


def bench_files() -> dict[str, str]:
    own = (f"tensorrt/files/{name}" for name in ("engines.py", "resnet.py", "check_bench.py"))
    return texts_of(ROLES / path for path in (*HARNESS, *own))


def texts_of(files: Iterable[Path]) -> dict[str, str]:
    return {path.name: path.read_text(encoding="utf-8") for path in files}


def check_context(stack: Stack, gpu_found: bool, require_gpu: bool) -> dict[str, Any]:
    """Return what the check programs find in harness.CONTEXT."""
    target, check_plan = stack["target"], stack["check_plan"]
    no_gpu = "the stack was asked to leave the GPU alone" if target["gpu_declined"] else None
    return {
        "versions": stack["versions"],
        "gpus": target["gpus"],
        "forced": target["forced"],
        "no_gpu": no_gpu if gpu_found else "no NVIDIA GPU was found",
        "require_gpu": require_gpu,
        "driver_stub": not gpu_found and check_plan["links_to_driver"],
        "frameworks": check_plan["frameworks"],
        "libraries": check_plan["libraries"],
        "library_prefixes": check_plan["library_prefixes"],
        **LIBRARY_NAMES,
    }


def layer_check_context(layer: Layer, plan: Plan, require_gpu: bool) -> dict[str, Any]:
    """Return the same for a layer. It compiles for the plan's GPUs or, with none, for the newest that it knows."""
    proof, gpus = layer["spec"]["proof"], plan["gpus"]
    archs = archs_to_compile((gpu["capability"] for gpu in gpus), proof["archs"])
    no_gpu = None if gpus else "the layer was asked to leave the GPU alone"
    return {
        **proof,
        **LIBRARY_NAMES,
        "archs": archs or [max(proof["archs"], key=numbers)],
        "gpus": gpus,
        "forced": bool(plan.get("forced")),
        "no_gpu": no_gpu if plan["gpu_found"] else "no NVIDIA GPU was found",
        "require_gpu": require_gpu,
    }
