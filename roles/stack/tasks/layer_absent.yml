---
- name: Probe
  ansible.builtin.import_tasks: probe.yml
  vars:
    __stack_probe_for: {system: true, version: "{{ stack_layer_version | default('') }}"}

- name: Remove what was recorded for the layer
  when: stack_layer in __stack_probed.facts.system.ledgers
  block:
    - name: Bring a Python for Ansible
      ansible.builtin.include_tasks: python.yml
      when: __stack_probed.lacks_python

    - name: Stop the layer first
      ansible.builtin.include_role:
        name: "{{ stack_layer_stopped_by }}"
        tasks_from: stop
      when: stack_layer_stopped_by is defined and not __stack_without_python

    - name: Remove the files and packages of {{ stack_layer }}
      dlstack.gpu.system_files:
        layer: "{{ stack_layer }}"
        only: "{{ stack_layer_version | string if stack_layer in ('cuda', 'cudnn', 'tensorrt') else omit }}"
        state: absent
      become: true
      when: not __stack_without_python
