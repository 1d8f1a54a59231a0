"""What a transaction must bring and must not, judged from apt's simulation before any package changes."""

from __future__ import annotations

from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Collection, Mapping, Sequence

from ..common.commands import StepFailed
from . import dpkg
from .apt_get import AptGet
from .branches import of_other_branches


@dataclass(frozen=True)
class Terms:
    forbid: Sequence[str] = ()  # globs of names
    branch: str | None = None  # the only driver branch that may come
    compilers: bool = False  # whether each kernel with headers needs the compiler that built it
    leaving: Collection[str] = ()  # packages to purge, unless the transaction renews them or something needs them
    download_only: bool = False

    def check_install(self, words: Sequence[str], versions: Mapping[str, str], new: Sequence[str]) -> None:
        if unwanted := [name for name in new if any(fnmatchcase(name, pattern) for pattern in self.forbid)]:
            raise StepFailed(
                f"Installing {', '.join(words)} would also bring {', '.join(unwanted)}, so it was not done."
            )
        if others := self._other_branches(versions):
            raise StepFailed(
                f"Nothing was installed, as apt would bring another driver branch than {self.branch}: {others}. "
                "Ask for that branch, or for another source with --system-source."
            )

    def check_upgrade(self, versions: Mapping[str, str]) -> None:
        here = dpkg.installed()
        if others := self._other_branches({name: version for name, version in versions.items() if name not in here}):
            raise StepFailed(
                f"The upgrade would replace driver {self.branch} by {others}, so it was not done. "
                "Change the driver first, with --system driver==BRANCH and no --system-upgrade."
            )

    def leaving_with(
        self, get: AptGet, command: Sequence[str], versions: Mapping[str, str], removed: set[str]
    ) -> list[str]:
        """Return those of `leaving` that can go within the transaction, with no other effect on it.

        Two sources divide a driver's files among their packages differently, and may not declare every conflict.
        """
        staying = {name: package for name, package in dpkg.installed().items() if name not in {*versions, *removed}}
        going = dpkg.unneeded(self.leaving, staying)
        if not going:
            return []
        try:
            outcome = get.simulate(*command, *(f"{name}-" for name in going))
        except StepFailed:
            return []
        return sorted(going) if outcome == (versions, removed | going) else []

    def _other_branches(self, versions: Mapping[str, str]) -> str:
        names = of_other_branches(versions, self.branch) if self.branch else []
        return ", ".join(f"{name} {versions[name]}" for name in names)
