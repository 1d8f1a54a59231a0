---
- name: Verify
  hosts: containers
  gather_facts: false
  tasks:
    - name: Compute in the stack
      ansible.builtin.command:
        argv:
          - .local/share/dlstack/stacks/xla/current/dlstack/run
          - python
          - -c
          - import jax.numpy as jnp; print(float(jnp.ones((2, 3)).sum()))
      register: computed
      changed_when: false
      failed_when: computed.stdout != '6.0'
