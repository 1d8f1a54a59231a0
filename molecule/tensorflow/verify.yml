---
- name: Verify
  hosts: containers
  gather_facts: false
  tasks:
    - name: Compute in the stack
      ansible.builtin.command:
        argv:
          - .local/share/dlstack/stacks/tensorflow-2.15.1/current/dlstack/run
          - python
          - -c
          - import tensorflow as tf; print(float(tf.reduce_sum(tf.ones((2, 3)))))
      register: computed
      changed_when: false
      failed_when: computed.stdout != '6.0'
