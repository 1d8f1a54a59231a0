"""Runs molecule's scenarios. One whose folder holds a file named `slow` belongs to `make test-slow`."""

import subprocess
import tempfile

from . import ROOT, environment


def scenarios(slow):
    folders = [path.parent for path in sorted(ROOT.glob("molecule/*/molecule.yml"))]
    return [folder.name for folder in folders if (folder / "slow").exists() == slow]


def attempt_scenario(name, **env):
    """Run `molecule test`, and return the finished process, with all its output in `stdout`."""
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run(
            ["molecule", "test", "-s", name],
            cwd=ROOT,
            env={**environment(MOLECULE_EPHEMERAL_DIRECTORY=folder), **env},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
    for noise in ("glob failed", "Missing playbook"):
        assert noise not in done.stdout, done.stdout[-12000:]
    return done


def run_scenario(name, **env):
    done = attempt_scenario(name, **env)
    assert done.returncode == 0, done.stdout[-12000:]
    # Molecule passes when its plays match no host.
    assert "ok: [instance]" in done.stdout, done.stdout[-12000:]
