"""Runs programs that may be missing or may hang."""

import contextlib
import os
import subprocess

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Dict, List, Optional, Tuple

MAX_OUTPUT = 1024 * 1024
_SECONDS_TO_DIE = 5


def attempt(command, timeout=30, variables=None):
    # type: (List[str], Optional[int], Optional[Dict[str, str]]) -> Tuple[Optional[int], str]
    """Return a program's exit code and the end of its output. If it did not start or end: None, and the reason."""
    env = dict(os.environ, LC_MESSAGES="C", LANGUAGE="C", **(variables or {}))
    env["PATH"] = os.pathsep.join([*os.get_exec_path(env), "/usr/sbin", "/sbin"])
    try:
        process = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, env=env
        )
    except OSError as error:
        return None, str(error.strerror)
    try:
        printed = process.communicate(timeout=timeout)[0]
    except subprocess.TimeoutExpired:
        return None, "no answer in {} seconds".format(timeout)
    finally:
        kill(process)
    return process.returncode, printed[-MAX_OUTPUT:].decode("utf-8", "replace")


def kill(process):
    # type: (subprocess.Popen[bytes]) -> None
    """End a process if it still runs. One that is stuck in a driver cannot end, so this does not wait for long."""
    with contextlib.suppress(OSError, subprocess.TimeoutExpired):
        process.kill()
        process.wait(_SECONDS_TO_DIE)


def output(*command):
    # type: (str) -> str
    """Return what a program prints, or "" if it fails."""
    code, printed = attempt(list(command))
    return printed.strip() if code == 0 else ""
