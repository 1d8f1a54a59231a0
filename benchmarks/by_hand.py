"""What a user who knew the right versions would type, from empty caches, followed by dlstack's own check programs."""

from __future__ import annotations

import shutil
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from timing import call

from ansible_collections.dlstack.gpu.plugins.module_utils.projects.layout import Layout
from ansible_collections.dlstack.gpu.plugins.module_utils.projects.trials import trials_of
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.checks import run_programs
from ansible_collections.dlstack.gpu.plugins.plugin_utils.planning.checks import check_context, check_files, texts_of


def by_hand(installer: str, stack: Mapping[str, Any], micromamba: str, folder: Path, env: Mapping[str, str]) -> None:
    recipe, prefix = stack["recipe"], folder / "env"
    python = str(prefix / "bin/python")
    env = _with_empty_caches(env, folder)
    call([micromamba, "create", "--yes", "--prefix", prefix, "--channel=conda-forge", *recipe["conda"], "pip"], env)
    install = {"pip": [python, "-m", "pip", "install"], "uv": ["uv", "pip", "install", "--python", python]}[installer]
    call([*install, *(f"{name}=={pin['version']}" for name, pin in recipe["pins"].items()), *recipe["wheels"]], env)
    _check(stack, prefix, folder)


def project_by_hand(stack: Mapping[str, Any], micromamba: str, folder: Path, env: Mapping[str, str]) -> None:
    """`stack` is resolved, so every version is known."""
    recipe, prefix, env = stack["recipe"], folder / "env", _with_empty_caches(env, folder)
    conda = [*recipe["conda"], *recipe.get("native", ())]
    call([micromamba, "create", "--yes", "--prefix", prefix, "--channel=conda-forge", *conda], env)
    top = shutil.copytree(stack["origin"]["folder"], folder / "project", ignore=shutil.ignore_patterns(".git"))
    lines = [
        f"--editable={top / row['path']}" if "path" in row else row.get("url") or f"{row['name']}=={row['version']}"
        for row in stack["lock"]["wheels"]
    ]
    call(["uv", "pip", "install", "--no-deps", "--python", prefix / "bin/python", *lines], env)
    _check(stack, prefix, folder)


def _with_empty_caches(env: Mapping[str, str], folder: Path) -> dict[str, str]:
    return {**env, "HOME": str(folder), "MAMBA_ROOT_PREFIX": str(folder / "mamba"), "XDG_CACHE_HOME": str(folder)}


def _check(stack: Mapping[str, Any], prefix: Path, folder: Path) -> None:
    libraries = ":".join(map(str, prefix.glob("lib/python3.*/site-packages/torch/lib")))
    python = ["env", "DLSTACK_STACK=by-hand", f"LD_LIBRARY_PATH={libraries}", str(prefix / "bin/python")]
    context = check_context(stack, {"gpu_found": False}, require_gpu=False)
    context |= {"prefix": str(prefix), "kernel": [*python, "-m", "ipykernel_launcher"]}
    files = texts_of(check_files(stack))
    if proof := stack.get("proof"):
        context |= {
            "project": {**proof, "trials": trials_of(Layout(Path(proof["folder"]))), "built": []},
            "built_against": {},
        }
        del files["check_imports.py"]  # check_project.py does its work.
    shared = {name: text for name, text in files.items() if not name.startswith("check_")}
    for program in sorted(files.keys() - shared.keys()):
        checks, log = run_programs(python, {**shared, program: files[program]}, context, folder)
        if any(check["status"] == "failed" for check in checks):
            sys.exit(f"The stack made by hand failed {program}:\n{log}")
