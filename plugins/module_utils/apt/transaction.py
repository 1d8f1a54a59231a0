"""One apt transaction for a system layer, and its undoing."""

from __future__ import annotations

import contextlib
import os
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, Collection, Iterable, Iterator, Mapping, Sequence

from ..common.commands import MAX_LOG, StepFailed, root_shell
from ..common.files import HEADER
from ..common.ledger import Ledger
from ..common.scratch import scratch_folder
from . import dpkg
from .apt_get import LOCK_TIMEOUT, AptGet
from .compilers import needed_compilers
from .lists import CA_BUNDLE, Lists
from .lockstep import Choice, Lockstep, Pin, choose, no_release, pins_for, unknown_yet
from .origins import of_origin
from .rehearsal import ETC, Rehearsal
from .terms import Terms

HTTPS_METHOD = Path("/usr/lib/apt/methods/https")
_UNKNOWN_VERSION = "(version not known yet)"


@dataclass(frozen=True)
class AptSettings:
    proxies: Mapping[str, str] = field(default_factory=dict)
    archive: Mapping[str, Any] | None = None  # where the release is kept once it has ended
    lock_timeout: float = LOCK_TIMEOUT
    fresh_lists: bool = False  # In check mode, download package lists of its own.


@contextlib.contextmanager
def open_apt(ledger: Ledger, settings: AptSettings) -> Iterator[Apt]:
    """Yield apt for a layer. At the end, note among the ledger's changes how the installed packages differ."""
    with contextlib.ExitStack() as cleanup:
        rehearsal = None
        if ledger.check_mode:
            # Package lists may be more than a /tmp in memory holds.
            folder = cleanup.enter_context(scratch_folder("/var/tmp"))
            rehearsal = Rehearsal(folder, own_lists=settings.fresh_lists)
        apt = Apt(ledger, settings, rehearsal)
        before = apt.packages()
        yield apt
        after = apt.packages()
        differing = sorted(name for name in {*before, *after} if _line(name, before) != _line(name, after))
        listings = ("".join(_line(name, packages) for name in differing) for packages in (before, after))
        ledger.changes.note("apt packages", *listings)


