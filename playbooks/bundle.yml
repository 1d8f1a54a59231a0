---
- name: Pack a lock's stacks, and all that installs them, for hosts with no network
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Download the packages and write the bundle
      dlstack.gpu.bundle:
        lock: "{{ dlstack_lock | default(omit) }}"
        dest: "{{ dlstack_output | default(omit) }}"
      register: bundle_result

    - name: Show the bundle
      ansible.builtin.debug:
        msg: "{{ bundle_result.dest }} is the bundle of {{ bundle_result.stacks | join(', ') or 'no stack' }}."
