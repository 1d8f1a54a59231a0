---
argument_specs:
  main:
    short_description: Make a checked TensorFlow stack that fits the host
    description: It also obeys the dlstack_* variables, such as dlstack_gpu, dlstack_home, dlstack_with and dlstack_locked.
    options:
      tensorflow_version:
        description: A version ("2.15.1") or a range (">=2.15.1"), in quotes. Empty means the newest that fits.
        type: raw
        default: ""
      tensorflow_cuda:
        description: A CUDA series, in quotes. Empty means the best that fits.
        type: raw
        default: ""
      tensorflow_python:
        description: A Python series, in quotes. Empty means the best that fits.
        type: raw
        default: ""
      tensorflow_nvcc:
        description: Add the matching nvcc, its headers and a host compiler.
        type: bool
        default: false
      tensorflow_with:
        description: More packages, as pip requirements.
        type: list
        elements: str
        default: []
      tensorflow_requirements:
        description: Requirements files on the controller.
        type: list
        elements: str
        default: []
      tensorflow_name:
        description: The stack's name. Empty means one made from the versions asked for.
        type: str
        default: ""
      tensorflow_plan:
        description: This role's slice of a playbook's plan, from the filter for_role. With null, the role works alone.
        type: raw
        default: null
