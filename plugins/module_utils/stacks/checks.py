"""Runs check programs in a generation's own environment, and gathers their verdicts."""

from __future__ import annotations

import json
import os
import signal
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, Any, List, Literal, Mapping, Tuple

from ..common.commands import last_lines
from ..facts.stacks import LAUNCHER
from .integrity import inspect
from .record import read_record
from .store import ISOLATED_KERNEL

if TYPE_CHECKING:
    from ...plugin_utils.model.check import Check

# An old CUDA on a new GPU hangs instead of failing.
TIMEOUT = 900
_AT_ONCE = 3
Verdicts = Tuple[List["Check"], str]  # and what the programs printed


def check_generation(generation: Path, files: Mapping[str, str], context: Mapping[str, Any], work: Path) -> Verdicts:
    """Check a generation's files and, if they are whole, run the check programs in it."""
    record = read_record(generation)
    problems = inspect(generation, record)[0] if record else ["its record is gone"]
    if problems:
        shown = problems if len(problems) <= 5 else [*problems[:5], "..."]
        return [_verdict("files", "failed", "; ".join(shown))], ""
    env = {}
    if context["driver_stub"]:
        # In the work folder, so that it is gone with the checks and never reaches the user's environment.
        (work / "stub").mkdir()
        (work / "stub/libcuda.so.1").symlink_to(generation.parents[2] / "tools/libcuda.so")
        env["LD_LIBRARY_PATH"] = ":".join(filter(None, [os.environ.get("LD_LIBRARY_PATH"), str(work / "stub")]))
    python = [str(generation / LAUNCHER), "python"]
    context = {**context, "prefix": str(generation), "kernel": [*python, "-c", ISOLATED_KERNEL]}
    checks, log = run_programs(python, files, context, work, **env)
    return [_verdict("files", "passed", "every installed file is there and unchanged"), *checks], log


def run_programs(
    python: list[str], files: Mapping[str, str], context: Mapping[str, Any], work: Path, **extra: str
) -> Verdicts:
    """Run every check_*.py among `files`, side by side."""
    for name, content in {**files, "context.json": json.dumps(context)}.items():
        (work / name).write_text(content, encoding="utf-8")
    env = {**os.environ, **dict.fromkeys(("TMPDIR", "MPLCONFIGDIR", "IPYTHONDIR"), str(work)), **extra}
    programs = [name for name in files if name.startswith("check_")]
    with ThreadPoolExecutor(min(len(os.sched_getaffinity(0)), _AT_ONCE)) as pool:
        # The last take longest, so they start first.
        results = list(pool.map(lambda program: _run_program(python, program, work, env), programs[::-1]))[::-1]
    return [check for checks, _ in results for check in checks], "".join(log for _, log in results)


def _run_program(python: list[str], program: str, work: Path, env: Mapping[str, str]) -> Verdicts:
    failure, output = _run([*python, program], work, env)
    verdicts = work / f"{program}.jsonl"
    found = [json.loads(line) for line in verdicts.read_text().splitlines()] if verdicts.exists() else []
    verdicts.unlink(missing_ok=True)
    # A check writes "running" first, so that a crash can be reported under its name.
    checks = [check for check in found if check["status"] != "running"]
    if failure or not found:
        name = program[len("check_") : -len(".py")]
        cut_short = found[-1] if found and found[-1]["status"] == "running" else _verdict(name, "failed", "")
        detail = f"{failure or 'it checked nothing'}\n{last_lines(output, 4)}".strip()
        checks.append({**cut_short, "status": "failed", "detail": detail})
    return checks, f"$ python {program}\n{output}\n"


def _run(command: list[str], work: Path, env: Mapping[str, str]) -> tuple[str | None, str]:
    """Return how the command failed, or None, and what it printed."""
    with tempfile.TemporaryFile(dir=work) as output:
        try:
            code = subprocess.run(
                command, cwd=work, env=env, stdin=subprocess.DEVNULL, stdout=output, stderr=output, timeout=TIMEOUT
            ).returncode
            failure = _failure(code)
        except subprocess.TimeoutExpired:
            failure = f"no answer in {TIMEOUT} s"
        output.seek(0)
        return failure, output.read().decode(errors="replace")


def _failure(exit_code: int) -> str | None:
    if exit_code < 0:
        return f"killed by {signal.Signals(-exit_code).name}"
    return f"exit code {exit_code}" if exit_code else None


def _verdict(name: str, status: Literal["passed", "failed"], detail: str) -> Check:
    return {"name": name, "device": "cpu", "status": status, "detail": detail}
