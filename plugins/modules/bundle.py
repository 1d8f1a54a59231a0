#!/usr/bin/python
# The action plugin of this name does the work, on the controller.
from __future__ import annotations

DOCUMENTATION = """
module: bundle
short_description: Pack a lock's stacks, and all that installs them, for hosts with no network
description:
  - Downloads every package of a lock, and the installers, into one tar file on the controller.
  - To install the bundle, give its path as C(dlstack_bundle) to a profile's playbook.
  - The bundle also holds dlstack itself, if this collection came with the C(dlstack) command. A collection from
    Galaxy did not, so it warns that the bundle lacks dlstack.
  - A bundle holds no system layers. It warns of those that the lock names.
  - It packs the bundle anew each time, and so always reports a change.
author: dlstack
options:
  lock:
    description: The lock to pack, on the controller. A relative path starts at the folder in which Ansible was started.
    type: path
    default: dlstack.lock
  dest:
    description: The file to write, on the controller. A file that is not a bundle is never overwritten.
    type: path
    default: dlstack-bundle.tar
attributes:
  check_mode:
    description: Under C(--check), it reads the lock and checks O(dest), and downloads nothing.
    support: full
  diff_mode:
    description: It shows nothing more under C(--diff).
    support: none
seealso:
  - module: dlstack.gpu.lock
"""

EXAMPLES = """
- name: Pack the paper's lock
  dlstack.gpu.bundle:
    lock: paper.lock
    dest: paper.tar
  run_once: true
"""

RETURN = """
dest:
  description: The absolute path of the bundle.
  returned: success
  type: str
  sample: /home/me/paper/dlstack-bundle.tar
stacks:
  description: The names of the stacks in it.
  returned: success
  type: list
  elements: str
  sample: [paper]
has_dlstack:
  description: Whether it holds dlstack itself, so that a host without dlstack or Ansible can install it alone.
  returned: success
  type: bool
"""
