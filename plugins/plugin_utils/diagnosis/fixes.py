"""Makes a cause into a finding, with the first of its fixes that fits the case."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterable

from .clues import Clues, Shell, with_consequences
from .findings import NO_FAULT, Finding
from .fix_commands import Context, driver_command, stack_command, system_command
from .knowledge import knowledge

_NAME = re.compile(r"(?<!\$)\{([a-z_]+)\}")
_RUN = "dlstack run "
_SYSTEM = "dlstack run --system "


class _Unknown(Exception):
    """A template names something that the case does not tell."""


def prescribe(cause_id: str, evidence: str, clues: Clues, setting: Context, check: str | None = None) -> Finding:
    cause = knowledge().causes[cause_id]
    if not cause.is_fault:
        return Finding(NO_FAULT, evidence, cause.advice, cause.summary, check)
    case = _Case(with_consequences({**cause.assume, **clues}, setting.catalog), setting)
    try:
        commands = case.first_of(cause.fixes)
    except _Unknown:
        # Every cause's last fix holds no names. Where it does not solve either, `run` says why, and what would.
        commands = setting.aimed(cause.fixes[-1])
    fix = " &&\n".join(commands.splitlines())
    known = (detail for detail in cause.details if all(name in case.clues for name in _NAME.findall(detail)))
    sentences = [cause.summary, *(detail.format_map(case.clues) for detail in known), *case.notes]
    return Finding(cause.id, evidence, fix, " ".join(sentences), check)


class _Case:
    def __init__(self, clues: Clues, setting: Context) -> None:
        self.clues, self.setting = dict(clues), setting
        self.notes: list[str] = []

    def first_of(self, templates: Iterable[str]) -> str:
        for template in templates:
            try:
                if template.startswith(_SYSTEM):
                    return system_command(template.removeprefix(_SYSTEM), self.setting)
                return self._stack(template) if template.startswith(_RUN) else self._filled(template)
            except _Unknown:
                continue
        raise _Unknown

    def _filled(self, template: str) -> str:
        return _NAME.sub(lambda match: self._quoted(match[1]), template)

    def _quoted(self, name: str) -> str:
        if name in ("install_driver", "upgrade_driver"):
            return self._noted(driver_command(self.clues, self.setting, newer=name == "upgrade_driver"))
        if name in ("repair", "clean"):
            return self.setting.aimed(str(self._clue(name)))
        if name in knowledge().snippets:
            return self.first_of(knowledge().snippets[name])
        value = self._clue(name)
        return value if isinstance(value, Shell) else shlex.join([value] if isinstance(value, str) else value)

    def _clue(self, name: str) -> str | tuple[str, ...]:
        if name not in self.clues:
            raise _Unknown
        return self.clues[name]

    def _stack(self, template: str) -> str:
        words = _NAME.sub(lambda match: str(self._clue(match[1])), template.removeprefix(_RUN)).split()
        return self._noted(stack_command(words, self.clues, self.setting))

    def _noted(self, solved: tuple[str, str] | None) -> str:
        if not solved:
            raise _Unknown
        command, note = solved
        self.notes += filter(None, [note])
        return command
