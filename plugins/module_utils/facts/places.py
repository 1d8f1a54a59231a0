"""Where a stack's parts lie. `dlstack exec` reads this before anything else is loaded, so it imports only `os`."""

import os

# These lie in a generation.
RECORD = "dlstack/stack.json"
PROGRESS = "dlstack/progress"  # a line on the build from source that is running
LAUNCHER = "dlstack/run"
ACTIVATE = "dlstack/activate"
HELD = "dlstack/held.txt"  # the versions to which an overlay's installers are held
PROVIDED = "dlstack/provided.txt"  # the same packages, as overrides that make uv leave them out
# These lie in an overlay, which has a launcher and an activation script too.
OVERLAY_RECORD = "dlstack/overlay.json"
BUILT_ON = "dlstack/built-on.txt"  # its stack's HELD, as that was when the overlay was last built
# This lies in a stack's folder, and names the folder of kernels to which the stack was added.
KERNEL_NOTE = ".kernel"

SHARED_HOME = "/opt/dlstack"
SHARED_KERNELS = "/usr/local/share/jupyter/kernels"


def default_home():
    # type: () -> str
    return os.environ.get("DLSTACK_HOME") or "~/.local/share/dlstack"


def absolute_home(home=""):
    # type: (str) -> str
    """Return the absolute path of the given home, or else of the default one."""
    return os.path.abspath(os.path.expanduser(home or default_home()))


def overlay_path(home, name):
    # type: (str, str) -> str
    """Return an overlay's folder. It has no generations, and is named so that its paths read like a stack's."""
    return os.path.join(home, "overlays", name, "current")


def find_stack(name, shared_only=False):
    # type: (str, bool) -> str | None
    """Return the `current` that a name stands for: the user's own stack, else their overlay, else a shared stack."""
    home = absolute_home()
    own = [] if shared_only else [os.path.join(home, "stacks", name, "current"), overlay_path(home, name)]
    for path in own + [os.path.join(SHARED_HOME, "stacks", name, "current")]:
        if os.path.islink(path) or os.path.exists(os.path.join(path, OVERLAY_RECORD)):
            return path
    return None


def lock_path(generation):
    # type: (str) -> str
    """Return a generation's lock file. It lies beside it, as a build starts by emptying the generation's folder."""
    folder, name = os.path.split(generation)
    return os.path.join(folder, "." + name + ".lock")
