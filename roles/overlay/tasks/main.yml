---
- name: Probe
  ansible.builtin.import_role:
    name: dlstack.gpu._common
    tasks_from: probe

- name: Bring a Python for Ansible
  ansible.builtin.include_role:
    name: dlstack.gpu._common
    tasks_from: python
  vars:
    _common_probed: "{{ probe_result }}"
  when: probe_result.lacks_python

- name: End a check on a host that has no Python for Ansible
  ansible.builtin.meta: end_role
  when: probe_result.lacks_python and ansible_check_mode

# An overlay is DLSTACK_HOME/overlays/NAME/current.
- name: Have the overlay {{ overlay_state }}
  dlstack.gpu.overlay:
    facts: "{{ probe_result.facts }}"
    stack: "{{ overlay_stack or overlay_name }}"
    name: "{{ overlay_name }}"
    add: "{{ [overlay_with] | flatten }}"
    drop: "{{ [overlay_without] | flatten }}"
    state: "{{ overlay_state }}"
  register: overlay_result

- name: Have its Jupyter kernel {{ overlay_state }}
  dlstack.gpu.jupyter_kernel:
    home: "{{ probe_result.facts.home }}"
    name: "{{ overlay_result.name }}"
    overlay: true
    state: "{{ overlay_state }}"
