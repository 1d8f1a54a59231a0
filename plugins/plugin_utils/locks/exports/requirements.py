"""A requirements file for pip, with hashes."""

from __future__ import annotations

from . import gaps, pip_lines
from .portable import Portable


def write(stack: Portable) -> gaps.Written:
    usage = [
        f"To install it, on {gaps.platform(stack)}:",
        f"python{stack.python} -m venv .venv && . .venv/bin/activate",
        # The pip that an old Python comes with does not know the tags of later wheels.
        "pip install --upgrade pip && pip install --no-deps -r requirements.txt",
    ]
    lacks = (gaps.of_pips_formats, gaps.of_every_format, gaps.of_the_indexes, gaps.of_a_list)
    rows = (" \\\n    ".join(pip_lines.line_parts(row)) for row in pip_lines.in_the_list(stack))
    body = "".join(f"{line}\n" for line in (*stack.index_options, *rows))
    return gaps.written(stack, usage, (gap for find in lacks for gap in find(stack)), body)
