"""Runs the command and Ansible's tools from a given copy of the project: this one, or a release."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from support import ROOT, environment
from support.cli import Ran

RELEASE = "b8e2705120a7caf6ca46e58c258f0997cd90681a"


@dataclass(frozen=True)
class Checkout:
    path: Path

    def environment(self, **extra):
        python_path = os.pathsep.join([str(self.path), str(self.path / "wrapper")])
        env = environment(PYTHONPATH=python_path, ANSIBLE_COLLECTIONS_PATH=self.path, **extra)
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


def unpack_release(folder):
    """Return the release as a checkout in this folder, or skip the test if this clone's history lacks it."""
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip(f"This clone lacks the release {RELEASE[:7]}. To get it: git fetch --unshallow")
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    return Checkout(folder)
