"""All that the `dlstack` command and the notebook magics may use of the collection.

- `plays` checks a command's input, and returns the playbook and the variables to run.
- `Outcome` gathers what a playbook's tasks return. `HostOutcome.as_json` and `json_document` give the public JSON.
- `summary` words a plan, as plain Ansible does too, and `doctor` diagnoses a log, a failure or this machine.
- `health` judges a host's GPUs.
- The functions below do the other work that needs no playbook.

A DlstackError is meant for the user, and carries the exit code.

Start-up time is benchmarked, so only what every command needs is imported up here. Each function imports the rest.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .diagnosis import doctor
from .inputs.lock_file import NAME as LOCK_NAME
from .inputs.stacks import STACK_SOURCES
from .inputs.system import SYSTEM_SOURCES
from .model.amounts import size
from .model.errors import BadInput, DlstackError, did_you_mean, explain, listed, printable
from .model.layer_kinds import LAYER_KINDS
from .model.stack import LOST_KERNEL
from .planning import summary
from .results.outcome import INTERRUPTED, TASK_ENDED, HostOutcome, Outcome, exit_code_of, failure_of
from .results.public import json_document, public_error
from .userfiles.text import decode, read_text, without_stray_marks
from .workflows import health, plays

if TYPE_CHECKING:
    from contextlib import AbstractContextManager

    from .diagnosis.log import Reading
    from .gce.billing import Bill
    from .gce.instances import VmSummary
    from .gce.order import Order
    from .model.check import Check
    from .model.diagnosis import Changed, Diagnosis, FindingJson, Identity, Mending, Repair
    from .model.layer import Layer
    from .model.stack import Stack, UserItem
    from .results.records import Failure, Inspection
    from .workflows.bundle import BundleReport
    from .workflows.doctor_fix import Place
    from .workflows.export import Export
    from .workflows.vm_commands import VmCommands
    from .workflows.vm_run import Frontend

# fmt: off
__all__ = [  # noqa: RUF022
    "plays", "summary", "doctor", "health",
    # Results and errors.
    "Outcome", "HostOutcome", "TASK_ENDED", "INTERRUPTED", "exit_code_of", "json_document", "public_error",
    "DlstackError", "BadInput", "failure_of", "explain",
    # What flags take.
    "LOCK_NAME", "STACK_SOURCES", "SYSTEM_SOURCES", "LAYER_KINDS",
    # Text.
    "listed", "printable", "did_you_mean", "size", "read_text", "decode", "without_stray_marks",
    "LOST_KERNEL",
    # For annotations only.
    "Bill", "Check", "Export", "Failure", "FindingJson", "Identity", "Inspection", "Layer", "Order", "Stack",
    "UserItem", "VmSummary", "Changed", "Diagnosis", "Mending", "Reading", "Repair",
]
# fmt: on

# The folder that holds ansible_collections/. It is not resolved, as in a checkout the path runs through links.
COLLECTIONS_PATH = Path(__file__).parents[5]


# The output of other programs


def redacted(printed: str) -> str:
    """Return the text without the passwords and tokens in its addresses."""
    from ..module_utils.common import commands

    return commands.redacted(printed)


def cause_in(printed: str) -> str | None:
    """Return the line and a sentence on its cause, if the output shows a full or read-only disk or the like."""
    from ..module_utils.common import causes

    return causes.explained(printed) if causes.fault_of_the_machine(printed) else None


def last_lines(printed: str, count: int = 12) -> str:
    """Return the end of a program's output, for an error message."""
    from ..module_utils.common import commands

    return commands.last_lines(printed, count)


# doctor --fix


def mend(place: Place) -> tuple[Mending, Diagnosis]:
    """Apply the repairs to which the user agrees. Return what was done, and what the last examination found."""
    from .workflows import doctor_fix

    return doctor_fix.mend(place)


def change_packages_here(repair: Repair) -> Changed:
    from .workflows import doctor_fix

    return doctor_fix.change_packages_here(repair)


# Requests


def request_variables(flags: Mapping[str, Any], file: Path | None) -> dict[str, Any]:
    """Return the variables of a request file, if one is given, with those of the flags laid over them."""
    from .inputs.flags import over_request_file

    return over_request_file(flags, file)


