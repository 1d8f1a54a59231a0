#!/usr/bin/python
# The action plugin of this name does the work, on the controller.
from __future__ import annotations

DOCUMENTATION = """
module: health_report
short_description: Compare the GPUs of all hosts, and write the metrics
description:
  - Flags the GPUs that were slow beside others of their model, and reports the hosts that did not answer.
  - Replaces the file C(dlstack_metrics) on the controller, if that is set, except in check mode. As the file only
    reports, that does not count as a change.
author: dlstack
extends_documentation_fragment: [dlstack.gpu.attributes]
attributes:
  check_mode:
    support: full
  diff_mode:
    support: none
options:
  results:
    description: By host, a list of what M(dlstack.gpu.health) and then M(dlstack.gpu.health_all_reduce) returned.
    type: dict
    required: true
"""

EXAMPLES = """
- name: Report on one host
  dlstack.gpu.health_report:
    results: "{{ {inventory_hostname: [examined]} }}"
  register: reported
"""

RETURN = """
reports:
  description: By host, the report that M(dlstack.gpu.health) describes.
  returned: success
  type: dict
error:
  description: The failure as data, with its C(message) and the C(exit_code) that the command C(dlstack) would give.
  returned: failure
  type: dict
"""
