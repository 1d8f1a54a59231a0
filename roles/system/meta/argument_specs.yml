---
argument_specs:
  main:
    short_description: Apply the system layers of a plan, each through its role
    options: {}
