---
- name: Require a host
  ansible.builtin.import_playbook: require_hosts.yml

- name: Write the stack in dlstack_stack_names as a file of the kind dlstack_format
  hosts: "{{ dlstack_hosts | default('localhost') }}"
  gather_facts: false
  tasks:
    - name: Read the stack and write the file # noqa: run-once[task]
      dlstack.gpu.export:
        # Several names become one that no stack can have.
        name: "{{ [dlstack_stack_names | default([])] | flatten | join(', ') }}"
        format: "{{ dlstack_format | default('') }}"
        dest: "{{ dlstack_output | default(omit) }}"
        force: "{{ dlstack_force | default(false) }}"
        one_host: true
      run_once: true
      register: export_result

    - name: Show the file, or what it does not hold
      ansible.builtin.debug:
        msg: "{{ {'not_held': __export.not_held} if __export.path else __export.text.splitlines() }}"
      vars:
        __export: "{{ export_result.export }}"