class Apt:
    def __init__(self, ledger: Ledger, settings: AptSettings, rehearsal: Rehearsal | None) -> None:
        self.ledger, self.rehearsal = ledger, rehearsal
        self.get = AptGet(root_shell(settings.proxies), settings.lock_timeout, rehearsal.options if rehearsal else ())
        self.lists = Lists(self.get, ledger, settings.archive, rehearsal)
        self.added: list[str] = []
        self.has_begun = False  # whether a transaction has passed its terms
        self._changed = False
        # What check mode would have done by now: the new version of each package, or None if it is removed.
        self._pretended: dict[str, str | None] = {}

    def packages(self) -> dict[str, dpkg.Package]:
        """Return what is installed, or in check mode what would be by now."""
        packages = dict(dpkg.installed())
        for name, version in self._pretended.items():
            if version is None:
                packages.pop(name, None)
            else:
                packages[name] = dpkg.Package(version)
        return packages

    @property
    def result(self) -> dict[str, Any]:
        return {
            "changed": self._changed or self.lists.changed,
            "added": self.added,
            "notices": self.lists.notices,
            "log": self.get.shell.log[-MAX_LOG:],
        }

    def prepare(self, sources: Sequence[Mapping[str, Any]] = (), components: Sequence[str] = ()) -> None:
        """Repair dpkg, and add the sources and components."""
        self._changed |= dpkg.interrupted() if self.ledger.check_mode else self.get.repair()
        if any(source["url"].startswith("https:") for source in sources):
            needs = {"ca-certificates": CA_BUNDLE, "apt-transport-https": HTTPS_METHOD}
            # Not recorded: with these gone, apt could read no other https source either.
            lacking = [name for name, path in needs.items() if not path.exists()]
            self._transact(lacking, dict.fromkeys(lacking, _UNKNOWN_VERSION), Terms())
        for source in sources:
            self.lists.add(source)
        if components:
            self.lists.enable(components)
        if self.lists.changed:
            self.lists.update()

    def available(self, names: Sequence[str]) -> dict[str, list[str]]:
        """Return the versions that the sources have of each package, newest first."""
        if names:
            self.lists.update()
        return self.get.available(names)

    def pin(self, pins: Sequence[Pin]) -> None:
        # The first pin that matches a package wins, and files are read in the order of their names.
        path = ETC / f"preferences.d/00-dlstack-{self.ledger.name}"
        text = HEADER + "\n".join(map(_preference, pins))
        self._changed |= self.ledger.write(path, text)
        if self.rehearsal:
            self.rehearsal.write(path, text.encode())

    def hold_together(self, lockstep: Lockstep, pins: Sequence[Pin], sources: Sequence[Mapping[str, Any]]) -> Choice:
        """Choose the family's release among those of its origin, and write its pins before the layer's others."""
        self.lists.update()
        indexes, names = self.get.indexes(), [*lockstep.packages, *lockstep.optional]
        own = of_origin(indexes, lockstep.origin, [source["url"] for source in sources])
        offered = self.get.available(names, own)
        choice = choose(lockstep, dpkg.installed(), offered)
        if not choice and self.lists.can_update:
            raise no_release(lockstep, offered)
        choice = choice or unknown_yet(lockstep)
        rivals = self.get.available(names, [index for index in indexes if index not in own])
        self.pin([*pins_for(lockstep, choice, rivals, own), *pins])
        return choice

    def install(
        self,
        packages: Sequence[str] = (),
        optional: Sequence[str] = (),
        debs: Sequence[str] = (),
        remove: Sequence[str] = (),
        terms: Terms | None = None,
    ) -> dict[str, str]:
        """Install packages, given as NAME or NAME=GLOB, in one transaction. Return the installed version of each."""
        here = dpkg.installed()
        lacking = [item for item in (*packages, *optional) if not _is_met(item, here)]
        offered = self.available([_name(item) for item in lacking])
        wanted = {_name(item) for item in (*packages, *optional) if item not in lacking}
        words: list[str] = []
        expected: dict[str, str | None] = {}
        for item in lacking:
            name, _, pattern = item.partition("=")
            version = next((found for found in offered[name] if fnmatchcase(found, pattern or "*")), None)
            if not version and item not in packages:
                continue
            if pattern and not version and self.lists.can_update:
                raise StepFailed(f"apt has no {name} {pattern}. It has: {', '.join(offered[name]) or 'none'}.")
            words.append(f"{name}={version}" if pattern else name)
            expected[name] = version or pattern or _UNKNOWN_VERSION
            wanted.add(name)
        for deb in debs:
            name, version = self._describe(deb)
            wanted.add(name)
            if not _is_met(f"{name}={version}", here):
                words.append(os.path.abspath(deb))
                expected[name] = version or _UNKNOWN_VERSION
        for name in remove:
            if name in here:
                words.append(f"{name}-")
                expected[name] = None
        self._transact(words, expected, terms or Terms(), record=True)
        self.has_begun = True
        here = dpkg.installed()
        self.ledger.save(wanted=sorted({*self.ledger.record["wanted"], *wanted} & set(here)))
        return {name: here[name].version for name in sorted(wanted) if name in here}

    def replaced_builds(self, family: Sequence[str], names: Sequence[str], choice: Choice) -> set[str]:
        """Return the family's packages that share a version with one of `names`, which the choice does not keep."""
        here = dpkg.installed()
        old = {here[name].version for name in names if name in here} - set(choice.versions.values())
        members = (name for name in here if any(fnmatchcase(name, pattern) for pattern in family))
        return {name for name in members if here[name].version in old and name not in choice.versions}

    def releases_of(self, names: Sequence[str]) -> set[str]:
        return {dpkg.upstream(package.version) for name, package in dpkg.installed().items() if name in names}

    def sweep(self, family: Sequence[str], release: str, replaced: set[str], keep: Iterable[str]) -> None:
        """Purge what the family has left of other releases.

        Debian lets two branches' libraries stand side by side, and programs would load the newer branch's.
        """
        if not self.lists.can_update:
            return
        here = self.packages()
        stale = dpkg.left_behind(here, family, release, replaced, self.ledger.record["added"])
        if going := dpkg.unneeded(stale - set(keep), here):
            self.purge(going)
            self.ledger.save(wanted=sorted(set(self.ledger.record["wanted"]) - going))

    def upgrade(self, terms: Terms) -> None:
        """Upgrade every package. That may bring new ones, such as a kernel, but removes none."""
        self.lists.update()
        command = ["--with-new-pkgs", "upgrade"]
        if not (versions := self.get.simulate(*command)[0]):
            return
        terms.check_upgrade(versions)
        if terms.compilers and (compilers := self._lacking_compilers(versions)):
            command += compilers
            versions = self.get.simulate(*command)[0]
        self._changed = True
        if self.ledger.check_mode:
            self._pretended.update(versions)
        else:
            self._run_following_archive(*command)

    def uninstall(self) -> None:
        """Purge what this layer added and nothing else needs. What another layer needs becomes that layer's."""
        others, added = self.ledger.others(), set(self.ledger.record["added"])
        spoken_for = {name for other in others for name in other.record["wanted"]}
        # A kernel may have come in beside its headers, and be running by now.
        candidates = {name for name in added - spoken_for if not name.startswith("linux-image-")}
        going = dpkg.unneeded(candidates, dpkg.installed()) if added else set()
        if going and not self.ledger.check_mode:
            self.get.repair()
            if beyond := self.get.simulate("purge", *going)[1] - added:
                raise StepFailed(f"Removing {self.ledger.name} would also remove {', '.join(sorted(beyond))}.")
        self.purge(going)
        for other in others:
            if other.record["wanted"]:
                other.extend("added", added - going)

    def purge(self, names: Collection[str]) -> None:
        if not names:
            return
        self._changed = True
        if self.ledger.check_mode:
            self._pretended.update(dict.fromkeys(names))
        else:
            self.get.run("purge", *sorted(names))

    def _transact(
        self, words: Sequence[str], expected: Mapping[str, str | None], terms: Terms, record: bool = False
    ) -> None:
        """Run `apt-get install` with `words`. Where check mode cannot ask apt, it shows the `expected` versions."""
        if not self.lists.can_update:
            self._changed |= bool(words)
            self._pretended.update(expected)
            return
        command = ["--allow-downgrades", "install", *words]
        versions, removed = self._simulate(command) if words else ({}, set())
        if terms.compilers and (compilers := self._lacking_compilers(versions)):
            command += compilers
            versions, removed = self._simulate(command)
        elif not words:
            return
        if going := terms.leaving_with(self.get, command, versions, removed):
            command += [f"{name}-" for name in going]
        new = sorted(set(versions) - set(dpkg.installed()))
        terms.check_install(words, versions, new)
        self._changed = True
        if terms.download_only:
            if not self.ledger.check_mode:
                self._run_following_archive("--download-only", *command)
            return
        if self.ledger.check_mode:
            self._pretended.update({**dict.fromkeys([*removed, *going]), **versions})
            return
        if record:
            self.has_begun = True
            self.ledger.extend("added", new)
        self._run_following_archive(*command)
        self.added += new
        self.purge(going)

    def _simulate(self, command: Sequence[str]) -> tuple[dict[str, str], set[str]]:
        self.lists.update()
        return self.get.simulate(*command)

    def _lacking_compilers(self, arriving: Mapping[str, str]) -> list[str]:
        """Return the packages of the kernels' compilers that are neither installed nor among those `arriving`."""
        here = dpkg.installed()
        names = [name for name in needed_compilers(self.get, arriving) if name not in arriving and name not in here]
        offered = self.available(names)
        for name in (name for name in names if not offered[name]):
            self.lists.notices.append(f"A kernel here was built with {name}, which apt lacks. The build may fail.")
        return [name for name in names if offered[name]]

    def _run_following_archive(self, *words: str) -> None:
        """Run apt-get, and again from the archive if an ended release's mirror has dropped the files."""
        try:
            self.get.run(*words)
        except StepFailed as failure:
            if not self.lists.follow_lost_files(str(failure)):
                raise
            self.lists.update()
            self._run_following_archive(*words)

    def _describe(self, deb: str) -> tuple[str, str]:
        """Return a package file's name and version. In check mode, the file may not have arrived yet."""
        if self.ledger.check_mode and not os.path.exists(deb):
            return deb, ""
        name, version = self.get.shell.run(["dpkg-deb", "--show", deb]).split()[-2:]
        return name.partition(":")[0], version


def _line(name: str, packages: Mapping[str, dpkg.Package]) -> str:
    """Return a package's line in the diff, which is empty if it is not installed."""
    if name not in packages:
        return ""
    remark = "" if packages[name].whole else " (half installed)"
    return f"{name} {packages[name].version}{remark}\n"


def _name(item: str) -> str:
    return item.partition("=")[0]


def _is_met(item: str, here: Mapping[str, dpkg.Package]) -> bool:
    name, _, pattern = item.partition("=")
    return name in here and here[name].whole and fnmatchcase(here[name].version, pattern or "*")


def _preference(pin: Pin) -> str:
    kind = next(kind for kind in ("version", "release", "origin") if pin.get(kind) is not None)
    value = f'"{pin[kind]}"' if kind == "origin" else pin[kind]
    packages: Iterable[str] = pin["packages"]
    return f"Package: {' '.join(packages)}\nPin: {kind} {value}\nPin-Priority: {pin.get('priority') or 1001}\n"
