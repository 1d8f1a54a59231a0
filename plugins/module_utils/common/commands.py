"""Runs installers in a controlled environment, and keeps their output free of secrets."""

from __future__ import annotations

import functools
import os
import re
import shlex
import subprocess
from pathlib import Path
from typing import Any, Callable, Mapping, Sequence

from .causes import REFUSED_LOGIN

MAX_LOG = 200_000
# Settings that would make an installer choose, or put, something other than what was planned.
_FOREIGN = re.compile(r"(UV|PIP|CONDA|MAMBA|PYTHON).*|VIRTUAL_ENV|LD_LIBRARY_PATH|LD_PRELOAD")
_HONOURED = re.compile(r"UV_(INDEX_.+_(USERNAME|PASSWORD)|HTTP_.+|CONCURRENT_.+|KEYRING_PROVIDER|OFFLINE)")
_UNREADABLE = re.compile(
    r"fail\w* to (install|read|parse|open|link)|deserializ|decod(e|ing)|invalid|corrupt|parse.error|no such file", re.I
)
_SECRET_PARAMETER = re.compile(
    r"([?&](?:[\w.%-]{0,40}(?:token|secret|passw|signature|credential|authoriz|session|ticket)[\w.%-]{0,40}|"
    r"[\w.%-]{0,40}(?:key|keyid|auth|jwt|hmac)|sig|pwd?|pass|code)=)[^&#\s'\"`)]+",
    re.I,
)
_NOT_OF_THE_CACHE = re.compile(
    r"No space left|quota exceeded|Write failed|Download error|Failed to (fetch|build)|sending request|connection", re.I
)


class StepFailed(Exception):
    """Its message is for the user. `output` is all that a failed command printed."""

    def __init__(self, message: str, output: str = "") -> None:
        super().__init__(message)
        self.output = output or message


def redacted(text: str) -> str:
    """Mask the user names, passwords and tokens in a text's URLs."""
    return without_tokens(re.sub(r"(?<=://)[^/\s]+@", "***@", text))


def without_tokens(text: str) -> str:
    """Mask conda's tokens, and the values of those parameters of a URL that are named like a secret."""
    return _SECRET_PARAMETER.sub(r"\1***", re.sub(r"(?<=/t/)[\w-]{8,}(?=/)", "***", text))


def may_be_the_cache(output: str) -> bool:
    """Return whether an installer may have failed on a damaged file of its own, and might work without its cache."""
    return bool(_UNREADABLE.search(output)) and not _NOT_OF_THE_CACHE.search(output)


def tool_environment(network: Mapping[str, Any], ca_bundle: str | None) -> dict[str, str]:
    """Return the environment for uv, pip and micromamba: the planned mirrors, and no setting that overrides them."""
    env = {
        name: value for name, value in os.environ.items() if _HONOURED.fullmatch(name) or not _FOREIGN.fullmatch(name)
    }
    env.update(network["env"], UV_NO_CONFIG="1", UV_PYTHON_DOWNLOADS="never", UV_NO_PROGRESS="1", NO_COLOR="1")
    env.update(PIP_CONFIG_FILE=os.devnull, PIP_DISABLE_PIP_VERSION_CHECK="1", PYTHONNOUSERSITE="1")
    # TensorRT 10.0's setup.py would run a pip of its own, outside the lock.
    env["NVIDIA_TENSORRT_DISABLE_INTERNAL_PIP"] = "1"
    if ca_bundle:
        env.update(SSL_CERT_FILE=ca_bundle, PIP_CERT=ca_bundle, MAMBA_SSL_VERIFY=ca_bundle)
    return env


class Shell:
    """Runs commands without a shell, and gathers what they print."""

    def __init__(self, env: Mapping[str, str]) -> None:
        self.env = dict(env)
        self._output: list[str] = []

    @property
    def log(self) -> str:
        return "\n".join(self._output)[-MAX_LOG:]

    def attempt(
        self, command: Sequence[str | Path], cwd: Path | None = None, user: int | None = None, **env: str
    ) -> tuple[bool, str]:
        """Run a command, and return whether it succeeded and what it printed."""
        words = [str(word) for word in command]
        done = subprocess.run(
            words,
            cwd=cwd or "/",
            env={**self.env, **env},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            preexec_fn=None if user is None else functools.partial(_become, user),
            check=False,
        )
        return self._ended(words, done.returncode, done.stdout)

    def follow(self, command: Sequence[str], hear: Callable[[str], None]) -> tuple[bool, str]:
        """Do the same for a long command, and hand each line to `hear` as it comes."""
        lines = []
        streams: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen(command, cwd="/", env=self.env, **streams) as process:
            try:
                for line in process.stdout or ():
                    lines.append(line)
                    hear(line.decode(errors="replace"))
            except BaseException:
                process.terminate()
                raise
        return self._ended(command, process.returncode, b"".join(lines))

    def note(self, line: str) -> None:
        self._output.append(line)

    def _ended(self, words: Sequence[str], code: int, printed: bytes) -> tuple[bool, str]:
        output = redacted(printed.decode(errors="replace").strip())
        if code < 0:
            output += f"\nKilled by signal {-code}."
        self._output += [redacted(f"$ {shlex.join(words)}"), output]
        return code == 0, output

    def run(self, command: Sequence[str | Path], cwd: Path | None = None, user: int | None = None, **env: str) -> str:
        """Run a command that must succeed, and return what it printed."""
        succeeded, output = self.attempt(command, cwd, user, **env)
        if not succeeded:
            raise StepFailed(f"{Path(command[0]).name} failed:\n{last_lines(output)}", output)
        return output


def refused_login(shell: Shell, command: Sequence[str | Path], output: str) -> str | None:
    """Return a message if uv found no solution because an index refused it.

    When it weighs all indexes together, as pip does, it passes over such an index in silence. So it is asked again.
    """
    if "No solution found" not in output:
        return None
    _, again = shell.attempt(command, UV_INDEX_STRATEGY="first-index")
    hints = [line.strip() for line in again.splitlines() if re.search(r"hint: .*\b40[13]\b", line)]
    # Some indexes answer 403 for each package that they lack.
    if "not found in the package registry" not in output:
        hints = [hint for hint in hints if "401" in hint]
    return "\n".join([REFUSED_LOGIN, *hints]) if hints else None


def root_shell(env: Mapping[str, str] | None = None) -> Shell:
    """Return a shell with the system's own programs alone, which speak English and ask nothing."""
    quiet = {"DEBIAN_FRONTEND": "noninteractive", "APT_LISTCHANGES_FRONTEND": "none", "NEEDRESTART_MODE": "l"}
    inherited = {name: value for name, value in os.environ.items() if not re.match(r"LD_|PYTHON|LANG|CC$", name)}
    path = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
    return Shell({**inherited, **(env or {}), **quiet, "LC_ALL": "C", "PATH": path})


def _become(user: int) -> None:
    os.setgroups([])
    os.setgid(user)
    os.setuid(user)


def last_lines(output: str, count: int = 12) -> str:
    return "\n".join([line[:500] for line in output.splitlines() if line.strip()][-count:])
