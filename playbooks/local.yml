---
# The profile local asks for PyTorch. The other roles act where a variable asks for them.
- name: Find the hosts
  ansible.builtin.import_playbook: roll_out.yml

- name: Make checked stacks on this machine
  hosts: "{{ __hosts_in_line }}"
  serial: "{{ __batches }}"
  gather_facts: false
  vars_files: [vars/hosts.yml]
  pre_tasks:
    - name: End a roll-out once a host has failed
      ansible.builtin.meta: end_play
      when: __roll_out_has_failed
      tags: [always]
  roles:
    - role: dlstack.gpu.plan
      plan_profile: local
      plan_request: "{{ stack_request }}"
      plan_bring_python: true
      plan_end_if_settled: "{{ __only_the_plan_counts }}"
      tags: [always, plan]

    # System layers, as root.
    - role: dlstack.gpu.system_upgrade
      system_upgrade_plan: "{{ stack_result | dlstack.gpu.for_role('system_upgrade') }}"
      tags: [system_upgrade, system-upgrade, system]
    - role: dlstack.gpu.swap
      swap_plan: "{{ stack_result | dlstack.gpu.for_role('swap') }}"
      tags: [swap, system]
    - role: dlstack.gpu.nvidia_driver
      nvidia_driver_plan: "{{ stack_result | dlstack.gpu.for_role('nvidia_driver') }}"
      tags: [nvidia_driver, nvidia-driver, driver, system]
    - role: dlstack.gpu.cuda_toolkit
      cuda_toolkit_plan: "{{ stack_result | dlstack.gpu.for_role('cuda_toolkit') }}"
      tags: [cuda_toolkit, cuda-toolkit, cuda, system]
    - role: dlstack.gpu.cudnn
      cudnn_plan: "{{ stack_result | dlstack.gpu.for_role('cudnn') }}"
      tags: [cudnn, system]
    - role: dlstack.gpu.tensorrt
      tensorrt_plan: "{{ stack_result | dlstack.gpu.for_role('tensorrt') }}"
      tags: [tensorrt, system]
    - role: dlstack.gpu.container_toolkit
      container_toolkit_plan: "{{ stack_result | dlstack.gpu.for_role('container_toolkit') }}"
      tags: [container_toolkit, container-toolkit, system]

    # Stacks, as the user.
    - role: dlstack.gpu.pytorch
      pytorch_plan: "{{ stack_result | dlstack.gpu.for_role('pytorch') }}"
      tags: [pytorch, torch, stacks]
    - role: dlstack.gpu.mxnet
      mxnet_plan: "{{ stack_result | dlstack.gpu.for_role('mxnet') }}"
      tags: [mxnet, stacks]
    - role: dlstack.gpu.chainer
      chainer_plan: "{{ stack_result | dlstack.gpu.for_role('chainer') }}"
      tags: [chainer, stacks]
    - role: dlstack.gpu.tensorflow
      tensorflow_plan: "{{ stack_result | dlstack.gpu.for_role('tensorflow') }}"
      tags: [tensorflow, stacks]
    - role: dlstack.gpu.jax
      jax_plan: "{{ stack_result | dlstack.gpu.for_role('jax') }}"
      tags: [jax, stacks]
    - role: dlstack.gpu.stack
      stack_plan: "{{ stack_result | dlstack.gpu.for_role('stack') }}"
      tags: [stack, stacks]
    - role: dlstack.gpu.jupyter
      jupyter_plan: "{{ stack_result | dlstack.gpu.for_role('jupyter') }}"
      tags: [jupyter]
