#!/usr/bin/python
# The action plugin of this name does the work, on the controller.
from __future__ import annotations

DOCUMENTATION = """
module: private_python
short_description: Give a host a Python that can run Ansible's modules
description:
  - Builds a Python on the controller, and unpacks it into C(python/) in O(home). It appears whole or not at all.
  - The host's own Python is not touched, and root is not needed.
  - It always replaces the folder, so run it only where M(dlstack.gpu.probe) has returned C(lacks_python).
author: dlstack
extends_documentation_fragment: [dlstack.gpu.attributes]
attributes:
  check_mode:
    support: full
    details: It warns that the host would get a Python.
  diff_mode: {support: none}
options:
  home:
    description: The absolute path of the folder that holds the stacks.
    type: str
    required: true
"""

EXAMPLES = """
- name: Bring a Python to a host that needs one
  dlstack.gpu.private_python:
    home: "{{ probed.facts.home }}"
  when: probed.lacks_python

- name: Use it
  ansible.builtin.set_fact:
    ansible_python_interpreter: "{{ probed.private_python }}"
  when: probed.private_python is defined
"""

RETURN = """
notices:
  description: The task's warnings.
  returned: when there are any
  type: list
  elements: str
error:
  description: The failure as data, with its C(message) and the C(exit_code) that the command C(dlstack) would give.
  returned: failure
  type: dict
"""
