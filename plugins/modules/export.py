#!/usr/bin/python
# The action plugin of this name does the work, on the controller.
from __future__ import annotations

DOCUMENTATION = """
module: export
short_description: Write a stack as a file for pip, conda or Docker
description:
  - Reads a stack on the task's host, and writes it on the controller for someone who has no dlstack.
  - The head of the file says what the format cannot hold of this stack.
  - Logins, the addresses of mirrors and the host's paths are left out.
author: dlstack
options:
  name:
    description: The stack.
    type: str
    required: true
  format:
    description: The kind of file. For V(pylock), the controller must reach the installers' default index.
    type: str
    required: true
    choices: [requirements, pylock, conda, dockerfile]
  dest:
    description:
      - The file to write, on the controller. A relative path starts at the folder in which Ansible was started.
      - Without it, the text is only returned.
      - A pylock must be named C(pylock.toml) or C(pylock.NAME.toml).
    type: path
  force:
    description: Replace a file at O(dest) that is not an export.
    type: bool
    default: false
  one_host:
    description: Fail if the play has several hosts, which would each write the same O(dest).
    type: bool
    default: false
attributes:
  check_mode:
    description: Under C(--check), it returns the text and says whether the file would change.
    support: full
  diff_mode:
    description: Under C(--diff), it shows the lines of the file that change.
    support: full
seealso:
  - module: dlstack.gpu.lock
"""

EXAMPLES = """
- name: Write a Dockerfile of each host's stack
  dlstack.gpu.export:
    name: paper
    format: dockerfile
    dest: "{{ inventory_hostname }}.Dockerfile"
"""

RETURN = """
export:
  description: The export.
  returned: success
  type: dict
  contains:
    stack:
      description: The stack's name.
      type: str
    format:
      description: The kind of file.
      type: str
    text:
      description: The content of the file.
      type: str
    not_held:
      description: What the file cannot hold of the stack, each in a few words.
      type: list
      elements: str
      sample: [Python 3.8, the NVIDIA driver]
    path:
      description: The absolute path of the file, or null without O(dest).
      type: str
"""
