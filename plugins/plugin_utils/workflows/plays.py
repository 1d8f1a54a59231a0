"""Chooses the playbook and variables for each command, and refuses bad input before Ansible starts."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ..diagnosis.doctor import check_options
from ..inputs.request import parse_request
from ..inputs.stacks import stack_name
from ..model.diagnosis import Repair
from ..model.errors import BadInput
from ..model.values import switch
from ..results.outcome import HostOutcome

Variables = Mapping[str, Any]
# For commands that only read or move stacks, and so must work beside a GPU that the catalog lacks.
WHATEVER_THE_GPU = {"dlstack_gpu": "none"}


class Play(NamedTuple):
    playbook: str  # its name within the collection
    variables: Variables

    @property
    def is_shared(self) -> bool:
        return switch(self.variables.get("dlstack_shared"), "dlstack_shared")

    def with_variables(self, more: Variables) -> Play:
        return Play(self.playbook, {**self.variables, **more})


def plan(variables: Variables) -> Play:
    """Return the play that plans for other hosts. For this machine, see local_plan.py."""
    if parse_request(variables).os:
        raise BadInput("--os describes a host, so plan cannot also look at one.")
    return Play("plan", variables)


def run(variables: Variables, is_local: bool, check: bool = False) -> Play:
    """Return the play of the request's profile."""
    if variables.get("dlstack_require_gpu") and variables.get("dlstack_verify") is False:
        raise BadInput("--require-gpu needs the checks that --no-verify skips.")
    profile = parse_request(variables, may_clone=not check).profile
    if profile.remote and is_local:
        raise BadInput(
            f"The profile {profile.name} works on other hosts. Give one with --host USER@ADDRESS, or an inventory "
            "with -i. For this machine, leave the profile out and add --system driver."
        )
    if profile.notebook and is_local:
        import shutil

        # Ansible would find another python3, as its PATH starts with dlstack's own environment.
        variables = {"dlstack_notebook_python": shutil.which("python3") or "", **variables}
    return Play(profile.playbook, variables)


def change(name: str, add: Sequence[str], drop: Sequence[str], variables: Variables) -> Play:
    from ..catalog.load import load_catalog
    from ..inputs.change import parse_change

    variables = {**variables, **_for_stacks([name]), "dlstack_add": list(add), "dlstack_drop": list(drop)}
    parse_change(variables, load_catalog())
    return Play("change", variables)


def diff(variables: Variables) -> Play:
    parse_request(variables)
    return Play("diff", variables)


def verify(names: Sequence[str], variables: Variables) -> Play:
    """Return the play that checks the named stacks or, with no names, all stacks and layers."""
    parse_request(variables)
    return Play("verify", {**variables, **_for_stacks(names)})


def bench(variables: Variables) -> Play:
    from ..inputs.bench import parse_bench

    # The benchmark takes the place of its stack's usual checks.
    variables = {**variables, "dlstack_verify": False}
    parse_request(variables)
    return Play("bench", {**variables, "dlstack_bench_model": parse_bench(variables.get).model})


def doctor(python: str, gpus: Sequence[str], catalogs: Sequence[str], log: str | None = None) -> Play:
    catalog_files = check_options(gpus, catalogs)
    variables = {"dlstack_python": python, "dlstack_gpu": list(gpus), "dlstack_catalog": list(catalog_files)}
    return Play("doctor", {name: value for name, value in {**variables, "dlstack_log": log}.items() if value})


def doctor_fix(repair: Repair) -> Play:
    """Return the play that applies a repair of packages, to which the user has agreed."""
    return Play("doctor_fix", {"dlstack_repair": repair})


def list_stacks() -> Play:
    return Play("list", WHATEVER_THE_GPU)


def sharing(shared: bool) -> dict[str, bool]:
    """Return the variables that turn a command to the shared stacks. Without them, an inventory may do so."""
    return {"dlstack_shared": True} if shared else {}


def overlay(stack: str, name: str | None, add: Sequence[str], drop: Sequence[str]) -> Play:
    from ..inputs.overlay import parse_overlay

    asked = parse_overlay(stack, name, add, drop)
    variables = {"stack": asked.stack, "name": asked.name, "with": list(asked.add), "without": list(asked.drop)}
    return Play("overlay", {f"overlay_{key}": value for key, value in variables.items()})


def clean(keep_previous: bool) -> Play:
    return Play("clean", {"dlstack_keep_previous": keep_previous})


def remove(names: Sequence[str], force: bool = False, discard_files: bool = False) -> Play:
    return Play("remove", {**_for_stacks(names), "dlstack_force_remove": force, "dlstack_discard_files": discard_files})


def rollback(name: str) -> Play:
    return Play("rollback", {**WHATEVER_THE_GPU, **_for_stacks([name])})


def jupyter(host_pattern: str, stop: bool, folder: str, upgrade: bool) -> Play:
    """Return the play that starts or stops JupyterLab. The pattern must match exactly one host."""
    variables = {
        "dlstack_one_host": host_pattern,
        "dlstack_upgrade": upgrade,
        "jupyter_server_state": "stopped" if stop else "started",
        "jupyter_server_folder": folder,
    }
    return Play("jupyter", variables)


def missing_result(play: Play, host: HostOutcome) -> str | None:
    """Return what a host lacks although Ansible reported no failure. Its settings can skip tasks or hide results."""
    if host.error or host.held_back:
        return None
    if not host.results or any("censored" in result for result in host.results):
        return "results"
    if play.playbook == "verify" and host.stacks and not host.checks:
        return "checks"
    return None


def _for_stacks(names: Sequence[str]) -> dict[str, list[str]]:
    return {"dlstack_stack_names": [stack_name(name) for name in names]}
