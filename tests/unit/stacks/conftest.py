import contextlib
import subprocess

import pytest
from support.generations import rebuild

from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.store import Store


@pytest.fixture
def store(tmp_path, monkeypatch):
    """The stack `paper`, with one generation, in a home whose path a shell must not split."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "controller"))
    monkeypatch.setenv("DLSTACK_HOME", str(tmp_path / "my home (é)"))
    made = Store(str(tmp_path / "my home (é)"), "paper")
    rebuild(made)
    return made


@pytest.fixture
def job():
    """Start a shell that waits between two trials, through a launcher or a command that sources `activate`."""
    with contextlib.ExitStack() as jobs:

        def start(*launch):
            # With no variables, only its lock tells of it, as for a job on another node.
            command = [*launch, "env", "-i", "/bin/sh", "-c", "echo; read -r _"]
            started = jobs.enter_context(subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE))
            assert started.stdout.readline() == b"\n"
            return started

        yield start
