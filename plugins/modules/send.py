#!/usr/bin/python
# The action plugin of this name does the work, on the controller.
from __future__ import annotations

DOCUMENTATION = """
module: send
short_description: Copy a large file to the host, and show its progress
description:
  - It is M(ansible.builtin.copy), and takes all its options. It also prints how much has arrived.
author: dlstack
extends_documentation_fragment: [dlstack.gpu.attributes]
attributes:
  check_mode: {support: full}
  diff_mode: {support: full}
options:
  src:
    description: The file on the controller.
    type: path
    required: true
  dest:
    description: The file or folder on the host.
    type: path
    required: true
  mode:
    description: The file's permissions.
    type: raw
"""

EXAMPLES = """
- name: Copy the driver's runfile to the host
  dlstack.gpu.send:
    src: NVIDIA-Linux-x86_64-535.261.03.run
    dest: /var/cache/dlstack/files/
    mode: "0644"
  become: true
"""

RETURN = """
dest:
  description: The file's path on the host. The other results are those of M(ansible.builtin.copy) too.
  returned: success
  type: str
"""
