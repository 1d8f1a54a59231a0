#!/usr/bin/python
from __future__ import annotations

DOCUMENTATION = """
module: apt
short_description: Run one apt transaction for a system layer
description:
  - Adds sources, keys, components and pins, and installs, upgrades or removes packages. It needs root, and no Python
    package of apt's.
  - Waits for apt's locks, repairs an interrupted dpkg, tries again after a network fault, settles entries that name
    one source with different keys, and moves an ended release to its archive. Signatures are always checked.
  - Records what it adds in the layer's ledger, so that M(dlstack.gpu.system_files) can remove exactly that.
author: dlstack
extends_documentation_fragment: [dlstack.gpu.attributes]
attributes:
  check_mode:
    support: full
    details: Without C(--diff) it downloads nothing, and goes by the package lists that the host has.
  diff_mode:
    support: full
    details:
      - Shows packages with their versions, source files, keys, pins, and edits to the user's sources.
      - In check mode it downloads the lists of the sources that the host would have into a temporary folder, to show
        true versions and dependencies. Where that fails it warns, and shows the packages that were named.
options:
  layer:
    description: The system layer that the changes belong to, such as C(driver). It names the ledger and the pin file.
    type: str
    required: true
  packages:
    description: Packages to install, each C(NAME) or C(NAME=VERSION). The version may be a glob.
    type: list
    elements: str
    default: []
  optional:
    description: Like O(packages), but left out where no source has them.
    type: list
    elements: str
    default: []
  debs:
    description: Paths of package files on the host, to install in the same transaction.
    type: list
    elements: str
    default: []
  remove:
    description: Packages to remove in the same transaction.
    type: list
    elements: str
    default: []
  forbid:
    description: Globs of package names. If the transaction would bring such a package, the task fails before it.
    type: list
    elements: str
    default: []
  keep_driver:
    description: Fail before a transaction that would bring the module or libraries of another branch than the host's.
    type: bool
    default: false
  components:
    description: Components to enable for the distribution's own sources, such as C(non-free). They go in a new file.
    type: list
    elements: str
    default: []
  hold_services:
    description: systemd services that must not start while their packages are installed.
    type: list
    elements: str
    default: []
  sources:
    description:
      - Repositories to add. Each has C(name), C(url) and C(key), and may have C(suite), C(components) and
        C(fingerprint). With no suite it is a flat repository.
      - The key is a path on the host or a URL. A URL needs the fingerprint, and only the key that has it is trusted.
      - Another entry for the same address is commented out, unless it has the right key. It comes back when the
        layer is removed.
    type: list
    elements: dict
    default: []
  pins:
    description:
      - The layer's apt preferences. Each has C(packages), one of C(version), C(release) and C(origin), and may have
        C(priority), which is otherwise 1001.
    type: list
    elements: dict
    default: []
  lockstep:
    description:
      - Packages that must share one release, which is then pinned. It has C(packages), C(series) such as C("535"), and
        C(family), the globs of all the packages to pin.
      - It may have C(optional) packages, and C(newest) to move on from the installed release.
      - What the family has left of a replaced release is purged, unless another package needs it.
      - A transaction that would bring another driver branch is refused. After any refusal, the layer's sources, keys
        and pins are as they were.
    type: dict
  hold:
    description:
      - Packages that somebody else installed, to pin at the versions that they have. It has C(family), the globs of
        their names, and C(release), such as C("535.261.03"). The ledger then marks the layer as adopted.
      - Only O(optional) packages are installed, and only those that leave the held ones as they are. If the sources
        lack the C(VERSION) of one, it may have any.
    type: dict
  download_only:
    description: Add the sources and pins, and download the packages without installing them.
    type: bool
    default: false
  origin:
    description: Whose versions O(lockstep) chooses among. If it is left out, those of every source.
    type: str
    choices:
      nvidia: NVIDIA's repositories, and those in O(sources). DKMS may come from there too, whatever pins them low.
      distribution: The distribution's archive, without backports or PPAs. NVIDIA's repositories are pinned below it.
  kernel_compilers:
    description: Also install the compiler that built each kernel that has headers, or gets them in this transaction.
    type: bool
    default: false
  upgrade:
    description:
      - Upgrade every package first. That may bring new packages, and removes none.
      - Where DKMS builds NVIDIA's driver, a new kernel's compiler comes too. An upgrade that would take the driver of
        the layer C(driver) to another branch is refused.
    type: bool
    default: false
  archive:
    description:
      - Where the release's packages are kept once it has ended, as in a plan's C(archive). Sources that their mirror
        has dropped are moved there.
      - It has C(url) and C(security), and may have C(keyring), the C(url) and C(sha256) of a package of later keys.
      - If it is left out, it is that of the plan that the role C(dlstack.gpu.stack) has made, if any.
    type: dict
  lock_timeout:
    description: Seconds to wait for another program that holds apt's lock.
    type: int
    default: 900
  settings:
    description: The proxies, as JSON. The action plugin fills it in.
    type: str
    default: "{}"
"""

