"""Makes sure, before anything changes, that a task can work on the shared stacks."""

from __future__ import annotations

from ...module_utils.facts.places import SHARED_HOME
from ...module_utils.facts.shared_home import shared_home_access
from ..model.errors import BadInput
from .action import Action
from .host import Host, SudoRefused

_NO_ROOT = (
    f"Nothing was changed: the shared stacks in {SHARED_HOME} need root, and {{}}. If sudo wants a password, add -K. "
    "Without root, leave out --shared, or add to a shared stack with `dlstack overlay STACK`."
)


def require_root(action: Action) -> None:
    try:
        access = Host(action, shared=True).ask_with_sudo(shared_home_access)
    except SudoRefused as refusal:
        raise BadInput(_NO_ROOT.format(f"sudo failed: {refusal}")) from None
    if not access["is_root"]:
        raise BadInput(_NO_ROOT.format("the task did not become root"))
    if access["is_anothers"]:
        raise BadInput(
            f"Nothing was changed: {SHARED_HOME} belongs to a user, who could change what all others run. "
            f"If you trust what is in it: sudo chown -R root: {SHARED_HOME}/"
        )
