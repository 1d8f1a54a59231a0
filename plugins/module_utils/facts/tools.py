"""Reading files and running programs, where either may be missing or forbidden."""

import glob
import os
import subprocess

MYPY = False
if MYPY:
    from typing import Dict, List, Optional, Tuple

MAX_OUTPUT = 1024 * 1024


def paths(folder, *patterns):
    # type: (str, str) -> List[str]
    return [path for pattern in patterns for path in sorted(glob.glob(os.path.join(glob.escape(folder), pattern)))]


def read_bytes(path):
    # type: (str) -> Optional[bytes]
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError:
        return None


def on_host(path, root):
    # type: (str, str) -> str
    return "/" + os.path.relpath(path, root)


def attempt(command, timeout=30, variables=None):
    # type: (List[str], int, Optional[Dict[str, str]]) -> Tuple[Optional[int], str]
    """The exit code, which is None if the program did not start or end, and the last of what it printed."""
    env = dict(os.environ, LC_MESSAGES="C", LANGUAGE="C", **(variables or {}))
    env["PATH"] = os.pathsep.join([*os.get_exec_path(), "/usr/sbin", "/sbin"])
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=timeout,
            env=env,
        )
    except OSError as error:
        return None, str(error.strerror)
    except subprocess.TimeoutExpired:
        return None, "no answer in {} seconds".format(timeout)
    return done.returncode, done.stdout[-MAX_OUTPUT:].decode("utf-8", "replace")


def output(*command):
    # type: (str) -> str
    """What a program prints if it succeeds."""
    code, printed = attempt(list(command))
    return printed.strip() if code == 0 else ""
