"""The one kind of host that dlstack serves, under the name that each tool gives it."""

from __future__ import annotations

from typing import NamedTuple


class Platform(NamedTuple):
    machine: str  # as uname, wheels and NVIDIA's downloads name it
    debian: str
    conda: str

    @property
    def wheel_pattern(self) -> str:
        """Return a regular expression that finds this platform in a wheel's tag."""
        return rf"linux\w*_{self.machine}"


PLATFORM = Platform(machine="x86_64", debian="amd64", conda="linux-64")


def marker_environment(python: str) -> dict[str, str]:
    """Return what a requirement's marker sees in a stack with this series of Python."""
    return {
        "os_name": "posix",
        "sys_platform": "linux",
        "platform_system": "Linux",
        "platform_machine": PLATFORM.machine,
        "implementation_name": "cpython",
        "platform_python_implementation": "CPython",
        "python_version": python,
        "python_full_version": f"{python}.99",  # a stack gets the last release of its series
    }
