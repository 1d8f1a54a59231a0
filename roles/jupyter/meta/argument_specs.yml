---
argument_specs:
  main:
    short_description: Give each stack a Jupyter kernel that carries its environment
    options:
      jupyter_stacks:
        description: The stacks' names. Null means all that are installed.
        type: raw
        default: null
      jupyter_state:
        description: Whether the kernel entries should exist.
        type: str
        choices: [present, absent]
        default: present
      jupyter_plan:
        description: This role's slice of a playbook's plan, from the filter for_role. With null, the role works alone.
        type: raw
        default: null
