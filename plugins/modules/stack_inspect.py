#!/usr/bin/python
# The action plugin of this name does the work, on the controller.
from __future__ import annotations

DOCUMENTATION = """
module: stack_inspect
short_description: Compare a stack with its plan
description:
  - Tells whether the current generation was built from this recipe and these packages, and whether its files are whole.
  - It changes nothing. In check mode it reports the change that a build would make.
author: dlstack
extends_documentation_fragment: [dlstack.gpu.stack, dlstack.gpu.attributes]
attributes:
  check_mode: {support: full}
  diff_mode:
    support: full
    details: In check mode, it shows the stack's packages before and after a build, and any damage.
options:
  recipe:
    description: The stack's C(recipe) in the plan.
    type: dict
    required: true
  lock:
    description: The stack's C(lock) in the plan, which M(dlstack.gpu.resolve) adds.
    type: dict
    required: true
  exact:
    description: Count a stack as outdated if a package was added to it or changed by hand.
    type: bool
    default: false
  thorough:
    description: Hash every file, and not only those whose times have changed.
    type: bool
    default: false
  shared:
    description: Count a stack as outdated if it was built before there were overlays.
    type: bool
    default: false
"""

EXAMPLES = """
- name: See whether the stack needs a build
  dlstack.gpu.stack_inspect:
    home: "{{ plan.home }}"
    name: "{{ stack.name }}"
    recipe: "{{ stack.recipe }}"
    lock: "{{ stack.lock }}"
  register: inspected
"""

RETURN = """
state:
  description: C(intact), C(outdated), C(damaged) or C(absent). All but the first call for a build.
  returned: success
  type: str
problems:
  description: What is damaged.
  returned: success
  type: list
  elements: str
may_work:
  description: False if the stack is absent, cannot start or is unproven, so that a new generation need not pass first.
  returned: success
  type: bool
user_files:
  description: What a user had added to the stack or edited in it.
  returned: in check mode, if a build is needed
  type: list
  elements: dict
  contains:
    stack: {description: The stack's name., type: str}
    name: {description: "A file or folder within the stack, or a package and its version.", type: str}
    kind: {description: "C(added), C(edited) or C(package).", type: str}
    fate: {description: "C(carried), C(saved) or C(deleted); null in check mode.", type: str}
    saved_in: {description: The folder that it was saved in., type: str}
new_generation:
  description: A fresh name for the generation to build.
  returned: success
  type: str
  sample: g-1a2b3c4d
home:
  description: The value of O(home).
  returned: success
  type: str
stack:
  description: The stack's name.
  returned: success
  type: str
diff:
  description: What changed, or would change, with passwords in URLs masked.
  returned: under C(--check --diff), if a build is needed
  type: list
  elements: dict
error:
  description: The failure as data, with its C(message) and the C(exit_code) that the command C(dlstack) would give.
  returned: failure
  type: dict
"""
