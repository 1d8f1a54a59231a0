---
# The plan has seen only the files that every user can read.
- name: Make sure that the engines' settings can be parsed
  dlstack.gpu.container_engines:
    state: valid
  become: true

# catalog/container_toolkit.yml names the repository, its key and the four packages.
# The pin is /etc/apt/preferences.d/00-dlstack-container-toolkit.
- name: Install the container toolkit's packages, all at one release
  dlstack.gpu.apt:
    layer: container-toolkit
    archive: "{{ __container_toolkit_plan.archive }}"
    sources: "{{ __container_toolkit_layer.spec.sources }}"
    lockstep: "{{ __container_toolkit_layer.spec.lockstep }}"
  become: true
  register: __container_toolkit_installed
