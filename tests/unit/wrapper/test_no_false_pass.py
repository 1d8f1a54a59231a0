"""A command that has nothing to show, or cannot show it, fails."""

import subprocess

import pytest
from support import environment

from ansible_collections.dlstack.gpu.plugins.plugin_utils.workflows import plays
from dlstack.hosts import Hosts
from dlstack.runner import runner
from dlstack.runner.play import play

PLAN = {"plan": {"stacks": [{"name": "paper"}]}}


@pytest.mark.parametrize(
    ("results", "code"),
    [([], 1), ([{"censored": "hidden"}], 1), ([PLAN], 1), ([PLAN, {"checks": [{"status": "passed"}]}], 0)],
)
def test_verify_passes_only_with_checks(monkeypatch, results, code):
    def run_playbook(_name, _variables, _hosts, on_event, _check):
        for result in results:
            on_event({"event": "runner_on_ok", "event_data": {"host": "localhost", "task": "Task", "res": result}})
        return 0

    monkeypatch.setattr(runner, "run_playbook", run_playbook)
    assert play(plays.verify([], {}), Hosts()).exit_code == code


def test_output_that_cannot_be_written_is_no_traceback():
    command = ["sh", "-c", "dlstack plan --os debian12 > /dev/full"]
    ran = subprocess.run(command, env=environment(), capture_output=True, text=True)
    assert ran.returncode == 1 and "No space left" in ran.stderr and "Traceback" not in ran.stderr
