#!/usr/bin/python
from __future__ import annotations

DOCUMENTATION = """
module: driver
short_description: Take one step in the life of NVIDIA's kernel module
description:
  - Runs NVIDIA's installer, or compiles, configures, loads, checks or stops the driver. All but the check need root.
  - It judges by the module on disk and in the kernel, never by an installer's exit code.
  - The driver's packages are for M(dlstack.gpu.apt) to install, and for M(dlstack.gpu.system_files) to remove.
author: dlstack
extends_documentation_fragment: [dlstack.gpu.attributes]
attributes:
  check_mode:
    support: partial
    details: V(installed) and V(loaded) always report a change.
  diff_mode:
    support: partial
    details: Shows the modules that are built, the modprobe file, the unit and the links. V(loaded) shows nothing.
options:
  state:
    description: The step to take.
    type: str
    required: true
    choices:
      installed: Run the O(runfile), and fail unless it has built the module of O(version).
      run: Another name for V(installed).
      compiled: Have the module of O(branch) and O(kind) for the running and the newest kernel, through DKMS.
      configured: Block nouveau and nova, update the initramfs, and enable the driver's services.
      built: V(compiled), and then V(configured).
      adopted: Enable persistence and set O(parameters), for a driver that somebody else installed. It stays loaded.
      uninstalled: Unload the module if nothing holds it, and remove a driver that a runfile installed.
      loaded: Unload any other driver, load this one and start its services, or else return RV(reboot).
      resumed: Start the services of O(gpu_users) that another step stopped to unload the module.
      checked: Check that the module is built and runs the GPUs, and that its services run. It changes nothing.
      stopped:
        - Unload the module, undo a runfile and unblock nouveau. It fails while a job or a display uses a GPU.
        - An adopted driver stays loaded.
  branch:
    description: The driver's branch, such as 535. For V(compiled), V(built) and V(checked).
    type: int
  kind:
    description: The kind of kernel module. For V(compiled) and V(built).
    type: str
    choices: [open, proprietary]
  fabric:
    description: Whether the host has an NVSwitch, so that Fabric Manager is enabled and checked.
    type: bool
    default: false
  blocklist:
    description:
      - The text of C(/etc/modprobe.d/dlstack-nvidia.conf). For V(configured) and V(built).
      - If it is left out, it is the template C(dlstack-nvidia.conf.j2) of the role C(dlstack.gpu.nvidia_driver).
    type: str
  persistence_unit:
    description:
      - The text of C(/etc/systemd/system/nvidia-persistenced.service), which is written where the daemon is installed.
        C(@COMMAND@) in it is replaced by the daemon's path and user on the host.
      - If it is left out, it is that role's template C(nvidia-persistenced.service.j2).
    type: str
  nvlink_modules:
    description:
      - The text of C(/etc/modules-load.d/dlstack-nvlink.conf). For V(configured) and V(built).
      - It is written only on an NVLink 5 board, such as the HGX B200. Fabric Manager is then enabled and checked too.
    type: str
  parameters:
    description:
      - The text of C(/etc/modprobe.d/dlstack-nvidia-parameters.conf). For V(configured), V(built) and V(adopted).
      - With an empty text the file goes, and if it is left out the file stays as it is.
      - After a change, V(loaded) loads the module anew.
    type: str
  gpu_users:
    description:
      - The programs that hold a GPU without being a job. It has the lists C(services), C(daemons) and
        C(display_servers).
      - If it is left out, it is C(catalog/gpu_users.yml) with the services in C(nvidia_driver_stop_services).
    type: dict
  runfile:
    description: The path of NVIDIA's installer on the host. For V(installed).
    type: str
  options:
    description: The installer's command-line options. For V(installed).
    type: list
    elements: str
    default: []
  version:
    description: The release that the installer holds, such as C(535.261.03). For V(installed).
    type: str
  rebooting:
    description: Whether a reboot into another kernel is owed. V(loaded) then accepts a running kernel with no module.
    type: bool
    default: false
  gpu_found:
    description: Whether the host has an NVIDIA GPU. Without one, V(checked) skips the check of the loaded driver.
    type: bool
    default: false
  ours:
    description: Whether dlstack installed the driver. Of any other, V(checked) checks only that it runs the GPUs.
    type: bool
    default: true
  require_gpu:
    description: Fail V(checked) if there is no GPU.
    type: bool
    default: false
"""

EXAMPLES = """
- name: Make sure that each kernel has the module
  dlstack.gpu.driver:
    state: compiled
    branch: 535
    kind: proprietary
  become: true

- name: Block nouveau, and enable the persistence daemon
  dlstack.gpu.driver:
    state: configured
  become: true

- name: Load the driver
  dlstack.gpu.driver:
    state: loaded
  become: true
  register: loading

- name: Reboot if another module still holds the GPU
  ansible.builtin.reboot:
  become: true
  when: loading.reboot is defined
"""

