"""Takes, of the Pythons that the solver offers for a project, the one that its pins have wheels for."""

from __future__ import annotations

from ..inputs.requirements import as_requirement
from ..model.platform import marker_environment
from ..model.stack import Stack
from .index_pages import IndexPages
from .nearest import matching, suits_python


def on_the_best_python(stack: Stack, index: IndexPages) -> Stack:
    """Return the first on which the fewest pins would have to move, or to be compiled."""
    options = [stack, *stack.get("other_pythons", ())]
    return min(options, key=lambda option: _unsuited(option, index)) if options[1:] else stack


def _unsuited(stack: Stack, index: IndexPages) -> int:
    recipe = stack["recipe"]
    lines = (as_requirement(line) for line in recipe["extras"])
    pins = [own for own in lines if own and own.specifier and own.name not in recipe["pins"]]
    pins = [own for own in pins if not own.marker or own.marker.evaluate(marker_environment(recipe["python"]))]
    index.fetch(own.name for own in pins)
    allowed = (matching(index.releases(own.name) or (), own.specifier) for own in pins)
    return len(stack["project"]["moved"]) + sum(
        bool(own) and not suits_python(own, recipe["python"]) for own in allowed
    )
