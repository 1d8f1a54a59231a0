"""Resolves a project as of its date, and departs from its lines only as far as it takes. Each departure is recorded."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Sequence

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.version import Version

from ..catalog.dates import days_after
from ..catalog.names import is_listed, kernel_packages, rival_packages
from ..inputs.requirements import as_requirement, likely_name, pinned_version
from ..model.errors import Refusal
from ..model.project import Moved, moved
from ..model.stack import Leeway, Wheel
from .complaints import Complaint, read_complaint
from .cutoffs import NO_CUTOFF, Cutoffs, caps_from_the_catalog
from .index_pages import IndexPages, Release
from .nearest import matching, nearest, point_of, suits_python
from .wheels import WheelResolver

_MOST_TRIES = 80
_MOST_MOVES_OF_A_PIN = 6
# A longer list of nothing but pins is what `pip freeze` printed, private packages included.
_SHORTEST_FREEZE = 20
_DAYS_TO_WAIT_FOR_A_WHEEL = 1100


class Adjuster:
    def __init__(self, resolver: WheelResolver, index: IndexPages) -> None:
        self.resolver, self.index, self.recipe = resolver, index, resolver.recipe
        self.python = self.recipe["python"]
        self.leeway: Leeway | None = self.recipe.get("leeway")
        self.moved: dict[str, Moved] = {}
        self._tried: dict[str, list[Version]] = {}
        self._caps: dict[str, str] = {}
        self.cutoffs: Cutoffs | None = None
        if "as_of" in self.recipe and index.tells_dates:
            self.cutoffs = resolver.cutoffs = Cutoffs(self.recipe, resolver.catalog)

    def resolve(self, keep: Sequence[Wheel]) -> list[Wheel]:
        self._look_at_the_pins()
        rows = self._without_needless_builds(self._until_it_fits(keep), keep)
        rows = self._one_of_each_rival(rows) if self.leeway else rows
        self._note_later_releases(rows)
        return rows

    def _until_it_fits(self, keep: Sequence[Wheel]) -> list[Wheel]:
        for _ in range(_MOST_TRIES):
            try:
                return self.resolver.resolve(keep)
            except Refusal as refusal:
                if "packages-resolve" not in refusal.rules or not self._give_way(
                    read_complaint(self.resolver.runner.last_output)
                ):
                    raise
        return self.resolver.resolve(keep)

    def _look_at_the_pins(self) -> None:
        """Let every pin in, whatever its date, and move those that are gone or are not for this Python."""
        lines = [*self.resolver.extras, *self.resolver.constraints, *self.recipe["wheels"], *self.recipe["helps"]]
        exact = [own.name for own in _named(lines) if pinned_version(own) and "*" not in str(own.specifier)]
        exact += self.resolver.held.rows
        if self.cutoffs:
            for name in (*self.recipe["pins"], *exact):
                self.cutoffs.lift(name)
        elif "as_of" in self.recipe:
            stated = {*self.recipe["pins"], *exact, "python"}
            self._caps = {
                name: cap for name, cap in caps_from_the_catalog(self.recipe["as_of"]).items() if name not in stated
            }
            self.resolver.constraints += self._caps.values()
        pins = [
            own for own in _named(self.resolver.extras) if self._may_move(own.name) and own.specifier and not own.marker
        ]
        self.index.fetch(own.name for own in pins)
        for wanted in pins:
            releases = self.index.releases(wanted.name) or []
            allowed = matching(releases, wanted.specifier)
            if releases and not allowed and not self.index.has_other_sources:
                self._move(wanted.name, releases, "that release is gone, and this is the nearest")
            elif allowed and not suits_python(allowed, self.python):
                self._move(wanted.name, releases, f"the nearest release with a wheel for Python {self.python}", True)

    def _give_way(self, complaint: Complaint) -> bool:
        """Make the smallest change that may help, and tell whether there was one."""
        if complaint.unbuildable:
            return self._avoid_the_build(*complaint.unbuildable)
        if complaint.unknown:
            return any([self._leave_out(name, "no index has it", even_if_frozen=True) for name in complaint.unknown])  # noqa: C419
        if capped := [name for name in self._caps if name in complaint.words]:
            for name in capped:
                self.resolver.constraints.remove(self._caps.pop(name))
            return True
        return self._go_forward(complaint) or self._loosen_a_pin(complaint) or self._drop_a_guess(complaint)

    def _go_forward(self, complaint: Complaint) -> bool:
        cutoffs = self.cutoffs
        names = [
            name for name in (*complaint.too_early, *complaint.lacking) if cutoffs and cutoffs.of(name) != NO_CUTOFF
        ]
        if cutoffs and names and cutoffs.follow_a_later_framework(names, self._needs_of_the_frameworks):
            return True
        self.index.fetch(names)
        for name in dict.fromkeys(names):
            assert cutoffs
            releases = self.index.releases(name) or []
            has_wheels = any(own.wheel_since(self.python) for own in releases)
            cutoffs.go_forward(name, releases, complaint.demands.get(name, []), wheel=has_wheels)
        return bool(names)

    def _needs_of_the_frameworks(self, cutoffs: Cutoffs) -> list[str]:
        listed = set(map(likely_name, (*self.resolver.extras, *self.resolver.own_wheels)))
        return [name for name in self.resolver.needs_of_the_pins(cutoffs) if name not in listed]

    def _avoid_the_build(self, name: str, version: str) -> bool:
        if (
            "://" not in version
            and name not in (*self.recipe["pins"], *self.resolver.held.rows)
            and (self._may_move(name) or not self._stated(name))
        ):
            releases = self.index.releases(name) or []
            why = f"{version} does not build from source"
            stated = self._stated(name)
            within = matching(releases, stated.specifier) if stated and name not in self.moved else []
            if any(self._move(name, choices, why, True, Version(version)) for choices in (within, releases)):
                return True
            if self.cutoffs and self.cutoffs.of(name) != NO_CUTOFF:
                self.cutoffs.put_off[name] = self.cutoffs.put_off.get(name, 0) + 1
                return self.cutoffs.go_forward(name, releases, [], wheel=False)
        return self._leave_out(name, "it does not build from source")

    def _loosen_a_pin(self, complaint: Complaint) -> bool:
        """Move a pin into the range that others ask for or, if it is the one that asks, by one series."""
        lines = _named([*self.resolver.extras, *self.resolver.constraints])
        pins = {
            own.name: own for own in lines if own.specifier and own.name in complaint.words and self._may_move(own.name)
        }

        def asked_by_others(name: str) -> list[SpecifierSet]:
            own = point_of(pins[name].specifier)
            ranges = (versions for versions in complaint.demands.get(name, ()) if versions != pins[name].specifier)
            return [
                versions for versions in ranges if not pinned_version(pins[name]) or not versions.contains(own, True)
            ]

        for name in sorted(pins, key=lambda name: (name not in complaint.lacking, not asked_by_others(name))):
            releases, own = self.index.releases(name) or [], point_of(pins[name].specifier)
            if name in complaint.lacking:
                choices, why = releases, f"the nearest release that is to be had for Python {self.python}"
            else:
                ranges = asked_by_others(name)
                in_all = matching(releases, SpecifierSet(",".join(map(str, ranges)))) if ranges else []
                in_any = [release for release in releases if any(release.version in versions for versions in ranges)]
                later = [release for release in releases if release.version.release[:2] > own.release[:2]]
                choices, why = in_all or in_any or later, "it clashes with what other packages require"
            if self._move(name, choices, why):
                if self.cutoffs:
                    self.cutoffs.take_back_blind_steps()
                return True
        return False

    def _drop_a_guess(self, complaint: Complaint) -> bool:
        names = (name for name in map(likely_name, self.resolver.extras) if name in complaint.words)
        return any(self._leave_out(name, "it was only a guess, and does not fit") for name in names)

    def _without_needless_builds(self, rows: list[Wheel], keep: Sequence[Wheel]) -> list[Wheel]:
        """Spare a compilation where a release of about the same time has a wheel, or the package was only a guess."""
        compiled = [row for row in rows if "compiles" in row and not {"url", "path"} & set(row)]
        for row in (row for row in compiled if not self.resolver.sources.is_extension(row["name"])):
            name, stated = row["name"], self._stated(row["name"])
            if (
                name in (*self.recipe["pins"], *self.resolver.held.rows)
                or (stated and pinned_version(stated))
                or name in self.resolver.options.names("--no-binary")
            ):
                continue
            releases = matching(self.index.releases(name) or [], stated.specifier if stated else SpecifierSet())
            last_day = days_after(self.recipe.get("as_of", "2100-01-01"), _DAYS_TO_WAIT_FOR_A_WHEEL)
            near = [own for own in releases if "" < (own.wheel_since(self.python) or "") <= last_day]
            near = [
                own
                for own in near
                if own.version > Version(row["version"])
                or own.version.release[:1] == Version(row["version"]).release[:1]
            ]
            before = list(self.resolver.extras), list(self.resolver.constraints), dict(self.moved)
            if self._move(
                name, near, f"{row['version']} has no wheel", True, Version(row["version"])
            ) or self._leave_out(name, f"it was only a guess, and has to be compiled. To have it: --with {name}"):
                with contextlib.suppress(Refusal):
                    rows = self.resolver.resolve(keep)
                    continue
                self.resolver.extras, self.resolver.constraints, self.moved = before
        return rows

    def _one_of_each_rival(self, rows: list[Wheel]) -> list[Wheel]:
        versions = {row["name"]: row["version"] for row in rows}
        guessed = self.recipe["leeway"]["optional"]
        for rivals in rival_packages():
            there = [name for name in rivals if name in versions]
            kept = min(
                there, key=lambda name: (self._may_move(name), not self._stated(name) or name in guessed), default=""
            )
            for name in (name for name in there if name != kept):
                self.moved[name] = moved(name, versions.pop(name), None, f"it would overwrite the files of {kept}")
        return [row for row in rows if row["name"] in versions]

    def _note_later_releases(self, rows: Sequence[Wheel]) -> None:
        cutoffs, exempt = self.cutoffs, {*self.recipe["pins"], *self.moved, *kernel_packages()[1]}
        for row in rows if cutoffs else ():
            name, stated = row["name"], self._stated(row["name"])
            assert cutoffs
            if (
                name not in cutoffs.put_off
                or name in exempt
                or is_listed("undated", name)
                or (stated and pinned_version(stated))
            ):
                continue
            times = [
                own.usable_since(self.python)
                for own in self.index.releases(name) or ()
                if own.version == Version(row["version"])
            ]
            if not any(times):
                self.moved[name] = moved(name, None, row["version"], "its index tells no dates, so the newest is taken")
            elif str(times[0])[:10] > self.recipe["as_of"]:
                follows = name in cutoffs.following
                why = "a later framework requires it" if follows else f"no release of {self.recipe['as_of']} will do"
                self.moved[name] = moved(name, None, row["version"], why)

    def _move(
        self, name: str, choices: Sequence[Release], why: str, needs_wheel: bool = False, start: Version | None = None
    ) -> bool:
        stated, tried = self._stated(name), self._tried.setdefault(name, [])
        start = start or point_of(stated.specifier if stated else SpecifierSet())
        release = nearest([own for own in choices if own.version not in tried], start, self.python, needs_wheel)
        if not release or len(tried) >= 2 * _MOST_MOVES_OF_A_PIN:
            return False
        tried += [start, release.version]
        before = self.moved[name]["from"] if name in self.moved else str(stated.specifier) or None if stated else None
        self.moved[name] = moved(name, before, str(release.version), why)
        self.resolver.change(name, f"=={release.version}")
        if self.cutoffs:
            self.cutoffs.lift(name)
        return True

    def _leave_out(self, name: str, why: str, even_if_frozen: bool = False) -> bool:
        listed = _named(self.resolver.extras)
        is_frozen = even_if_frozen and sum(bool(pinned_version(own)) for own in listed) >= _SHORTEST_FREEZE
        is_there = name in map(likely_name, self.resolver.extras)
        if not (self.leeway and is_there and self._may_move(name) and (is_frozen or name in self.leeway["optional"])):
            return False
        stated = self._stated(name)
        self.moved[name] = moved(name, str(stated.specifier) or None if stated else None, None, why)
        self.resolver.change(name, None)
        return True

    def _may_move(self, name: str) -> bool:
        fixed = self.leeway["fixed"] if self.leeway else [name]
        return name not in (*fixed, *self.recipe["pins"], *self.resolver.held.rows)

    def _stated(self, name: str) -> Requirement | None:
        lines = (own for own in _named([*self.resolver.extras, *self.resolver.constraints]) if own.name == name)
        return max(lines, key=lambda own: bool(own.specifier), default=None)


def _named(lines: Iterable[str]) -> list[Requirement]:
    return [wanted for wanted in map(as_requirement, lines) if wanted and not wanted.url]
