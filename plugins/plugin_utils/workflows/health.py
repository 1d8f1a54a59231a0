"""The health check of GPUs. Every command loads this module, so each function imports what it needs."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, cast

from ..model.errors import BadInput, DlstackError
from ..results.outcome import HostOutcome, Outcome
from ..results.public import public_error
from .plays import Play

if TYPE_CHECKING:
    from ..model.health import GpuHealth as GpuHealth
    from ..model.health import HealthCheck as HealthCheck
    from ..model.health import HostHealth as HostHealth
    from ..model.health import Settings
    from ..results.records import Failure

Variables = Mapping[str, Any]


def of_this_machine(variables: Variables, announce: Callable[[str], None]) -> Outcome:
    """Check this machine without Ansible, which would take longer than the check."""
    from .health_of_fleet import compared, write_metrics
    from .health_of_host import Examination

    settings = _settings(variables)
    examined = Examination(ask_here, settings, variables.get("dlstack_home", ""), announce).health("localhost")
    (health,) = compared([examined], {"localhost": settings.ignore})
    outcome = Outcome(HostOutcome("localhost"))
    _take(outcome, health)
    if settings.metrics:
        try:
            write_metrics([health], settings.metrics)
        except DlstackError as error:
            _take(outcome, health, error.as_json())
    return outcome


def of_other_hosts(variables: Variables, run_play: Callable[[Play], Outcome]) -> Outcome:
    metrics = _settings(variables).metrics
    outcome = run_play(Play("health", {**variables, **({"dlstack_metrics": metrics} if metrics else {})}))
    # One task reports on all hosts. The failures of the others only repeat what it says.
    for result in [result for host in outcome.hosts.values() for result in host.results if "reports" in result]:
        for health in result["reports"].values():
            _take(outcome, health, result.get("error"))
    return outcome


def report_of(host: HostOutcome) -> HostHealth | None:
    """Return a host's report. There is none after bad input or an interrupt."""
    return next((result["report"] for result in host.results if "report" in result), None)


def as_json(host: HostOutcome) -> dict[str, Any]:
    document: dict[str, Any] = dict(report_of(host) or {"name": host.name, "verdict": "unknown"})
    return {**document, "error": public_error(host.error)} if host.error else document


def _settings(variables: Variables) -> Settings:
    from ..inputs.health import parse_health

    settings = parse_health(variables.get)
    if (settings.stack or settings.python) and not settings.burn:
        raise BadInput("--stack and --python say what the burn uses. Add --burn SECONDS.")
    return settings


def _take(outcome: Outcome, health: HostHealth, own_error: Mapping[str, Any] | None = None) -> None:
    """Put a report into its host's outcome. `own_error` is one of the command itself, such as a full disk."""
    from ..diagnosis.health.verdicts import exit_code

    host = outcome.host(health["name"])
    host.results = [{"report": health}]
    error = health.get("error") or own_error or ({"message": health["summary"]} if exit_code(health) else None)
    log = {"log": host.error["log"]} if host.error and "log" in host.error else {}
    host.error = cast("Failure", {**error, "exit_code": exit_code(health) or 1, **log}) if error else None


def ask_here(function: Callable[..., Any], *arguments: Any) -> Any:
    """Call it in a process of its own, as on any host. That ends its programs once its output is no longer read."""
    import subprocess
    import tempfile

    from ...module_utils.common.commands import last_lines
    from ..hosts import scripts

    command = [sys.executable, "-I", "-B", "-c", scripts.program(function, *arguments)]
    with tempfile.TemporaryFile() as errors:
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=errors)
        assert process.stdout
        try:
            answer = scripts.answer(os.fsdecode(process.stdout.read()))
        finally:
            process.stdout.close()
            process.wait()
        if not answer:
            errors.seek(0)
            raise DlstackError(f"The health check failed:\n{last_lines(os.fsdecode(errors.read()))}")
    return answer["value"]
