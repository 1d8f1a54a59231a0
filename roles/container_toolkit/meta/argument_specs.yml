---
argument_specs:
  main:
    short_description: Give Docker, containerd and podman the GPUs, through NVIDIA's container toolkit
    description: It needs root, and installs no engine. It also obeys dlstack_upgrade, dlstack_nvidia_url and dlstack_force.
    options:
      container_toolkit_state:
        description: With absent, what dlstack installed and added to the engines' settings is removed, and nothing else.
        type: str
        choices: [present, absent]
        default: present
      container_toolkit_version:
        description: A release ("1.17.8"), a series or a range, in quotes. Empty means the installed one, or else the newest.
        type: raw
        default: ""
      container_toolkit_restart:
        description: Restart an engine that needs it even while containers run. Docker then stops them.
        type: bool
        default: false
      container_toolkit_plan:
        description: This role's slice of a playbook's plan, from the filter for_role. With null, the role works alone.
        type: raw
        default: null
