---
# The profile colab asks for PyTorch, and refuses system layers.
- name: Require a host
  ansible.builtin.import_playbook: require_hosts.yml

- name: Make checked stacks beside a notebook's own packages
  hosts: "{{ dlstack_hosts | default('localhost') }}"
  gather_facts: false
  roles:
    - role: dlstack.gpu.plan
      plan_request: "{{ stack_request | combine({'dlstack_profile': 'colab-local'}) }}"
      plan_bring_python: true
      tags: [always, plan]
    - role: dlstack.gpu.system_upgrade
      system_upgrade_plan: "{{ stack_result | dlstack.gpu.for_role('system_upgrade') }}"
      tags: [system_upgrade, system-upgrade, system]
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
    # Colab cannot switch kernels, so only the stacks in jupyter_stacks get one.
    - role: dlstack.gpu.jupyter
      jupyter_plan: "{{ stack_result | dlstack.gpu.for_role('jupyter') | combine({'kernels': []}) }}"
      tags: [jupyter]
