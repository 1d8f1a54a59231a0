"""Which checks a stack or a system layer gets, and what they should expect."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from ...module_utils.facts.cuda_libraries import CUDA_LIBRARY, DRIVER_LIBRARY
from ..catalog.software import (
    BASE_CHECKS,
    BUILT_CHECK,
    HARNESS,
    IMPORTS_CHECK,
    KERNEL_CHECK,
    PROJECT_CHECKS,
    ROLES,
    SMOKE_CHECK,
    TENSORRT_CHECKS,
    needs_nvcc,
)
from ..inputs.requirements import as_requirement
from ..locks.drift import broken_bounds
from ..model.check import Check
from ..model.layer import Layer
from ..model.layer_kinds import LAYER_KINDS
from ..model.plan import Plan
from ..model.stack import LOST_KERNEL, Overlay, Stack
from ..model.versions import numbers
from ..solver.fit import archs_to_compile

_MOST_PROBLEMS = 5
LIBRARY_NAMES = {"cuda_library": CUDA_LIBRARY, "driver_library": DRIVER_LIBRARY}


def check_files(stack: Stack) -> list[Path]:
    """Return a stack's check programs, in the order of the report, and the files that they read."""
    files = [ROLES / name for name in HARNESS]
    own = [Path(path) for path in stack["check_plan"]["files"]]
    if stack["source"] == "notebook":
        # Only its framework is in question: its kernel is already running, and its files are not ours.
        files += own
    elif "overlay" in stack:
        # What is in question is whether the framework still works beside the user's packages.
        files += [*own, ROLES / IMPORTS_CHECK]
    else:
        files += [*(ROLES / name for name in BASE_CHECKS), *own]
        if stack["recipe"].get("extras") or "folders" in stack["recipe"] or _asked_for(stack):
            files.append(ROLES / IMPORTS_CHECK)
        if stack["recipe"]["nvcc"]:
            files.append(ROLES / BUILT_CHECK)
        files.append(ROLES / KERNEL_CHECK)
        if proof := stack.get("proof"):
            files += [ROLES / name for name in (*PROJECT_CHECKS, *([SMOKE_CHECK] if proof["smoke"] else ()))]
    if "tensorrt" in stack["versions"]:
        files += [ROLES / name for name in TENSORRT_CHECKS]
    has_nvcc = stack["recipe"]["nvcc"] and stack["source"] != "notebook"
    return [path for path in files if has_nvcc or not needs_nvcc(path)]


def files_verdict(found: Mapping[str, Any], stack: Stack) -> Check:
    """Return the check `files`, given the condition in which a stack was found."""
    problems = found["problems"] + broken_bounds(found["by_hand"], stack["recipe"])
    if not problems:
        detail = "every installed file is there and unchanged"
        return {"name": "files", "device": "cpu", "status": "passed", "detail": detail}
    shown = problems if len(problems) <= _MOST_PROBLEMS else [*problems[:_MOST_PROBLEMS], "..."]
    return {"name": "files", "device": "cpu", "status": "failed", "detail": "; ".join(shown)}


def overlay_verdict(overlay: Overlay) -> Check:
    if why := overlay["needs_rebuild"]:
        detail = f"It needs rebuilding: {why}. This keeps your packages: {overlay['command']}"
        return {"name": "overlay", "device": "cpu", "status": "failed", "detail": detail}
    return {"name": "overlay", "device": "cpu", "status": "passed", "detail": f"it fits {overlay['stack']}"}


def with_lost_kernel(checks: Sequence[Check]) -> list[Check]:
    """Return the checks with the kernel's failed. A kernel that can start is of no use if Jupyter does not offer it."""
    return [
        {**check, "status": "failed", "detail": LOST_KERNEL}
        if (check["name"], check["status"]) == ("jupyter-kernel", "passed")
        else check
        for check in checks
    ]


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


def check_context(stack: Stack, plan: Plan, require_gpu: bool) -> dict[str, Any]:
    """Return what the check programs find in harness.CONTEXT."""
    target, check_plan = stack["target"], stack["check_plan"]
    declined = "the stack was asked to leave the GPU alone" if target["gpu_declined"] else None
    return {
        "versions": stack["versions"],
        "gpus": target["gpus"],
        "forced": target["forced"],
        "no_gpu": _no_gpu(plan) or declined,
        "require_gpu": require_gpu,
        "driver_stub": not plan["gpu_found"] and check_plan["links_to_driver"],
        "frameworks": check_plan["frameworks"],
        "libraries": check_plan["libraries"],
        "library_prefixes": check_plan["library_prefixes"],
        "on_the_cpu": check_plan.get("on_the_cpu", {}),
        "asked_for": _asked_for(stack),
        "proof": None if "overlay" in stack else stack.get("proof"),
        "overlay": {"path": stack["path"], "packages": [*stack["overlay"]["packages"]]} if "overlay" in stack else None,
        **LIBRARY_NAMES,
    }


def _no_gpu(plan: Plan) -> str | None:
    """Return why the host offers no GPU to check on."""
    return plan.get("unusable") or (None if plan["gpu_found"] else "no NVIDIA GPU was found")


def _asked_for(stack: Stack) -> list[str]:
    """Return the names of the packages that the user asked for, other than the frameworks."""
    recipe, proof = stack["recipe"], stack.get("proof")
    names = [wanted.name for wanted in map(as_requirement, recipe.get("extras", ())) if wanted]
    if proof and proof["own_code"]:
        names = proof["packages"]
    return [*names, "jupyterlab"] if "jupyterlab" in recipe.get("wheels", ()) else names


def layer_check_context(layer: Layer, plan: Plan, require_gpu: bool) -> dict[str, Any]:
    """Return the same for a layer. It compiles for the plan's GPUs or, with none, for the newest that it knows."""
    if layer["name"] == "driver":
        return _driver_check_context(layer, plan, require_gpu)
    proof, gpus = layer["spec"]["proof"], plan["gpus"]
    archs = archs_to_compile((gpu["capability"] for gpu in gpus), proof["archs"])
    declined = None if gpus else "the layer was asked to leave the GPU alone"
    return {
        **proof,
        **LIBRARY_NAMES,
        "archs": archs or [max(proof["archs"], key=numbers)],
        "gpus": gpus,
        "forced": bool(plan.get("forced")),
        "no_gpu": _no_gpu(plan) or declined,
        "require_gpu": require_gpu,
    }


def _driver_check_context(layer: Layer, plan: Plan, require_gpu: bool) -> dict[str, Any]:
    """Name no kind of GPU, as the driver must compute on every one."""
    return {"versions": {"driver": layer["version"]}, "gpus": [], "no_gpu": _no_gpu(plan), "require_gpu": require_gpu}
