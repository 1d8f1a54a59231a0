#!/usr/bin/python
# The action plugin of this name does the work, on the controller.
from __future__ import annotations

DOCUMENTATION = """
module: send_archive
short_description: Unpack a large archive on the host, and show the progress of its transfer
description:
  - It is M(ansible.builtin.unarchive), and takes all its options. It also prints how much has arrived.
author: dlstack
extends_documentation_fragment: [dlstack.gpu.attributes]
attributes:
  check_mode:
    support: partial
    details: As M(ansible.builtin.unarchive).
  diff_mode:
    support: partial
    details: As M(ansible.builtin.unarchive).
options:
  src:
    description: The file on the controller.
    type: path
    required: true
  dest:
    description: The folder on the host to unpack into. It must exist.
    type: path
    required: true
  creates:
    description: A path on the host. If it exists, nothing is sent.
    type: path
  decrypt:
    description: Whether to decrypt an archive that is in Ansible Vault's format.
    type: bool
    default: true
"""

EXAMPLES = """
- name: Send and unpack the bundle that host_tools has named
  dlstack.gpu.send_archive:
    src: "{{ tools.bundle.file }}"
    dest: "{{ tools.bundle.folder | dirname }}"
    creates: "{{ tools.bundle.folder }}/complete"
    decrypt: false
"""

RETURN = """
dest:
  description: The folder on the host. The other results are those of M(ansible.builtin.unarchive) too.
  returned: unless O(creates) exists
  type: str
"""
