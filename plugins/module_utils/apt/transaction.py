"""One apt transaction for a system layer, and its undoing."""

from __future__ import annotations

import contextlib
import os
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, Iterable, Iterator, Mapping, Sequence

from ..common.commands import MAX_LOG, StepFailed
from ..common.ledger import Ledger, replace
from . import dpkg
from .apt_get import LOCK_TIMEOUT, AptGet, root_shell
from .lists import CA_BUNDLE, ETC, HEADER, Lists

Pin = Mapping[str, Any]
HTTPS_METHOD = Path("/usr/lib/apt/methods/https")
RUNTIME_UNITS = Path("/run/systemd/system")


class Apt:
    """`settings` may hold `archive`, for a release that has ended, `env` and `lock_timeout`."""

    def __init__(self, ledger: Ledger, settings: Mapping[str, Any] | None = None) -> None:
        settings = settings or {}
        self.ledger = ledger
        self.get = AptGet(root_shell(settings.get("env")), settings.get("lock_timeout", LOCK_TIMEOUT))
        self.lists = Lists(self.get, ledger, settings.get("archive"))
        self.added: list[str] = []
        self._changed = False

    @property
    def result(self) -> dict[str, Any]:
        return {
            "changed": self._changed or self.lists.changed,
            "added": self.added,
            "notices": self.lists.notices,
            "log": self.get.shell.log[-MAX_LOG:],
        }

    def prepare(self, sources: Sequence[Mapping[str, Any]] = (), components: Sequence[str] = ()) -> None:
        self._changed |= dpkg.interrupted() if self.ledger.check_mode else self.get.repair()
        if any(source["url"].startswith("https:") for source in sources):
            needs = {"ca-certificates": CA_BUNDLE, "apt-transport-https": HTTPS_METHOD}
            # Not recorded: with these gone, apt could read no other https source either.
            self._transact([name for name, path in needs.items() if not path.exists()])
        for source in sources:
            self.lists.add(source)
        if components:
            self.lists.enable(components)
        if self.lists.changed and not self.ledger.check_mode:
            self.lists.update()

    def available(self, names: Sequence[str]) -> dict[str, list[str]]:
        """Newest first. In check mode, only what apt's present lists show."""
        if names and not self.ledger.check_mode:
            self.lists.update()
        return self.get.available(names)

    def pin(self, pins: Sequence[Pin]) -> None:
        # The first pin that matches a package wins, and files are read in the order of their names.
        path = ETC / f"preferences.d/00-dlstack-{self.ledger.name}"
        self._changed |= self.ledger.write(path, HEADER + "\n".join(map(_preference, pins)))

    def common_release(self, names: Sequence[str], series: str, newest: bool = False) -> str:
        """The release in `series` that all these packages have: the installed one, else the newest."""
        here = dpkg.installed()
        present = {dpkg.upstream(here[name].version) if name in here else "" for name in names}
        if len(present) == 1 and _within(min(present), series) and not newest:
            return present.pop()
        offered = {name: [dpkg.upstream(v) for v in versions] for name, versions in self.available(names).items()}
        for release in offered[names[0]]:
            if _within(release, series) and all(release in releases for releases in offered.values()):
                return release
        if self.ledger.check_mode:
            return series
        have = "".join(f"\n  {name}: {', '.join(dict.fromkeys(found)) or 'none'}" for name, found in offered.items())
        raise StepFailed(f"apt has no release {series} that these packages share. It has:{have}")

    def install(
        self,
        packages: Sequence[str] = (),
        optional: Sequence[str] = (),
        debs: Sequence[str] = (),
        remove: Sequence[str] = (),
        forbid: Sequence[str] = (),
    ) -> dict[str, str]:
        """NAME or NAME=VERSION, where the version may be a glob. Returns the installed version of each."""
        here = dpkg.installed()
        lacking = [item for item in (*packages, *optional) if not _met(item, here)]
        offered = self.available([_name(item) for item in lacking])
        words, wanted = [], {_name(item) for item in (*packages, *optional) if item not in lacking}
        for item in lacking:
            name, _, pattern = item.partition("=")
            version = next((found for found in offered[name] if fnmatchcase(found, pattern or "*")), None)
            if version or item in packages:
                if pattern and not version and not self.ledger.check_mode:
                    raise StepFailed(f"apt has no {name} {pattern}. It has: {', '.join(offered[name]) or 'none'}.")
                words.append(f"{name}={version}" if pattern else name)
                wanted.add(name)
        for deb in debs:
            name, version = self._describe(deb)
            wanted.add(name)
            words += [os.path.abspath(deb)] * (not _met(f"{name}={version}", here))
        words += [f"{name}-" for name in remove if name in here]
        self._transact(words, forbid, record=True)
        here = dpkg.installed()
        self.ledger.save(wanted=sorted({*self.ledger.record["wanted"], *wanted} & set(here)))
        return {name: here[name].version for name in sorted(wanted) if name in here}

    def releases_of(self, names: Sequence[str]) -> set[str]:
        return {dpkg.upstream(package.version) for name, package in dpkg.installed().items() if name in names}

    def sweep(self, family: Sequence[str], release: str, replaced: set[str], keep: Iterable[str]) -> None:
        """Debian lets two branches' libraries stand side by side, and programs would load the newer branch's."""
        if self.ledger.check_mode:
            return
        here = dpkg.installed()
        stale = dpkg.left_behind(here, family, release, replaced, self.ledger.record["added"])
        if going := dpkg.unneeded(stale - set(keep), here):
            self._changed = True
            self.get.run("purge", *sorted(going))
            self.ledger.save(wanted=sorted(set(self.ledger.record["wanted"]) - going))

    @contextlib.contextmanager
    def services_held(self, names: Sequence[str]) -> Iterator[None]:
        """Their packages start them, and some fail to install if they do not start."""
        files = [RUNTIME_UNITS / f"{name}.service.d/dlstack.conf" for name in names]
        files *= RUNTIME_UNITS.is_dir() and not self.ledger.check_mode
        for file in files:
            # Should this process be killed, the condition lapses with it.
            replace(file, f"[Unit]\nConditionPathExists=!/proc/{os.getpid()}\n".encode())
        try:
            self._reload(files)
            yield
        finally:
            for file in files:
                file.unlink()
            self._reload(files)

    def _reload(self, changed_units: Sequence[Path]) -> None:
        if changed_units:
            self.get.shell.attempt(["systemctl", "daemon-reload"])

    def upgrade(self) -> None:
        """Brings new packages, such as a kernel, but removes none."""
        if not self.ledger.check_mode:
            self.lists.update()
        if self.get.simulate("--with-new-pkgs", "upgrade")[0]:
            self._changed = True
            if not self.ledger.check_mode:
                self._fetching("--with-new-pkgs", "upgrade")

    def uninstall(self) -> None:
        """Purge what this layer added and nothing else needs. What another layer needs becomes that layer's."""
        others, added = self.ledger.others(), set(self.ledger.record["added"])
        spoken_for = {name for other in others for name in other.record["wanted"]}
        # A kernel may have come in beside its headers, and be running by now.
        candidates = {name for name in added - spoken_for if not name.startswith("linux-image-")}
        going = dpkg.unneeded(candidates, dpkg.installed()) if added else set()
        self._changed |= bool(going)
        if going and not self.ledger.check_mode:
            self.get.repair()
            if beyond := self.get.simulate("purge", *going)[1] - added:
                raise StepFailed(f"Removing {self.ledger.name} would also remove {', '.join(sorted(beyond))}.")
            self.get.run("purge", *sorted(going))
        for heir in (other for other in others if other.record["wanted"]):
            heir.extend("added", added - going)

    def _transact(self, words: Sequence[str], forbid: Sequence[str] = (), record: bool = False) -> None:
        self._changed |= bool(words)
        if not words or self.ledger.check_mode:
            return
        self.lists.update()
        command = ("--allow-downgrades", "install", *words)
        new = sorted(self.get.simulate(*command)[0] - set(dpkg.installed()))
        if unwanted := [name for name in new if any(fnmatchcase(name, pattern) for pattern in forbid)]:
            raise StepFailed(
                f"Installing {', '.join(words)} would also bring {', '.join(unwanted)}, so it was not done."
            )
        if record:
            self.ledger.extend("added", new)
        self._fetching(*command)
        self.added += new

    def _fetching(self, *words: str) -> None:
        try:
            self.get.run(*words)
        except StepFailed as failure:
            if not self.lists.follow_lost_files(str(failure)):
                raise
            self.lists.update()
            self._fetching(*words)

    def _describe(self, deb: str) -> tuple[str, str]:
        if self.ledger.check_mode and not os.path.exists(deb):
            return deb, ""
        name, version = self.get.shell.run(["dpkg-deb", "--show", deb]).split()[-2:]
        return name.partition(":")[0], version


def _name(item: str) -> str:
    return item.partition("=")[0]


def _met(item: str, here: Mapping[str, dpkg.Package]) -> bool:
    name, _, pattern = item.partition("=")
    return name in here and here[name].whole and fnmatchcase(here[name].version, pattern or "*")


def _within(release: str, series: str) -> bool:
    return f"{release}.".startswith(f"{series}.")


def _preference(pin: Pin) -> str:
    kind = next(kind for kind in ("version", "release", "origin") if pin.get(kind) is not None)
    value = f'"{pin[kind]}"' if kind == "origin" else pin[kind]
    packages: Iterable[str] = pin["packages"]
    return f"Package: {' '.join(packages)}\nPin: {kind} {value}\nPin-Priority: {pin.get('priority') or 1001}\n"
