#!/usr/bin/python
# The action plugin of this name does the work, on the controller.
from __future__ import annotations

DOCUMENTATION = """
module: project_files
short_description: Send a project's files to the host
description:
  - Sends the files that git does not ignore and that have changed since they were last sent, up to 100 MiB each.
  - A file that was made or edited on the host stays. If it has changed on both sides, the host's is saved beside it.
author: dlstack
extends_documentation_fragment: [dlstack.gpu.attributes]
attributes:
  check_mode: {support: full}
  diff_mode: {support: none}
options:
  src:
    description: The absolute path of the project's folder on the controller.
    type: str
    required: true
  dest:
    description: The absolute path of its copy on the host.
    type: str
    required: true
"""

EXAMPLES = """
- name: Send the project
  dlstack.gpu.project_files:
    src: "{{ plan.stacks[0].origin.folder }}"
    dest: "{{ plan.stacks[0].proof.folder }}"
"""

RETURN = """
saved:
  description: Where the host's own versions of files were saved.
  returned: when files were sent
  type: list
  elements: str
error:
  description: The failure as data, with its C(message) and the C(exit_code) that the command C(dlstack) would give.
  returned: failure
  type: dict
"""
