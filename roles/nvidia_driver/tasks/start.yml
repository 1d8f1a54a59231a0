---
- name: Let the GPU jobs end that began meanwhile
  dlstack.gpu.idle_gpus:
  become: true
  when: dlstack_wait | default(false) | bool

- name: Load the driver
  dlstack.gpu.driver:
    state: loaded
    rebooting: "{{ __nvidia_driver_upgraded.reboot is defined }}"
  become: true
  register: __nvidia_driver_loaded
  when: __nvidia_driver_plan.gpu_found

- name: Reboot where that is owed
  ansible.builtin.include_role:
    name: dlstack.gpu._common
    tasks_from: reboot
  vars:
    _common_reasons: "{{ __nvidia_driver_reasons }}"
  when: __nvidia_driver_reasons | length > 0

- name: Load the driver after the reboot
  dlstack.gpu.driver:
    state: loaded
  become: true
  when: __nvidia_driver_plan.gpu_found and __nvidia_driver_reasons | length > 0
