#!/usr/bin/python
# The action plugin of this name does the work, on the controller.
from __future__ import annotations

DOCUMENTATION = """
module: require_root
short_description: Make sure that the shared stacks can be changed
description:
  - Fails, and says what to do, unless the task runs as root and C(/opt/dlstack) is no other user's.
author: dlstack
extends_documentation_fragment: [dlstack.gpu.attributes.read_only]
"""

EXAMPLES = """
- name: Make sure of root
  dlstack.gpu.require_root:
  become: true
"""

RETURN = """
error:
  description: The failure as data, with its C(message) and the C(exit_code) that the command C(dlstack) would give.
  returned: failure
  type: dict
"""
