"""Where a stack's parts lie. `dlstack exec` reads this before anything else is loaded, so it imports only `os`."""

import os

# These lie in a generation.
RECORD = "dlstack/stack.json"
PROGRESS = "dlstack/progress"  # a line on the build from source that is running
LAUNCHER = "dlstack/run"
ACTIVATE = "dlstack/activate"
# This lies in a stack's folder, and names the folder of kernels to which the stack was added.
KERNEL_NOTE = ".kernel"


def default_home():
    # type: () -> str
    return os.environ.get("DLSTACK_HOME") or "~/.local/share/dlstack"


def absolute_home(home=""):
    # type: (str) -> str
    """Return the absolute path of the given home, or else of the default one."""
    return os.path.abspath(os.path.expanduser(home or default_home()))


def lock_path(generation):
    # type: (str) -> str
    """Return a generation's lock file. It lies beside it, as a build starts by emptying the generation's folder."""
    folder, name = os.path.split(generation)
    return os.path.join(folder, "." + name + ".lock")
