---
# The lock is for this machine, or for the host that dlstack_os, dlstack_gpu and dlstack_driver describe.
- name: Write every package of the request to a lock, with hashes
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Choose versions, resolve packages and write the lock
      dlstack.gpu.lock:
        dest: "{{ dlstack_output | default(omit) }}"
      register: lock_result

    - name: Show the plan
      ansible.builtin.debug:
        msg: "{{ lock_result.plan | dlstack.gpu.plan_lines }}"