EXAMPLES = """
- name: Install Debian's driver 535, all at one release
  dlstack.gpu.apt:
    layer: driver
    components: [contrib, non-free, non-free-firmware]
    packages: [linux-headers-amd64]
    lockstep:
      series: "535"
      packages: [nvidia-kernel-dkms, nvidia-smi, libcuda1]
      family: [nvidia-kernel-dkms, nvidia-smi, libcuda1, "libnvidia-*"]
  become: true

- name: Upgrade the host's packages
  dlstack.gpu.apt:
    layer: upgrade
    upgrade: true
  become: true
"""

RETURN = """
versions:
  description: The installed version of each package that was asked for. In check mode, only of those that are there.
  returned: success
  type: dict
  sample: {nvidia-smi: 535.261.03-1}
release:
  description: The release that the packages share. In check mode it is the series where the lists show no release.
  returned: with O(lockstep)
  type: str
  sample: 535.261.03
added:
  description: The packages that this task installed and that were not there before. It is empty in check mode.
  returned: always
  type: list
  elements: str
finished:
  description: The word C(upgrade).
  returned: with O(upgrade)
  type: str
reboot:
  description: Why the host needs a reboot.
  returned: when an upgrade has left an old kernel or driver running
  type: str
notices:
  description: Edits to the user's sources, and faults of sources that were passed over.
  returned: always
  type: list
  elements: str
log:
  description: The commands that ran and what they printed, with passwords in URLs masked.
  returned: always
  type: str
diff:
  description: What changed, or would change, with passwords in URLs masked.
  returned: under C(--diff)
  type: list
  elements: dict
"""

import json
from dataclasses import replace
from typing import Any, Collection

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.apt.apt_get import LOCK_TIMEOUT
from ..module_utils.apt.holding import hold_and_add
from ..module_utils.apt.lockstep import Lockstep
from ..module_utils.apt.terms import Terms
from ..module_utils.apt.transaction import Apt, AptSettings, open_apt
from ..module_utils.apt.undo import Undo
from ..module_utils.common.commands import StepFailed, redacted
from ..module_utils.common.ledger import Ledger
from ..module_utils.common.task import wants_diff
from ..module_utils.facts.driver import dkms_sources
from ..module_utils.facts.kernels import kernels
from ..module_utils.system.driver_loading import outdated_driver
from ..module_utils.system.held_services import services_held
from ..module_utils.system.kernels import newer_kernel
from ..module_utils.system.task import run_system_task

_NAMES = ("packages", "optional", "debs", "remove", "forbid", "components", "hold_services")
ARGUMENTS = {
    "layer": {"type": "str", "required": True},
    **{name: {"type": "list", "elements": "str", "default": []} for name in _NAMES},
    **{name: {"type": "list", "elements": "dict", "default": []} for name in ("sources", "pins")},
    "lockstep": {"type": "dict"},
    "hold": {"type": "dict"},
    "download_only": {"type": "bool", "default": False},
    "origin": {"type": "str", "choices": ["nvidia", "distribution"]},
    "kernel_compilers": {"type": "bool", "default": False},
    "keep_driver": {"type": "bool", "default": False},
    "archive": {"type": "dict"},
    "upgrade": {"type": "bool", "default": False},
    "lock_timeout": {"type": "int", "default": LOCK_TIMEOUT},
    "settings": {"type": "str", "default": "{}", "no_log": True},
}


