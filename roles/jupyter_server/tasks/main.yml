---
- name: Probe
  ansible.builtin.import_role:
    name: dlstack.gpu._common
    tasks_from: probe
  vars:
    _common_others: true

- name: Bring a Python for Ansible
  ansible.builtin.include_role:
    name: dlstack.gpu._common
    tasks_from: python
  vars:
    _common_probed: "{{ probe_result }}"
  when: probe_result.lacks_python and jupyter_server_state != 'stopped'

# A check, or a stop, brings no Python to a host that has none; nor can such a host have a server.
- name: Install and run JupyterLab
  when: not (probe_result.lacks_python and (ansible_check_mode or jupyter_server_state == 'stopped'))
  block:
    - name: Install JupyterLab
      ansible.builtin.include_tasks: install.yml
      when: jupyter_server_state != 'stopped'

    - name: Have JupyterLab {{ jupyter_server_state }}
      dlstack.gpu.lab_service:
        home: "{{ probe_result.facts.home }}"
        state: "{{ jupyter_server_state }}"
        folder: "{{ jupyter_server_folder }}"
        sudo: "{{ jupyter_server_sudo }}"
      register: jupyter_server_result
      when: jupyter_server_state != 'present'
