---
- name: Make JupyterLab's folder
  dlstack.gpu.lab_service:
    home: "{{ probe_result.facts.home }}"
    state: prepared

- name: Fetch the installers
  dlstack.gpu.host_tools:
    home: "{{ probe_result.facts.home }}"
    stack: "{{ __jupyter_server_planned.lab }}"

- name: Build and switch; a server that runs keeps its own generation
  vars:
    __jupyter_server_generation: &generation
      home: "{{ __jupyter_server_files.home }}"
      name: "{{ __jupyter_server_files.stack }}"
      generation: "{{ __jupyter_server_files.new_generation }}"
  block:
    - name: Install JupyterLab {{ __jupyter_server_planned.jupyterlab }}
      dlstack.gpu.stack_build:
        <<: *generation
        stack: "{{ __jupyter_server_planned.lab }}"
        step: build

    - name: Switch to the new JupyterLab
      dlstack.gpu.stack_generation:
        <<: *generation
        state: current
        keep_outgoing: false
  always:
    - name: Tidy up
      dlstack.gpu.stack_generation:
        <<: *generation
        state: discarded
