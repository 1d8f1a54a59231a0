---
# Used alone, this role does all that the dlstack_* variables ask for.
- name: Plan
  ansible.builtin.include_role:
    name: dlstack.gpu.plan
  vars:
    plan_request: "{{ stack_request }}"
    plan_bring_python: true

- name: Apply the system layers that were asked for
  ansible.builtin.include_role:
    name: dlstack.gpu.system
  when: stack_result.plan.layers | length > 0

- name: Apply the PyTorch stacks
  ansible.builtin.include_role:
    name: dlstack.gpu.pytorch
  vars:
    pytorch_plan: "{{ stack_result | dlstack.gpu.for_role('pytorch') }}"

- name: Apply the MXNet stacks
  ansible.builtin.include_role:
    name: dlstack.gpu.mxnet
  vars:
    mxnet_plan: "{{ stack_result | dlstack.gpu.for_role('mxnet') }}"

- name: Apply the Chainer stacks
  ansible.builtin.include_role:
    name: dlstack.gpu.chainer
  vars:
    chainer_plan: "{{ stack_result | dlstack.gpu.for_role('chainer') }}"

- name: Apply the TensorFlow stacks
  ansible.builtin.include_role:
    name: dlstack.gpu.tensorflow
  vars:
    tensorflow_plan: "{{ stack_result | dlstack.gpu.for_role('tensorflow') }}"

- name: Apply the JAX stacks
  ansible.builtin.include_role:
    name: dlstack.gpu.jax
  vars:
    jax_plan: "{{ stack_result | dlstack.gpu.for_role('jax') }}"
