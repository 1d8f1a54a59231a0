---
# Only chooses versions: it needs no root and asks no package source.
- name: Probe the host and choose versions  # noqa: var-naming[no-role-prefix]
  dlstack.gpu.plan:
    request: "{{ plan_request }}"
    profile: "{{ plan_profile }}"
  register: stack_result

- name: Show the plan
  ansible.builtin.debug:
    msg: "{{ stack_result.plan | dlstack.gpu.plan_lines }}"
