"""Makes a cause into a finding, with the first of its fixes that the clues can fill in."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterable

from .clues import Clues, Quoted, with_consequences
from .context import Context
from .findings import NO_FAULT, Finding
from .fix_commands import Command, driver_command, stack_command, system_command
from .knowledge import knowledge

_PLACEHOLDER = re.compile(r"(?<!\$)\{([a-z_]+)\}")
_RUN = "dlstack run "
_RUN_SYSTEM = "dlstack run --system "


class _CannotFill(Exception):
    """A template names a clue that is missing, or a request that has no solution."""


def finding_for(cause_id: str, evidence: str, clues: Clues, context: Context, check: str | None = None) -> Finding:
    cause = knowledge().causes[cause_id]
    if not cause.is_fault:
        return Finding(NO_FAULT, evidence, cause.advice, cause.summary, check)
    clues = with_consequences({**cause.assume, **clues}, context.catalog)
    filler = _Filler(clues, context)
    try:
        commands = filler.first_of(cause.fixes)
    except _CannotFill:
        # Every cause's last fix needs no clue. Where it has no solution either, `run` says why, and what would have.
        commands = context.with_host(cause.fixes[-1])
    details = [detail for detail in cause.details if all(name in clues for name in _PLACEHOLDER.findall(detail))]
    sentences = [cause.summary, *(detail.format_map(clues) for detail in details), *filler.notes]
    return Finding(cause.id, evidence, " &&\n".join(commands.splitlines()), " ".join(sentences), check)


class _Filler:
    """Fills in the templates of fixes, and gathers the solver's notes on them."""

    def __init__(self, clues: Clues, context: Context) -> None:
        self.clues, self.context = clues, context
        self.notes: list[str] = []

    def first_of(self, templates: Iterable[str]) -> str:
        """Return the first template that can be filled in, filled in."""
        for template in templates:
            try:
                return self._fill(template)
            except _CannotFill:
                continue
        raise _CannotFill

    def _fill(self, template: str) -> str:
        if template.startswith(_RUN_SYSTEM):
            return system_command(template.removeprefix(_RUN_SYSTEM), self.context)
        if template.startswith(_RUN):
            arguments = _PLACEHOLDER.sub(lambda match: str(self._clue(match[1])), template.removeprefix(_RUN))
            return self._take(stack_command(arguments.split(), self.clues, self.context))
        return _PLACEHOLDER.sub(lambda match: self._shell_text(match[1]), template)

    def _shell_text(self, name: str) -> str:
        """Return what a placeholder stands for, quoted for the shell."""
        if name in ("install_driver", "upgrade_driver"):
            return self._take(driver_command(self.clues, self.context, upgrade=name == "upgrade_driver"))
        if name in ("repair", "clean"):
            return self.context.with_host(str(self._clue(name)))
        if name in knowledge().snippets:
            return self.first_of(knowledge().snippets[name])
        value = self._clue(name)
        if isinstance(value, Quoted):
            return value
        return shlex.quote(value) if isinstance(value, str) else shlex.join(value)

    def _clue(self, name: str) -> str | tuple[str, ...]:
        if name not in self.clues:
            raise _CannotFill
        return self.clues[name]

    def _take(self, command: Command | None) -> str:
        """Return a solved command's text, and keep its note."""
        if not command:
            raise _CannotFill
        if command.note:
            self.notes.append(command.note)
        return command.text
