---
- name: Take the runtime out of the engines' settings, and delete the CDI specification
  dlstack.gpu.container_engines:
    state: absent
  become: true

- name: Remove the packages and files that were recorded for the container toolkit
  dlstack.gpu.system_files:
    layer: container-toolkit
    state: absent
  become: true
