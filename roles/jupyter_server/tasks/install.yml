---
- name: Look for JupyterLab
  dlstack.gpu.lab_service:
    home: "{{ probe_result.facts.home }}"
    state: described
    folder: "{{ jupyter_server_folder }}"
  register: __jupyter_server_found

- name: Resolve JupyterLab's packages
  dlstack.gpu.lab_plan:
    facts: "{{ probe_result.facts }}"
    record: "{{ __jupyter_server_found.record }}"
  register: __jupyter_server_planned

- name: Inspect JupyterLab's files
  dlstack.gpu.stack_inspect:
    home: "{{ __jupyter_server_found.server.path }}"
    name: "{{ __jupyter_server_planned.lab.name }}"
    recipe: "{{ __jupyter_server_planned.lab.recipe }}"
    lock: "{{ __jupyter_server_planned.lab.lock }}"
  register: __jupyter_server_files

- name: Build a new generation
  ansible.builtin.include_tasks: build.yml
  when: __jupyter_server_files.state != 'intact' and not ansible_check_mode
