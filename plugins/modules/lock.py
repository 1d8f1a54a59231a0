#!/usr/bin/python
# The action plugin of this name does the work, on the controller.
from __future__ import annotations

DOCUMENTATION = """
module: lock
short_description: Write every package of a request to a lock, with hashes
description:
  - Chooses versions for the play's request, resolves all packages, and writes the lock on the controller.
  - The request is the play's C(dlstack_*) variables and those of the roles, such as C(pytorch_version).
  - It probes the task's host. With C(dlstack_os) it looks at no host, and locks for the one that is described.
  - Versions that the lock at O(dest) or an installed stack already has are kept where they fit, unless
    C(dlstack_upgrade) is set.
  - To install the lock, give its path as C(dlstack_lock) to a profile's playbook.
author: dlstack
options:
  dest:
    description:
      - The file to write, on the controller. A relative path starts at the folder in which Ansible was started.
      - A file that is not a lock is never overwritten.
    type: path
    default: dlstack.lock
  request:
    description: Variables of the request that override the play's.
    type: dict
    default: {}
attributes:
  check_mode:
    description: Under C(--check), it resolves the request and says whether the lock would change.
    support: full
  diff_mode:
    description: Under C(--diff), it shows the lines of the lock that change.
    support: full
seealso:
  - module: dlstack.gpu.bundle
"""

EXAMPLES = """
- name: Lock PyTorch 1.7.1 for a Debian 12 host with a T4, which need not exist yet
  dlstack.gpu.lock:
    dest: paper.lock
    request:
      dlstack_specs: [torch==1.7.1]
      dlstack_os: debian12
      dlstack_gpu: T4

- name: Lock the inventory's request for the first host of the play
  dlstack.gpu.lock:
  run_once: true
"""

RETURN = """
dest:
  description: The absolute path of the lock.
  returned: success
  type: str
  sample: /home/me/paper/dlstack.lock
plan:
  description: The plan that was locked. Its stacks have the versions that the lock holds.
  returned: success
  type: dict
"""
