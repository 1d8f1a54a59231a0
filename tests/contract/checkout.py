"""Runs the command and Ansible's tools from a given copy of the project: this one, or a release."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from support import ROOT, environment
from support.cli import Ran


@dataclass(frozen=True)
class Checkout:
    path: Path

    @property
    def python_path(self):
        return [str(self.path), str(self.path / "wrapper")]

    def environment(self, **extra):
        env = environment(PYTHONPATH=os.pathsep.join(self.python_path), ANSIBLE_COLLECTIONS_PATH=self.path, **extra)
        # This gcloud runs only against the mock.
        env["PATH"] = os.pathsep.join([str(ROOT / "tests/support/gce/bin"), env["PATH"]])
        return env

    def run(self, *command, expect=0, cwd=None, **env):
        """Run a program, and return its exit code and output. With `expect=None`, any exit code is accepted."""
        done = subprocess.run(
            list(map(str, command)),
            cwd=cwd or self.path,
            env=self.environment(**env),
            input="",
            capture_output=True,
            text=True,
        )
        assert expect in (None, done.returncode), (
            f"exit {done.returncode}\n{done.stdout[-6000:]}\n{done.stderr[-6000:]}"
        )
        assert "Traceback (most recent" not in done.stderr, done.stderr
        return Ran(done.returncode, done.stdout, done.stderr)

    def dlstack(self, *arguments, **options):
        return self.run(sys.executable, "-m", "dlstack", *arguments, **options)


TODAY = Checkout(ROOT)
