"""Runs check programs in a generation's own environment, and gathers their verdicts."""

from __future__ import annotations

import contextlib
import json
import os
import signal
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, Any, List, Mapping, Sequence, Tuple

from ..common.commands import last_lines
from ..facts.places import LAUNCHER
from ..projects.layout import Layout
from ..projects.trials import trials_of
from .affected import Affected, affected_by
from .cache_folders import tools_folder
from .record import read_record

if TYPE_CHECKING:
    from ...plugin_utils.model.check import Check

# Starts a kernel without the system's IPython settings: Colab's name a kernel class that only its own Python has.
ISOLATED_KERNEL = (
    "import sys; del sys.path[0]; import IPython.core.application as app; app.SYSTEM_CONFIG_DIRS.clear(); "
    "import ipykernel.kernelapp; ipykernel.kernelapp.launch_new_instance()"
)
# An old CUDA on a new GPU hangs instead of failing. The context's `timeout` replaces this.
TIMEOUT = 900
_IMPORT_TIMEOUT = 180
_AT_ONCE = 3
Verdicts = Tuple[List["Check"], str]  # and what the programs printed


def check_generation(generation: Path, files: Mapping[str, str], context: Mapping[str, Any], work: Path) -> Verdicts:
    """Run the check programs through the generation's launcher."""
    env = {}
    if context["driver_stub"]:
        # In the work folder, so that it is gone with the checks and never reaches the user's environment.
        (work / "stub").mkdir()
        (work / "stub/libcuda.so.1").symlink_to(tools_folder(generation.parents[2]) / "libcuda.so")
        env["LD_LIBRARY_PATH"] = ":".join(filter(None, [os.environ.get("LD_LIBRARY_PATH"), str(work / "stub")]))
    overlay = context.get("overlay")
    imports = overlay["packages"] if overlay else _packages_to_import(generation, context["asked_for"])
    record = read_record(generation)
    if record and (affected := _affected(generation, record, context)):
        imports = [name for name in imports if name in affected.packages]
        files = {name: text for name, text in files.items() if name in affected.programs or name[:6] != "check_"}
    if proof := context.get("proof"):
        # One process serves for both, as most of the time goes on importing the framework.
        packages, imports = (imports, []) if proof["own_code"] else ([], imports)
        context = {
            **context,
            "project": {
                **_of_the_project(proof, packages, record),
                "working_folder": context.get("working_folder") or str(Path.home()),
            },
        }
    extensions = [row for row in record["lock"]["wheels"] if "extension" in row] if record else []
    built = {
        row["name"]: row["extension"]["gpu_code_is_optional"] for row in extensions if row.get("compiles") == "nvcc"
    }
    subjects = {"check_imports.py": bool(imports), "check_built.py": bool(built)}
    files = {name: text for name, text in files.items() if subjects.get(name, True)}
    python = [str(Path(overlay["path"] if overlay else generation, LAUNCHER)), "python"]
    context = {**context, "prefix": str(generation), "imports": imports, "built": built}
    context["built_against"] = {row["name"]: row["extension"]["against"] for row in extensions}
    context["kernel"] = [*python, "-c", ISOLATED_KERNEL]
    return run_programs(python, files, context, work, **env)


def _affected(generation: Path, record: Mapping[str, Any], context: Mapping[str, Any]) -> Affected | None:
    differs = record["inventory"].get("differs") if context.get("only_what_changed") else None
    return None if differs is None else affected_by(differs, generation, record["recipe"])


def _of_the_project(proof: Mapping[str, Any], packages: list[str], record: Mapping[str, Any] | None) -> dict[str, Any]:
    """The folder is read now, so that a module which has since become a script is not imported."""
    trials = trials_of(Layout(Path(proof["folder"]))) if proof["own_code"] else []
    built = (
        [row["name"] for row in record["lock"]["wheels"] if "extension" in row and not row["sha256"]] if record else []
    )
    return {**proof, "trials": trials, "packages": packages, "built": built}


def proves(checks: Sequence[Check]) -> bool:
    """Tell whether no check failed, and none was kept from a whole kind of GPU by other jobs."""
    return not any(check["status"] == "failed" or check.get("unproven") for check in checks)


