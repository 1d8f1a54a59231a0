"""The `dlstack` command and notebook magic: a thin wrapper around the dlstack.gpu collection's playbooks."""

TYPE_CHECKING = False  # `dlstack exec` does not wait for `typing` to load.
if TYPE_CHECKING:
    from typing import Any


def load_ipython_extension(shell: "Any") -> None:
    """Register the magics. IPython calls this for `%load_ext dlstack`."""
    from .notebook.magic import register

    register(shell)
