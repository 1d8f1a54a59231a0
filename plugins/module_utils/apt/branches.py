"""Tells which of a driver's packages are of another branch."""

from __future__ import annotations

import re
from typing import Mapping

from .dpkg import Package, upstream

# The kernel module and the libraries that must match it. Debian numbers tools such as nvidia-modprobe apart.
_CORE = re.compile(
    r"nvidia-(?!fs).*dkms.*|nvidia-kernel-source.*|nvidia-\d{3}|(libnvidia-(compute|cfg1)|libcuda1)(-.+)?"
)


def is_core(name: str) -> bool:
    return bool(_CORE.fullmatch(name.partition(":")[0]))


def of_other_branches(versions: Mapping[str, str], branch: str) -> list[str]:
    """Return the packages, of those given with their versions, that hold the core of another branch."""
    core = {name: upstream(version) for name, version in versions.items() if is_core(name)}
    return sorted(name for name, release in core.items() if re.match(rf"(?!{re.escape(branch)}\.)\d{{3}}\.", release))


def is_transitional(package: Package, packages: Mapping[str, Package], branch: str) -> bool:
    """Tell whether an installed package only leads to another branch. Ubuntu leaves it the old branch's version."""
    needed = {name: packages[name].version for choice in package.needs for name in choice if name in packages}
    return bool(of_other_branches(needed, branch))