def catalog_names() -> dict[str, list[str]]:
    """Return the names that the shipped catalog has for a "spec", a "framework", a "gpu", an "os" and a "profile"."""
    from .catalog.load import load_catalog
    from .inputs.specs import stack_names

    catalog = load_catalog()
    return {
        "spec": list(stack_names(catalog)),
        "framework": list(catalog.frameworks),
        "gpu": list(catalog.gpus),
        "os": list(catalog.distributions),
        "profile": list(catalog.profiles),
    }


def spec_name(typed: str) -> str:
    """Return the name that stands in a stack's versions for any name of a framework. Other text comes back as it is."""
    from .catalog.load import load_catalog

    software = load_catalog().software_of(typed)
    return software.name if software and typed in software.aliases else typed


# This machine


def plan_here(variables: Mapping[str, Any]) -> Outcome:
    """Return what `run` would choose on this machine, or on the host that dlstack_os describes."""
    from .workflows import local_plan

    return local_plan.plan(variables)


def run_here_if_settled(variables: Mapping[str, Any]) -> Outcome | None:
    """Return the outcome of a `run` on this machine if it plainly has nothing to do, and so needs no playbook."""
    from .workflows import settled

    return settled.outcome_if_settled(variables)


def list_here() -> Outcome:
    """Return a plan that describes the installed stacks."""
    from .workflows import local_plan

    return local_plan.list_stacks()


def clean_here(keep_previous: bool, check: bool) -> Outcome:
    """Delete caches and old generations. With `check`, only say what would go."""
    from .workflows import local_stacks

    return local_stacks.clean(keep_previous, check)


def installed_versions() -> dict[str, dict[str, str]]:
    """Return the versions of each stack, overlay and shared stack, without probing the machine."""
    from .workflows import local_stacks

    return local_stacks.installed_versions()


def require_stack(name: str, shared: bool = False, or_overlay: bool = False) -> None:
    """Raise BadInput unless the user has a stack of that name or, with `shared`, the host has."""
    from .workflows import local_stacks

    local_stacks.require_stack(name, shared, or_overlay)


def stand_for_shared_stacks(names: Sequence[str]) -> bool:
    """Tell whether root has named only shared stacks."""
    from .workflows import local_stacks

    return local_stacks.stand_for_shared_stacks(names)


def launcher(name: str) -> str:
    """Return the program that runs a command in a stack's environment."""
    from .workflows import local_stacks

    return local_stacks.launcher(name)


def enter_stack(name: str, shared: bool = False) -> tuple[str, bool | None]:
    """Hold a stack for this process and all that follow from it. Return its launcher, and whether it is proven."""
    from .workflows import local_stacks

    return local_stacks.enter(name, shared)


def user_file_lines(items: Sequence[UserItem], before_a_rebuild: bool = False) -> list[str]:
    """Return the sentences that name a user's files in stacks, and say what became of them."""
    from ..module_utils.stacks import wording

    lines = list(wording.user_file_lines(items))
    return [*lines, wording.AT_A_REBUILD] if lines and before_a_rebuild else lines


def scratch_folder() -> AbstractContextManager[Path]:
    """Return a context with a temporary folder that, after a kill, `delete_orphaned_scratch` can find."""
    from ..module_utils.common import scratch

    return scratch.scratch_folder()


def delete_orphaned_scratch(parents: Sequence[Path]) -> None:
    """Delete the scratch folders that killed commands left in the usual places, and in `parents`."""
    from .workflows import local_stacks

    local_stacks.delete_orphaned_scratch(parents)


def discard_unfinished(host: HostOutcome) -> None:
    """Delete the generations that an interrupted run on this machine had begun."""
    from .workflows import local_stacks

    local_stacks.discard_unfinished(host)


def download_meter(say: Callable[[str], None]) -> AbstractContextManager[None]:
    """Return a context in which `say` hears, once a second, how much this machine has received."""
    from .hosts.traffic import local_counters, metered

    return metered(local_counters, say, every=1)


# Locks and bundles


