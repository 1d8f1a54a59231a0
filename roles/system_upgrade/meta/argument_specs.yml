---
argument_specs:
  main:
    short_description: Upgrade the host's packages, and reboot if that is owed and allowed
    description: It needs root. With dlstack_reboot it reboots the host where that is owed.
    options:
      system_upgrade_plan:
        description: This role's slice of a playbook's plan, from the filter for_role. With null, the role works alone.
        type: raw
        default: null
