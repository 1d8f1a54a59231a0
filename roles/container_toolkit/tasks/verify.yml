---
- name: Check the container toolkit, the engines and the CDI specification
  dlstack.gpu.container_engines:
    state: checked
    packages: "{{ __container_toolkit_layer.spec.lockstep.packages }}"
    version: "{{ __container_toolkit_version }}"
    require_gpu: "{{ dlstack_require_gpu | default(false) }}"
