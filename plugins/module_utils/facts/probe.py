"""Gathers the facts from which a plan is made. It needs no root, driver or network."""

import os
import shutil

from .gpu_access import gpu_access
from .gpus import loaded_module, pci_gpus
from .nvidia_smi import nvidia_smi
from .operating_system import glibc, is_colab, os_release
from .places import absolute_home
from .stacks import slim_records, stacks_with_kernels, stacks_with_lost_kernels

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...plugin_utils.model.facts import Facts


def probe(home="", root="/", system=False, shared=False):
    # type: (str, str, bool, bool) -> Facts
    """Return the facts of this machine. `system` adds those of the system layers, which take longer to read.

    With `shared`, the Jupyter kernels that count are those of every user.
    """
    home, uname, smi = absolute_home(home), os.uname(), nvidia_smi(root)
    facts = {
        "platform": uname.sysname + " " + uname.machine,
        "kernel": uname.release,
        "glibc": glibc(),
        "os": os_release(root),
        "colab": is_colab(root),
        "pci": pci_gpus(root),
        "module": loaded_module(root),
        "smi": smi,
        "gpu_access": gpu_access(root, smi),
        "c_compiler": bool(shutil.which("gcc") and shutil.which("g++")),
        "home": home,
        "stacks": slim_records(home),
        "with_kernels": stacks_with_kernels(shared),
        "lost_kernels": stacks_with_lost_kernels(home, shared),
    }  # type: Facts
    if system:
        # Imported here, as most runs have no use for these readers.
        from .system_layers import system_facts

        facts["system"] = system_facts(root)
    return facts
