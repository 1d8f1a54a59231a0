"""Draws a command's progress and results as HTML."""

from __future__ import annotations

import contextlib
import html
import re
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from typing import Any

import click
from IPython.display import display

from ansible_collections.dlstack.gpu.plugins.plugin_utils import api

from ..output.lines import Line, Table
from ..output.terminal import Show, Terminal, clock

# Mid tones, to be readable on light and on dark themes.
_STYLES = {"31": "color:#e5484d", "32": "color:#30a46c", "33": "color:#c58a00", "1": "font-weight:bold"}


class Notebook(Terminal):
    def __init__(self) -> None:
        self.own_stacks: set[str] = set()  # the names under which the notebook's own packages were checked

    @property
    def variables(self) -> dict[str, Any]:
        variables = {"dlstack_notebook_python": sys.executable}
        if api.on_colab():
            variables["dlstack_profile"] = "colab"
        return variables

    def show(self, lines: Sequence[Line], trouble: bool = False) -> None:
        if lines:
            plain = "\n".join(click.unstyle(str(line)) for line in lines)
            display({"text/html": "".join(map(as_html, lines)), "text/plain": plain}, raw=True)

    def note_ready(self, stacks: Sequence[api.Stack]) -> None:
        self.own_stacks.update(stack["name"] for stack in stacks if stack["source"] == "notebook")

    def next_step(self, stack: api.Stack) -> str:
        return f"start a cell with %%dlstack {stack['name']}"

    @contextlib.contextmanager
    def progress(self) -> Iterator[Show]:
        started, current, finished = time.monotonic(), "Start", threading.Event()

        def status() -> dict[str, str]:
            line = f"[{clock(time.monotonic() - started)}] {current}"
            return {"text/html": as_html(line), "text/plain": line}

        handle = display(status(), raw=True, display_id=True)

        def show(step: str, detail: str = "") -> None:
            nonlocal current
            current = f"{step}: {detail}" if detail else step
            if handle:
                handle.update(status(), raw=True)

        def tick() -> None:
            while not finished.wait(1):
                show(current)

        ticker = threading.Thread(target=tick, daemon=True)
        ticker.start()
        try:
            yield show
        finally:
            finished.set()
            ticker.join()
            show("Finished")


def as_html(line: Line) -> str:
    if isinstance(line, Table):
        head = "".join(f'<th style="text-align:left">{title}</th>' for title in line.titles)
        rows = ("".join(f'<td style="text-align:left">{_styled(cell)}</td>' for cell in row) for row in line.rows)
        return f'<table style="margin:0.5em 1em"><tr>{head}</tr>{"".join(f"<tr>{row}</tr>" for row in rows)}</table>'
    # The class keeps MathJax from reading a $ in a path as a formula.
    return (
        f'<div class="tex2jax_ignore" style="white-space:pre-wrap;font-family:monospace">{_styled(line) or " "}</div>'
    )


def _styled(text: str) -> str:
    """Return the text as HTML, with a span for each of click's styles."""

    def span(match: re.Match[str]) -> str:
        styles = ";".join(_STYLES.get(code, "") for code in re.findall(r"\d+", match[1]))
        return f'<span style="{styles}">{match[2]}</span>'

    return re.sub(r"((?:\x1b\[[1-9]\d*m)+)(.*?)\x1b\[0m", span, html.escape(text), flags=re.DOTALL)
