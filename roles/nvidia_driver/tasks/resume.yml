---
- name: Start the services that were stopped for the driver
  dlstack.gpu.driver:
    state: resumed
  become: true
  when: __nvidia_driver_plan.gpu_found
