---
argument_specs:
  main:
    short_description: Install a system-wide TensorRT, and prove that it works
    description: It needs root. It also obeys the dlstack_* variables, such as dlstack_gpu, dlstack_files, dlstack_accept_eula and dlstack_reboot.
    options:
      tensorrt_version:
        description: A version ("10.16") or a range, in quotes. Empty means the installed one, or else the newest that fits.
        type: raw
        default: ""
      tensorrt_cuda:
        description: The series of the CUDA toolkit that it goes with, in quotes. Empty means the installed one, or else the best.
        type: raw
        default: ""
      tensorrt_source:
        description: Where it comes from. With auto, your files in dlstack_files come before any download.
        type: str
        choices: [auto, nvidia, tarball, local-deb, files]
        default: auto
      tensorrt_state:
        description: With absent, what dlstack installed is removed, and nothing else. If a version is named, only that one.
        type: str
        choices: [present, absent]
        default: present
      tensorrt_plan:
        description: This role's slice of a playbook's plan, from the filter for_role. With null, the role works alone.
        type: raw
        default: null
