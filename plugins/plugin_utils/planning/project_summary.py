"""What was read from a stack's project, and every departure from it, as lines of text."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ..model.errors import listed, printable

if TYPE_CHECKING:
    from ..model.project import Moved
    from ..model.stack import Stack


def project_lines(stack: Stack, in_full: bool) -> Iterator[str]:
    """`in_full`: with the packages, as a plan has it."""
    project = stack.get("project")
    if not project:
        return
    date = f", as of {project['as_of']}" if project["as_of"] else ""
    lines = [f"Read: {listed(project['files']) if project['files'] else 'its code alone'}{date}."]
    if in_full:
        lines.append(f"Packages: {', '.join([*project['packages'], *_others(stack)]) or 'none'}.")
    lines += [*project["guesses"], *_moves(project["moved"])]
    moved = {move["name"] for move in project["moved"]}
    if (left_out := [name for name in project["left_out"] if name not in moved]) and (
        in_full or "leeway" in stack["recipe"]
    ):
        lines.append(f"Left out: {', '.join(left_out)}.")
    yield from (printable(f"  - {line}") for line in lines)


def _others(stack: Stack) -> Iterator[str]:
    recipe = stack["recipe"]
    for folder in recipe.get("folders", ()):
        place = "the project itself" if folder["path"] == "." else f"from {folder['path']}"
        yield f"{folder['name']} ({place}{', editable' if folder['editable'] else ''})"
    yield from (f"{spec} (conda-forge)" for spec in (*recipe.get("native", ()), *recipe.get("asked_conda", ())))


def _moves(moves: Sequence[Moved]) -> Iterator[str]:
    """Yield a line for each kind of move and reason."""
    groups: dict[tuple[str, str], list[str]] = {}
    for move in moves:
        name, before, after = move["name"], move["from"], move["to"]
        if before and after:
            verb, what = "Moved", f"{name} from {before} to {after}"
        else:
            verb, what = "Took" if after else "Dropped", f"{name} {after or before or ''}".strip()
        groups.setdefault((verb, move["why"]), []).append(what)
    return (f"{verb} {listed(whats)}: {why}." for (verb, why), whats in groups.items())
