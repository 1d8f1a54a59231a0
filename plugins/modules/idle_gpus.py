#!/usr/bin/python
# The action plugin of this name does the work, on the controller.
from __future__ import annotations

DOCUMENTATION = """
module: idle_gpus
short_description: Wait until no job uses a GPU
description:
  - Looks every 10 seconds, for as long as it takes. Ansible's task keyword C(timeout) sets a limit.
  - Display servers, monitoring daemons and the services in C(nvidia_driver_stop_services) are not jobs.
  - It needs C(become) to see other users' jobs.
author: dlstack
extends_documentation_fragment: [dlstack.gpu.attributes]
attributes:
  check_mode:
    support: full
    details: It names the jobs in a warning, and does not wait.
  diff_mode: {support: none}
"""

EXAMPLES = """
- name: Let the jobs end, within a day
  dlstack.gpu.idle_gpus:
  become: true
  timeout: 86400
"""

RETURN = """
jobs:
  description: The jobs that it waited for, or in check mode would wait for.
  returned: success
  type: list
  elements: str
  sample: [python (process 4711)]
"""