def _built_branch() -> str | None:
    """Return the branch of the host's driver, unless its kernels have none or several."""
    branches = {kernel["driver"].partition(".")[0] for kernel in kernels("/").values() if kernel["driver"]}
    return branches.pop() if len(branches) == 1 else None


def _terms(params: dict[str, Any], branch: str | None, leaving: Collection[str] = ()) -> Terms:
    return Terms(params["forbid"], branch, params["kernel_compilers"], leaving, params["download_only"])


def upgrade(apt: Apt) -> dict[str, str]:
    """Upgrade the host, and return the result's `finished` and `reboot`."""
    ours = Ledger("driver").record["layer"]
    branch = _built_branch() if ours and ours["source"] != "runfile" else None
    apt.upgrade(Terms(branch=branch, compilers=bool(dkms_sources("/"))))
    result = {"finished": "upgrade"}
    if kernel := newer_kernel():
        result["reboot"] = f"Linux {kernel} is installed but not yet running"
    elif version := outdated_driver():
        result["reboot"] = f"the driver was upgraded, and {version} is still loaded"
    return result


def install(apt: Apt, params: dict[str, Any]) -> dict[str, Any]:
    """Pin and install the packages, and return the result's `versions`."""
    terms = _terms(params, _built_branch() if params["keep_driver"] else None)
    if hold := params["hold"]:
        return {"versions": hold_and_add(apt, hold["family"], str(hold["release"]), params["optional"], terms)}
    if params["pins"]:
        apt.pin(params["pins"])
    return {"versions": apt.install(params["packages"], params["optional"], params["debs"], params["remove"], terms)}


def install_in_lockstep(apt: Apt, params: dict[str, Any]) -> dict[str, Any]:
    """Pin and install the family with the other packages, and return the result's `versions` and `release`."""
    given = params["lockstep"]
    lockstep = Lockstep(
        given["packages"],
        str(given["series"]),
        given["family"],
        given.get("optional", []),
        given.get("newest", False),
        params["origin"],
    )
    changing = [*lockstep.packages, *params["remove"]]
    replaced = apt.releases_of(changing)
    choice = apt.hold_together(lockstep, params["pins"], params["sources"])
    leaving = apt.replaced_builds(lockstep.family, changing, choice)
    leaving -= {item.partition("=")[0] for item in (*params["packages"], *params["optional"])}
    chosen = {name: f"{name}={version}" for name, version in choice.versions.items()}
    versions = apt.install(
        [*params["packages"], *(chosen[name] for name in lockstep.packages)],
        [*params["optional"], *(chosen[name] for name in lockstep.optional if name in chosen)],
        params["debs"],
        params["remove"],
        _terms(params, lockstep.branch, leaving),
    )
    if not params["download_only"]:
        apt.sweep(lockstep.family, choice.release, replaced, keep=versions)
    return {"versions": versions, "release": choice.release}


def transact(module: AnsibleModule, settings: AptSettings, result: dict[str, Any]) -> None:
    params = module.params
    ledger = Ledger(params["layer"], module.check_mode)
    held = [] if module.check_mode else params["hold_services"]
    undo = Undo(ledger) if params["lockstep"] and not module.check_mode else None
    with open_apt(ledger, settings) as apt, services_held(held, apt.get.shell):
        try:
            apt.prepare(params["sources"], params["components"])
            if params["upgrade"]:
                result.update(upgrade(apt))
            result.update(install_in_lockstep(apt, params) if params["lockstep"] else install(apt, params))
        except StepFailed:
            if undo and not apt.has_begun:
                undo.restore()
            raise
        finally:
            result.update(apt.result)
    result["diff"] = ledger.changes.as_diff()


def task(module: AnsibleModule, result: dict[str, Any]) -> None:
    params = module.params
    settings = AptSettings(json.loads(params["settings"]).get("env", {}), params["archive"], params["lock_timeout"])
    if module.check_mode and wants_diff(module):
        try:
            transact(module, replace(settings, fresh_lists=True), result)
            return
        except (StepFailed, OSError) as error:
            # No failure of the task: what is missing may be what an earlier task would have brought.
            module.warn(redacted(f"The diff lacks dependencies, and its versions are not certain. {error}"))
    transact(module, settings, result)


if __name__ == "__main__":
    run_system_task(ARGUMENTS, task)
