---
argument_specs:
  main:
    short_description: Make a checked JAX stack that fits the host
    description: It also obeys the dlstack_* variables, such as dlstack_gpu, dlstack_home, dlstack_with and dlstack_locked.
    options:
      jax_version:
        description: A version ("0.4.38") or a range (">=0.4.38"), in quotes. Empty means the newest that fits.
        type: raw
        default: ""
      jax_cuda:
        description: A CUDA series, in quotes. Empty means the best that fits.
        type: raw
        default: ""
      jax_python:
        description: A Python series, in quotes. Empty means the best that fits.
        type: raw
        default: ""
      jax_nvcc:
        description: Add the matching nvcc, its headers and a host compiler.
        type: bool
        default: false
      jax_with:
        description: More packages, as pip requirements.
        type: list
        elements: str
        default: []
      jax_requirements:
        description: Requirements files on the controller.
        type: list
        elements: str
        default: []
      jax_name:
        description: The stack's name. Empty means one made from the versions asked for.
        type: str
        default: ""
      jax_plan:
        description: This role's slice of a playbook's plan, from the filter for_role. With null, the role works alone.
        type: raw
        default: null
