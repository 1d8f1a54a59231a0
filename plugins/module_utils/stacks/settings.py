"""Writes the settings of the programs inside a generation."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING, Iterable, Mapping, Sequence

from ..facts.places import HELD, PROVIDED
from ..facts.python_packages import canonical_name, required_name, stated
from .manifest import PythonPackage, distributions
from .record import KERNEL_SETTINGS, PIP_SETTINGS

if TYPE_CHECKING:
    from ...plugin_utils.model.stack import Pin, Recipe

_CUDA_LIBRARY = re.compile(r"nvidia-(?!ml-py).*")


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


def _of_the_framework(installed: Mapping[str, PythonPackage], pins: Mapping[str, Pin]) -> list[str]:
    """Return the chosen builds, all that is tied to them, and the CUDA libraries."""
    names = [name for name in pins if name in installed]
    for name in names:  # It grows meanwhile.
        extras = pins[name].get("extras", []) if name in pins else []
        tied = (line for line in stated(str(installed[name].info), "Requires-Dist") if _is_tied(line, extras))
        names += [own for own in dict.fromkeys(map(required_name, tied)) if own in installed and own not in names]
    return list(dict.fromkeys([*names, *sorted(filter(_CUDA_LIBRARY.fullmatch, installed))]))


def _is_tied(requirement: str, extras: Sequence[str]) -> bool:
    """Tell whether it is of one exact version, or comes with an extra that was chosen, as a GPU plugin does."""
    if extra := re.search(r"""extra *== *["']([^"']+)""", requirement):
        return canonical_name(extra[1]) in map(canonical_name, extras)
    return "==" in requirement.partition(";")[0]


def enable_inline_plots(generation: Path) -> None:
    """Turn plots on as the kernel starts, since Python 3.5's loses the plot of the cell that imports matplotlib."""
    settings = generation / KERNEL_SETTINGS
    settings.parent.mkdir(parents=True, exist_ok=True)
    settings.write_text('c.IPKernelApp.matplotlib = "inline"\n')
