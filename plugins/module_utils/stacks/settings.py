"""Writes the settings of the programs inside a generation."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING, Iterable, Mapping

from ..facts.places import HELD, PROVIDED
from ..facts.python_packages import required_name, stated
from .manifest import PythonPackage, distributions
from .record import KERNEL_SETTINGS, PIP_SETTINGS

if TYPE_CHECKING:
    from ...plugin_utils.model.stack import Recipe

_CUDA_LIBRARY = re.compile(r"nvidia-(?!ml-py).*")
_EXACT_REQUIREMENT = re.compile(r"[^;]*==(?!.*extra ==).*")


def write_pip_constraints(generation: Path, pins: Iterable[str]) -> None:
    """Keep a later `pip install` from swapping the chosen builds for others."""
    installed = distributions(generation)
    held = generation / "dlstack/constraints.txt"
    held.write_text("".join(f"{name}=={installed[name].version}\n" for name in pins if name in installed))
    (generation / PIP_SETTINGS).write_text(f"[install]\nconstraint = {held.as_uri()}\n")


def write_what_overlays_keep(generation: Path, recipe: Recipe) -> None:
    """List what no overlay may replace. One that was built when a line read otherwise needs rebuilding."""
    installed = distributions(generation)
    names = _of_the_framework(installed, recipe["pins"])
    held = [f"# Python {recipe['python']}", *(f"{name}=={installed[name].version}" for name in names)]
    held.append(f"# CUDA {recipe['cuda']}" if recipe.get("cuda") else "# a build without CUDA")
    held += [line for line in recipe["wheels"] if required_name(line) == "numpy"]
    (generation / HELD).write_text("".join(f"{line}\n" for line in held))
    (generation / PROVIDED).write_text("".join(f"{name}; sys_platform == 'never'\n" for name in names))


def _of_the_framework(installed: Mapping[str, PythonPackage], pins: Iterable[str]) -> list[str]:
    """Return the chosen builds, what they require at one exact version, and the CUDA libraries."""
    chosen = [name for name in pins if name in installed]
    needs = (line for name in chosen for line in stated(str(installed[name].info), "Requires-Dist"))
    exact = [required_name(line) for line in needs if _EXACT_REQUIREMENT.fullmatch(line)]
    libraries = sorted(filter(_CUDA_LIBRARY.fullmatch, installed))
    return [name for name in dict.fromkeys([*chosen, *exact, *libraries]) if name in installed]


def enable_inline_plots(generation: Path) -> None:
    """Turn plots on as the kernel starts, since Python 3.5's loses the plot of the cell that imports matplotlib."""
    settings = generation / KERNEL_SETTINGS
    settings.parent.mkdir(parents=True, exist_ok=True)
    settings.write_text('c.IPKernelApp.matplotlib = "inline"\n')
