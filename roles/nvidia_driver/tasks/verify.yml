---
- name: Check the driver
  dlstack.gpu.driver:
    state: checked
    branch: "{{ __nvidia_driver_layer.spec.branch }}"
    fabric: "{{ __nvidia_driver_layer.spec.fabric }}"
    gpu_found: "{{ __nvidia_driver_plan.gpu_found }}"
    ours: "{{ __nvidia_driver_layer.source is not none and __nvidia_driver_layer.spec.dkms | default(true) }}"
    require_gpu: "{{ dlstack_require_gpu | default(false) }}"

- name: Have the driver compute on every GPU
  dlstack.gpu.layer_check:
    layer: "{{ __nvidia_driver_layer }}"
    plan: "{{ __nvidia_driver_plan }}"
  when: __nvidia_driver_plan.gpu_found
