---
argument_specs:
  main:
    short_description: Install a system-wide CUDA toolkit, and prove that it works
    description: It needs root. It also obeys the dlstack_* variables, such as dlstack_gpu, dlstack_files, dlstack_accept_eula and dlstack_reboot.
    options:
      cuda_toolkit_version:
        description: A version ("12.4") or a range, in quotes. Empty means the installed one, or else the newest that fits.
        type: raw
        default: ""
      cuda_toolkit_source:
        description: Where it comes from. With auto, your files in dlstack_files come before any download.
        type: str
        choices: [auto, nvidia, distribution, runfile, local-deb, files]
        default: auto
      cuda_toolkit_state:
        description: With absent, what dlstack installed is removed, and nothing else. If a version is named, only that one.
        type: str
        choices: [present, absent]
        default: present
      cuda_toolkit_plan:
        description: This role's slice of a playbook's plan, from the filter for_role. With null, the role works alone.
        type: raw
        default: null
