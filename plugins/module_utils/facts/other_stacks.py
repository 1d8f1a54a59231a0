"""Reads what a user can enter besides the stacks of their own home: their overlays, and the shared stacks."""

from .overlays import overlays_in
from .places import SHARED_HOME, absolute_home
from .stacks import slim_records, stacks_with_lost_kernels

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...plugin_utils.model.stack import OtherStacks


def other_stacks(home=""):
    # type: (str) -> OtherStacks
    home = absolute_home(home)
    return {
        "overlays": overlays_in(home),
        "shared": {} if home == SHARED_HOME else slim_records(SHARED_HOME),
        "lost_kernels": stacks_with_lost_kernels(SHARED_HOME, shared=True),
    }