def write_lock(variables: Mapping[str, Any], output: Path, show_step: Callable[[str], None]) -> Outcome:
    """Resolve a request into a lock file, and return its plan."""
    from .inputs.request import parse_request
    from .workflows.lock import make_lock

    request = parse_request(variables)
    lock = make_lock(request, output, show_step)
    lock.save(output)
    return Outcome(HostOutcome("localhost", lock.plan, warnings=[*request.warnings, *lock.warnings]))


def write_bundle(lock: Path, output: Path, catalogs: Sequence[str], show_step: Callable[[str], None]) -> BundleReport:
    """Pack a lock's stacks, and all that installs them, into a tar file."""
    from .workflows import bundle

    return bundle.write_bundle(lock, output, catalogs, show_step)


# Exports


def export_formats() -> tuple[str, ...]:
    from .locks.exports import FORMATS

    return FORMATS


def export_stack(
    name: str,
    kind: str,
    output: Path | None,
    force: bool,
    run_play: Callable[[plays.Play], Outcome] | None,
    shared: bool,
) -> Outcome:
    """Export a stack of this machine or, through `run_play`, of another host. With an `output`, save it there."""
    from .workflows import export

    return export.export_stack(name, kind, output, force, run_play, shared)


def export_of(host: HostOutcome) -> Export | None:
    """Return the export in a host's outcome."""
    from .workflows import export

    return export.export_of(host)


# Jupyter


def on_colab() -> bool:
    """Tell whether this process runs on Google Colab."""
    from ..module_utils.facts.operating_system import is_colab

    return is_colab("/")


def kernel_command(launcher: str) -> list[str]:
    """Return the command that starts a stack's kernel, apart from this machine's IPython settings."""
    from ..module_utils.stacks.checks import ISOLATED_KERNEL

    return [launcher, "python", "-c", ISOLATED_KERNEL]


def local_lab_address(folder: str | None = None) -> dict[str, Any] | None:
    """Return the port, token and folder of this machine's JupyterLab if it runs. `folder` is the server's own."""
    from ..module_utils.facts.places import absolute_home
    from ..module_utils.jupyter.lab import Lab

    return Lab(Path(folder).parent if folder else Path(absolute_home())).address()


def lab_presence_command(folder: str, verb: str) -> list[str]:
    """Return the command that prints a server's address on its host. With the verb "watch", it ends with the server."""
    from ..module_utils.jupyter.lab import presence_command

    return presence_command(folder, verb)


def read_lab_address(printed: str) -> dict[str, Any] | None:
    """Return the address in what that command printed, or None if the server does not run."""
    from ..module_utils.jupyter.lab import read_address

    return read_address(printed)


# Compute Engine


def vm_commands(name: str, frontend: Frontend) -> VmCommands:
    """Return the object that creates, starts, stops, deletes or lists VMs, and asks the user through `frontend`."""
    from .workflows.vm_commands import VmCommands

    return VmCommands(name, frontend)


def vm_defaults() -> dict[str, str]:
    """Return the "disk_size", "stop_after" and "ssh_timeout" that apply where none is given."""
    from .gce.options import DISK_GB, SSH_TIMEOUT, STOP_AFTER

    return {"disk_size": f"{DISK_GB}GB", "stop_after": STOP_AFTER, "ssh_timeout": str(SSH_TIMEOUT)}


def vm_duration(seconds: int) -> str:
    """Return a time as --stop-after takes it."""
    from .gce.options import duration

    return duration(seconds)


def vm_names() -> list[str]:
    """Return the names of the VMs that this machine remembers."""
    from .gce.registry import VmRegistry

    return [record.name for record in VmRegistry().all()]


def vm_connection(name: str) -> dict[str, Any] | None:
    """Return a VM's inventory variables. They are empty while it is down, and None if no VM has that name."""
    from .gce.registry import VmRegistry

    record = VmRegistry().get(name)
    return record.connection() if record else None


def ssh_arguments(connection: Mapping[str, Any]) -> list[str]:
    """Return the arguments with which ssh reaches a host that has these inventory variables."""
    from .hosts import ssh

    return ssh.ssh_arguments(connection)