def _packages_to_import(generation: Path, asked_for: list[str]) -> list[str]:
    """Only the lock knows which markers applied, and the name behind a bare URL. Pins have checks of their own."""
    record = read_record(generation)
    rows = [row for row in record["lock"]["wheels"] if row["name"] not in record["recipe"]["pins"]] if record else []
    return [row["name"] for row in rows if row["name"] in asked_for or "url" in row or row.get("path", ".") != "."]


def run_programs(
    python: list[str], files: Mapping[str, str], context: Mapping[str, Any], work: Path, **extra: str
) -> Verdicts:
    """Run every check_*.py among `files`, side by side."""
    asked = context.get("timeout")
    context = {**context, "timeout": asked or TIMEOUT, "import_timeout": asked * 0.9 if asked else _IMPORT_TIMEOUT}
    for name, content in {**files, "context.json": json.dumps(context)}.items():
        (work / name).write_text(content, encoding="utf-8")
    env = {**os.environ, **dict.fromkeys(("TMPDIR", "MPLCONFIGDIR", "IPYTHONDIR"), str(work)), **extra}
    programs = [name for name in files if name.startswith("check_")]

    def run(program: str) -> Verdicts:
        return _run_program(python, program, work, env, context["timeout"])

    # One more than there are cores, as a program often waits for another that it has started.
    with ThreadPoolExecutor(min(len(os.sched_getaffinity(0)) + 1, _AT_ONCE)) as pool:
        # The last take longest, so they start first.
        results = list(pool.map(run, programs[::-1]))[::-1]
    return [check for checks, _ in results for check in checks], "".join(log for _, log in results)


def _run_program(python: list[str], program: str, work: Path, env: Mapping[str, str], timeout: float) -> Verdicts:
    verdicts = work / f"{program}.jsonl"
    verdicts.touch()
    failure, output = _run([*python, program], verdicts, env, timeout)
    found = [json.loads(line) for line in verdicts.read_text().splitlines()]
    verdicts.unlink()
    # A check writes "running" first, so that a crash can be reported under its name.
    checks = [check for check in found if check["status"] not in ("running", "not applicable")]
    if failure or not found:
        unnamed = {"name": program[len("check_") : -len(".py")], "device": "cpu"}
        cut_short = found[-1] if found and found[-1]["status"] == "running" else unnamed
        detail = f"{failure or 'it checked nothing'}\n{last_lines(output, 4)}".strip()
        checks.append({**cut_short, "status": "failed", "detail": detail})
    return checks, f"$ python {program}\n{output}\n"


def _run(command: list[str], verdicts: Path, env: Mapping[str, str], timeout: float) -> tuple[str | None, str]:
    """Return how the command failed, or None, and what it printed. Nothing that it started outlives it."""
    work = verdicts.parent
    # The program locks this file for its turn on the GPUs. As it is opened here, the lock outlasts the program's
    # exit, during which the driver still counts a GPU as taken.
    with tempfile.TemporaryFile(dir=work) as output, (work / "gpu-turn").open("a") as turn:
        env = {**env, "DLSTACK_GPU_TURN": str(turn.fileno())}
        streams: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output}
        streams["pass_fds"] = [turn.fileno()]
        with subprocess.Popen(command, cwd=work, env=env, start_new_session=True, **streams) as process:
            try:
                failure = _wait_for(process, verdicts, timeout)
            finally:
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
        output.seek(0)
        return failure, output.read().decode(errors="replace")


def _wait_for(process: subprocess.Popen[bytes], verdicts: Path, timeout: float) -> str | None:
    """Wait for as long as verdicts keep coming, and return how the program failed."""
    while True:
        written = verdicts.stat().st_size
        try:
            code = process.wait(timeout)
        except subprocess.TimeoutExpired:
            if verdicts.stat().st_size == written:
                return f"no answer in {timeout:g} s. `run` and `verify` wait longer with --check-timeout SECONDS."
        else:
            if code < 0:
                return f"killed by {signal.Signals(-code).name}"
            return f"exit code {code}" if code else None
