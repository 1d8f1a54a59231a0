"""The day after which a stack takes no release, and the packages for which that had to be put off."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Sequence

from packaging.specifiers import SpecifierSet

from ..catalog.dates import dated_packages, days_after, released, releases_of
from ..catalog.names import is_listed, kernel_packages
from ..model.catalog import Catalog
from ..model.stack import Recipe
from .index_pages import Release

NO_CUTOFF = ""
# Before a Python has been out for this long, few packages have wheels for it.
_DAYS_FOR_WHEELS = 365


class Cutoffs:
    def __init__(self, recipe: Recipe, catalog: Catalog) -> None:
        self._recipe, self._catalog = recipe, catalog
        self.python = recipe["python"]
        came_out = released("python", self.python) or recipe["as_of"]
        self.date = recipe["as_of"] if came_out <= recipe["as_of"] else days_after(came_out, _DAYS_FOR_WHEELS)
        since, names = kernel_packages()
        self.own = dict.fromkeys(names, _end_of(max(since, self.date))) | dict.fromkeys(("pip", "certifi"), NO_CUTOFF)
        self.put_off: dict[str, int] = {}  # how often, where no range told how far
        self.following: list[str] = []  # the packages that have the date of a later framework
        self._frameworks_need: list[str] | None = None

    def lift(self, name: str) -> None:
        self.own[name] = NO_CUTOFF

    def follow_a_later_framework(self, blocking: Sequence[str], needs_under: Callable[[Cutoffs], list[str]]) -> bool:
        """Give a later framework's own needs its date, all at once: uv would name them one in each try."""
        pins, family_of = self._recipe["pins"], self._catalog.family_of
        # Not the index's dates: some releases were deleted, and uploaded again years later.
        date = max((released(family_of(name), pin["version"]) or "" for name, pin in pins.items()), default="")
        if self.following or date <= self.date:
            return False
        if self._frameworks_need is None:
            of_then = Cutoffs({**self._recipe, "as_of": date}, self._catalog)
            for name in pins:
                of_then.lift(name)
            self._frameworks_need = needs_under(of_then)
        if set(blocking).isdisjoint(self._frameworks_need):
            return False
        self.following = self._frameworks_need
        for name in (name for name in self.following if self.of(name) != NO_CUTOFF):
            self.own[name], self.put_off[name] = max(self.of(name), _end_of(date)), 0
        return True

    def of(self, name: str) -> str:
        return self.own.get(name, _end_of(self.date))

    def go_forward(
        self, name: str, releases: Sequence[Release] | None, ranges: Sequence[SpecifierSet], wheel: bool
    ) -> bool:
        """Let in the first later release that may do, and tell whether anything changed."""
        cutoff = self.of(name)
        if cutoff == NO_CUTOFF:
            return False
        if is_listed("undated", name):
            self.lift(name)
            return True
        offered = [(time, own) for own in releases or () if (time := self._since(own, wheel)) and not own.is_yanked]
        offered = [row for row in offered if not row[1].version.is_prerelease] or offered

        def count(release: Release) -> int:
            return sum(versions.contains(release.version, prereleases=True) for versions in ranges)

        most = max((count(own) for _, own in offered), default=0)
        times = sorted(time for time, own in offered if count(own) == most)
        later = [time for time in times if time > cutoff]
        # If what was let in did not help, the steps double.
        skipped = 2 ** self.put_off.get(name, 0) - 1 if len(later) < len(times) else 0
        self.put_off[name] = self.put_off.get(name, 0) + (len(later) < len(times))
        self.own[name] = _end_of(later[skipped][:10]) if later[skipped:] else NO_CUTOFF
        return True

    def take_back_blind_steps(self) -> None:
        for name in [name for name, count in self.put_off.items() if count]:
            del self.own[name], self.put_off[name]

    def uv_settings(self) -> Iterator[str]:
        yield f'exclude-newer = "{_end_of(self.date)}"'
        pairs = (f"{json.dumps(name)} = {json.dumps(time or False)}" for name, time in self.own.items())
        yield f"exclude-newer-package = {{{', '.join(pairs)}}}"

    def _since(self, release: Release, wheel: bool) -> str | None:
        return release.wheel_since(self.python) if wheel else release.usable_since(self.python)


def caps_from_the_catalog(date: str) -> dict[str, str]:
    """Return a constraint for each package whose dates the catalog knows, for an index that tells none."""
    caps = {}
    for name in dated_packages():
        versions = releases_of(name)
        later = [version for version, day in versions.items() if day > date]
        if later and len(later) < len(versions):
            caps[name] = f"{name}<{later[0]}"
    return caps


def _end_of(day: str) -> str:
    return f"{day}T23:59:59Z"
