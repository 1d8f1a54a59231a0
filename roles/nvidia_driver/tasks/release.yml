---
# In a file of its own, as the task would overwrite the plan if it were skipped.
- name: Note the driver's release in the plan  # noqa: var-naming[no-role-prefix]
  dlstack.gpu.layer_release:
    plan: "{{ stack_result.plan }}"
    layer: driver
    release: "{{ __nvidia_driver_compiled.driver_version | default(none) }}"
  register: stack_result
