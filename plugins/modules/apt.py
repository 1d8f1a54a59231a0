#!/usr/bin/python
from __future__ import annotations

DOCUMENTATION = """
module: apt
short_description: One apt transaction for a system layer
description:
  - Waits for apt's locks, repairs an interrupted dpkg, tries again after a network fault, settles entries that name
    one source with different keys, and moves an ended release to its archive. Signatures are always checked.
  - Records what it adds, so that M(dlstack.gpu.system_files) can remove exactly that.
author: dlstack
options:
  layer: {description: The layer that the changes belong to., type: str, required: true}
  packages: {description: NAME or NAME=VERSION; the version may be a glob., type: list, elements: str, default: []}
  optional: {description: Likewise; left out where no source has them., type: list, elements: str, default: []}
  debs: {description: Package files on the host., type: list, elements: str, default: []}
  remove: {description: Packages that make way in the same transaction., type: list, elements: str, default: []}
  forbid: {description: Globs of packages that the transaction must not bring., type: list, elements: str, default: []}
  components: {description: Components to enable for the distribution., type: list, elements: str, default: []}
  hold_services: {description: Services that must not start meanwhile., type: list, elements: str, default: []}
  sources:
    description: Repositories, each with name, url, suite, components, key (a URL or a path) and fingerprint.
    type: list
    elements: dict
    default: []
  pins:
    description: The layer's preferences, each with packages, priority and one of version, release and origin.
    type: list
    elements: dict
    default: []
  lockstep:
    description:
      - Packages that must share one release. Its keys are packages, optional, series (535), family (globs of all the
        packages to pin to that release) and newest (move on from the installed release).
      - What the family has left of a replaced release is purged, unless another package needs it.
    type: dict
  upgrade: {description: Upgrade every package first., type: bool, default: false}
  lock_timeout: {description: Seconds to wait for another program that holds apt., type: int, default: 900}
  archive: {description: "Where an ended release is kept: url, security and keyring.", type: dict}
  settings: {description: Proxies. The action plugin fills it in., type: str, default: "{}"}
"""

import json
from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.apt.apt_get import LOCK_TIMEOUT
from ..module_utils.apt.transaction import Apt
from ..module_utils.common.ledger import Ledger
from ..module_utils.system.driver import outdated_driver
from ..module_utils.system.kernels import newer_kernel
from ..module_utils.system.task import run_system_task

_NAMES = ("packages", "optional", "debs", "remove", "forbid", "components", "hold_services")
ARGUMENTS = {
    "layer": {"type": "str", "required": True},
    **{name: {"type": "list", "elements": "str", "default": []} for name in _NAMES},
    **{name: {"type": "list", "elements": "dict", "default": []} for name in ("sources", "pins")},
    "lockstep": {"type": "dict"},
    "archive": {"type": "dict"},
    "upgrade": {"type": "bool", "default": False},
    "lock_timeout": {"type": "int", "default": LOCK_TIMEOUT},
    "settings": {"type": "str", "default": "{}", "no_log": True},
}


def upgrade(apt: Apt) -> dict[str, str]:
    apt.upgrade()
    result = {"finished": "upgrade"}
    if kernel := newer_kernel():
        result["reboot"] = f"Linux {kernel} is installed but not yet running"
    elif version := outdated_driver():
        result["reboot"] = f"the driver was upgraded, and {version} is still loaded"
    return result


def install(apt: Apt, params: dict[str, Any]) -> dict[str, Any]:
    packages, optional, pins, lockstep = (params[name] for name in ("packages", "optional", "pins", "lockstep"))
    result: dict[str, Any] = {}
    if lockstep:
        replaced = apt.releases_of([*lockstep["packages"], *params["remove"]])
        release = apt.common_release(lockstep["packages"], lockstep["series"], lockstep.get("newest", False))
        packages = [*packages, *(f"{name}={release}*" for name in lockstep["packages"])]
        optional = [*optional, *(f"{name}={release}*" for name in lockstep.get("optional", []))]
        pins = [{"packages": lockstep["family"], "version": f"{release}*"}, *pins]
        result["release"] = release
    if pins:
        apt.pin(pins)
    result["versions"] = apt.install(packages, optional, params["debs"], params["remove"], params["forbid"])
    if lockstep:
        apt.sweep(lockstep["family"], release, replaced, keep=result["versions"])
    return result


def task(module: AnsibleModule, result: dict[str, Any]) -> None:
    params = module.params
    settings = {**json.loads(params["settings"]), "archive": params["archive"], "lock_timeout": params["lock_timeout"]}
    apt = Apt(Ledger(params["layer"], module.check_mode), settings)
    try:
        with apt.services_held(params["hold_services"]):
            apt.prepare(params["sources"], params["components"])
            result.update(upgrade(apt) if params["upgrade"] else {})
            result.update(install(apt, params))
    finally:
        result.update(apt.result)


if __name__ == "__main__":
    run_system_task(ARGUMENTS, task)
