---
- name: Probe
  ansible.builtin.include_role:
    name: dlstack.gpu._common
    tasks_from: probe

- name: Choose what the benchmark needs
  dlstack.gpu.bench_request:
    facts: "{{ probe_result.facts }}"
  register: __tensorrt_bench

- name: Plan the benchmark's stack
  ansible.builtin.include_role:
    name: dlstack.gpu.plan
  vars:
    plan_request: "{{ __tensorrt_bench.request }}"
    plan_role_variables: false
    plan_bring_python: true

- name: Make the benchmark's stack
  ansible.builtin.include_role:
    name: dlstack.gpu._common
    tasks_from: stack
  vars:
    _common_plan: "{{ stack_result.plan }}"
    _common_stack: "{{ stack_result.plan.stacks[0] }}"
  when: stack_result.plan.can_apply

- name: Run the benchmark
  dlstack.gpu.bench_run:
    plan: "{{ stack_result.plan }}"
  when: not ansible_check_mode
