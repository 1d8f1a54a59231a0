---
- name: Require a host
  ansible.builtin.import_playbook: require_hosts.yml

- name: Make sure that a tunnel has one host
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Stop unless exactly one host matches
      ansible.builtin.fail:
        msg: "Name one host of the inventory: {{ groups.all | join(', ') }}."
      when: dlstack_one_host is defined and query('ansible.builtin.inventory_hostnames', dlstack_one_host) | length != 1

- name: Run JupyterLab with a kernel for each stack, or stop it
  hosts: "{{ dlstack_one_host | default(dlstack_hosts | default('localhost')) }}"
  gather_facts: false
  roles:
    - role: dlstack.gpu.jupyter_server
  tasks:
    - name: Register the kernels
      ansible.builtin.include_role:
        name: dlstack.gpu.jupyter
      vars:
        jupyter_plan:
          home: "{{ probe_result.facts.home }}"
          kernels: "{{ probe_result.facts.stacks | list }}"
          stacks: "{{ probe_result.facts.stacks | dict2items(key_name='name') }}"
          can_apply: "{{ not (ansible_check_mode and probe_result.lacks_python) }}"
      when: jupyter_server_state != 'stopped'
