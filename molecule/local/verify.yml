---
- name: Verify
  hosts: containers
  gather_facts: false
  tasks:
    - name: Compute with the torch that was asked for, as a user who has no sudo
      ansible.builtin.command:
        argv:
          - .local/share/dlstack/stacks/paper/current/dlstack/run
          - python
          - -c
          - import dominate, torch; print(torch.ones(2, 3).sum().item(), torch.__version__)
      register: computed
      changed_when: false
      failed_when: not computed.stdout.startswith('6.0 1.13.1')

    - name: Find one stack, with its Jupyter kernel
      ansible.builtin.command: find .local/share/dlstack/stacks .local/share/jupyter/kernels -mindepth 1 -maxdepth 1 -type d -printf '%f\n'
      register: found
      changed_when: false
      failed_when: found.stdout_lines != ['paper', 'dlstack-paper']
