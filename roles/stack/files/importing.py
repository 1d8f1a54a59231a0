"""Tries many imports in few processes, each import with a time limit."""

import json
import os
import subprocess
import sys
import tempfile

from harness import CONTEXT

MYPY = False
if MYPY:
    from typing import Dict, Iterator, List, Optional

_WORKER = os.path.abspath("try_imports.py")
_POLL = 0.2


def project_environment():
    # type: () -> Dict[str, str]
    """Return the variables for a project's code. It is to leave no bytecode in the project's folder."""
    headless = {} if os.environ.get("DISPLAY") else {"MPLBACKEND": "agg"}
    return dict(os.environ, PYTHONDONTWRITEBYTECODE="1", **headless)


def errors_of(statements, path, folder):
    # type: (List[str], List[str], Optional[str]) -> Iterator[str]
    """Yield the traceback of each statement, which is empty if it works. After a crash, the rest get a new process."""
    done = 0
    while done < len(statements):
        for error in _in_one_process(statements[done:], path, folder):
            done += 1
            yield error


def _in_one_process(statements, path, folder):
    # type: (List[str], List[str], Optional[str]) -> Iterator[str]
    with tempfile.TemporaryDirectory() as work, open(os.path.join(work, "results"), "w+", encoding="utf-8") as results:
        with open(os.path.join(work, "job"), "w", encoding="utf-8") as job:
            json.dump({"path": path, "statements": statements}, job)
        command = [sys.executable, _WORKER, job.name, results.name]
        process = subprocess.Popen(command, cwd=folder or work, env=project_environment(), stdin=subprocess.DEVNULL)
        try:
            for _ in statements:
                line, waited = results.readline(), 0.0
                while not line.endswith("\n") and waited < CONTEXT["import_timeout"]:
                    has_ended = _has_ended(process)
                    line, waited = line + results.readline(), waited + _POLL
                    if has_ended:
                        break
                if not line.endswith("\n"):
                    yield _why_it_stopped(process.poll())
                    return
                yield json.loads(line)
        finally:
            process.kill()
            process.wait()


def _has_ended(process):
    # type: (subprocess.Popen[bytes]) -> bool
    try:
        process.wait(_POLL)
    except subprocess.TimeoutExpired:
        return False
    return True


def _why_it_stopped(code):
    # type: (Optional[int]) -> str
    if code is None:
        return "It did not end in {:g} s. To wait longer, give --check-timeout SECONDS.".format(
            CONTEXT["import_timeout"]
        )
    return "Python was killed by signal {}.".format(-code) if code < 0 else "Python ended with code {}.".format(code)
