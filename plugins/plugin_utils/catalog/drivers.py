"""What differs from one driver branch to the next in how it is installed. The planner and the doctor both ask here."""

from __future__ import annotations

# nvidia-installer's option_table.h has the option from its release 555.42.02 on, and in no release of 550.
_FIRST_WITH_MODULE_TYPE = 555
_FIRST_WITH_PLAIN_FABRIC_NAME = 580


def module_kind_options(branch: int, kind: str | None) -> list[str]:
    """Return the options that make a branch's runfile build the open or the proprietary kernel module."""
    if kind and branch >= _FIRST_WITH_MODULE_TYPE:
        return [f"--kernel-module-type={kind}"]
    return ["--kernel-module-build-directory=kernel-open"] if kind == "open" else []


def fabric_manager_package(branch: int, from_nvidia: bool) -> str:
    """Return the name of Fabric Manager's package. NVIDIA took the branch out of it, and distributions did not."""
    if from_nvidia and branch >= _FIRST_WITH_PLAIN_FABRIC_NAME:
        return "nvidia-fabricmanager"
    return f"nvidia-fabricmanager-{branch}"
