---
# One task, as each costs a process for every host.
- name: Probe the host and compare it with its plan
  dlstack.gpu.drift:
  register: stack_result
