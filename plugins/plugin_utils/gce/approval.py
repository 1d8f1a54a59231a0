"""Finds what would stop an order before the VM is created, while that costs nothing."""

from __future__ import annotations

from ...module_utils.stacks.cache import Cache
from ..catalog.load import catalog_paths, load_catalog
from ..model.errors import BadInput, DlstackError, LicenceNeeded, Refusal
from ..model.stack import Stack
from ..planning.licence import licences_needed, require_licence
from ..resolver.lock import with_lock
from ..resolver.tools import ControllerTools
from .order import Order


def require_licences(order: Order) -> None:
    """Raise BadInput if setting the VM up needs a licence that the user has not accepted."""
    try:
        require_licence(licences_needed(order.plan, {}), accepted=bool(order.request.get("dlstack_accept_eula")))
    except LicenceNeeded as error:
        raise BadInput(f"{error} No VM was created.") from None


def stacks_in_doubt(order: Order) -> list[Stack]:
    """Return the stacks with packages of the user's own, which the catalog cannot vouch for."""
    return [stack for stack in order.plan["stacks"] if stack["recipe"]["extras"] and not stack.get("locked")]


def require_packages(stack: Stack, order: Order) -> None:
    """Resolve the stack for the VM's image, and raise if that fails."""
    try:
        catalog = load_catalog(catalog_paths(order.request.get("dlstack_catalog")))
        with_lock(stack, None, False, order.plan["glibc"], ControllerTools(Cache(None)), catalog)
    except DlstackError as error:
        kind = Refusal if error.exit_code == Refusal.exit_code else DlstackError
        raise kind(f"{error}\nNo VM was created.") from None