RETURN = """
driver_version:
  description: The version of the module. It is null in check mode.
  returned: for V(compiled) and V(built)
  type: str
  sample: 535.261.03
reboot:
  description: Why the driver can be loaded only by a reboot.
  returned: for V(loaded), when another module cannot be unloaded
  type: str
  sample: nouveau still holds the GPU
awaits_reload:
  description: Whether the module is loaded with other parameters than it now has.
  returned: for V(adopted)
  type: bool
notices:
  description: The services that did not start again.
  returned: for every state but V(checked)
  type: list
  elements: str
checks:
  description: The verdicts. The task fails if any has the status C(failed).
  returned: for V(checked)
  type: list
  elements: dict
  contains:
    name: {description: The check's name., type: str}
    device: {description: Whether it is a check of the C(cpu) or the C(gpu)., type: str}
    status: {description: "C(passed), C(failed) or C(skipped).", type: str}
    detail: {description: What the check found., type: str}
    layer: {description: The system layer that was checked., type: str}
log:
  description: The commands that ran and what they printed, with passwords in URLs masked.
  returned: for every state but V(checked)
  type: str
diff:
  description: What changed, or would change, with passwords in URLs masked.
  returned: under C(--diff)
  type: list
  elements: dict
"""

from typing import TYPE_CHECKING, Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.common.commands import root_shell
from ..module_utils.common.ledger import Ledger
from ..module_utils.system import driver_checks
from ..module_utils.system.driver import HostDriver
from ..module_utils.system.driver_loading import NVLINK_MODULES, RELOAD_FLAG, DriverLoader
from ..module_utils.system.driver_services import DriverServices
from ..module_utils.system.persistence import persistence_daemon
from ..module_utils.system.task import run_system_task

if TYPE_CHECKING:
    from ..plugin_utils.model.check import Check

ARGUMENTS = {
    "state": {
        "type": "str",
        "required": True,
        "choices": [
            *("installed", "run", "compiled", "configured", "built", "adopted"),
            *("uninstalled", "loaded", "resumed", "checked", "stopped"),
        ],
    },
    "branch": {"type": "int"},
    "kind": {"type": "str", "choices": ["open", "proprietary"]},
    "blocklist": {"type": "str"},
    "persistence_unit": {"type": "str"},
    "nvlink_modules": {"type": "str"},
    "parameters": {"type": "str"},
    "gpu_users": {"type": "dict"},
    "runfile": {"type": "str"},
    "options": {"type": "list", "elements": "str", "default": []},
    "version": {"type": "str"},
    "ours": {"type": "bool", "default": True},
    **{name: {"type": "bool", "default": False} for name in ("fabric", "rebooting", "gpu_found", "require_gpu")},
}
REQUIRED_IF = [
    *(("state", state, ["runfile", "version"]) for state in ("installed", "run")),
    *(("state", state, ["branch", "kind"]) for state in ("compiled", "built")),
]


def check(params: dict[str, Any]) -> list[Check]:
    checks = [driver_checks.built(params["branch"])] if params["ours"] else []
    checks.append(driver_checks.loaded(params["branch"], params["gpu_found"], params["require_gpu"]))
    if params["ours"] and params["gpu_found"]:
        checks += persistence_daemon()
    if params["ours"] and (params["fabric"] or NVLINK_MODULES.exists()):
        checks += driver_checks.fabric_manager()
    return checks


def take_step(driver: HostDriver, params: dict[str, Any], result: dict[str, Any]) -> None:
    state = params["state"]
    if state in ("installed", "run"):
        driver.run_installer(params["runfile"], params["options"], params["version"])
    if state in ("compiled", "built"):
        result["driver_version"] = driver.compile(params["branch"], params["kind"])
    if state in ("configured", "built"):
        driver.configure(
            params["blocklist"],
            params["persistence_unit"],
            params["fabric"],
            params["nvlink_modules"],
            params["parameters"],
        )
    if state == "adopted":
        driver.adopt(params["persistence_unit"], params["parameters"])
        result["awaits_reload"] = RELOAD_FLAG.exists()
    if state == "uninstalled":
        driver.uninstall_runfile()
    if state == "loaded" and (reason := driver.loader.load(params["rebooting"])):
        result["reboot"] = reason
    if state == "resumed":
        driver.changed = driver.services.resume()
    if state == "stopped":
        driver.stop()


def task(module: AnsibleModule, result: dict[str, Any]) -> None:
    if module.params["state"] == "checked":
        result["checks"] = check(module.params)
        return
    services = DriverServices(Ledger("driver", module.check_mode), root_shell())
    driver = HostDriver(DriverLoader(services, module.params["gpu_users"]))
    try:
        take_step(driver, module.params, result)
    finally:
        result.update(changed=driver.changed or driver.loader.changed, notices=services.notices)
        result.update(log=driver.shell.log, diff=driver.ledger.changes.as_diff())


if __name__ == "__main__":
    run_system_task(ARGUMENTS, task, required_if=REQUIRED_IF)
