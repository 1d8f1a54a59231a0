---
argument_specs:
  main:
    short_description: Plan, build and check the stacks that the dlstack_* variables ask for
    description: It also obeys the dlstack_* variables, such as dlstack_gpu, dlstack_home, dlstack_with and dlstack_locked.
    options:
      stack_request:
        description: Values for dlstack_* variables that outrank the play's own, for this one call.
        type: dict
        default: {}
      stack_plan:
        description: This role's slice of a playbook's plan, from the filter for_role. With null, the role works alone.
        type: raw
        default: null
