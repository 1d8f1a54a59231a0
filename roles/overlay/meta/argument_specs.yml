---
argument_specs:
  main:
    short_description: Give a user their own packages and Jupyter kernel on top of a shared stack
    description: It works as the user, in dlstack_home, and needs no root.
    options:
      overlay_stack:
        description: The stack to lie on. A shared one goes before one of the user's own.
        type: str
        default: ""
      overlay_name:
        description: The overlay's name. Empty means the stack's.
        type: str
        default: ""
      overlay_with:
        description: Requirements to install in it.
        type: raw
        default: []
      overlay_without:
        description: The names of packages to uninstall from it.
        type: raw
        default: []
      overlay_state:
        description: Whether the overlay should exist.
        type: str
        choices: [present, absent]
        default: present
