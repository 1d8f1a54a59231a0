---
argument_specs:
  main:
    short_description: Keep a swap file active, now and after each boot
    description: It needs root. A container has no swap of its own, and is skipped.
    options:
      swap_state:
        description: With absent, the file and the fstab line that this role made are removed.
        type: str
        choices: [present, absent]
        default: present
      swap_size:
        description: Such as 4G or 512M. Empty keeps the size of the file that is there, and gives a new one 4G.
        type: str
        default: ""
      swap_path:
        description: The file's full path. Empty keeps the earlier one, and means /swapfile at first.
        type: str
        default: ""
      swap_plan:
        description: This role's slice of a playbook's plan, from the filter for_role. With null, the role works alone.
        type: raw
        default: null
