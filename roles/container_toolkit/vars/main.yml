---
__container_toolkit_plan: "{{ container_toolkit_plan or stack_result | dlstack.gpu.for_role('container_toolkit') }}"
__container_toolkit_layer: "{{ __container_toolkit_plan.layers[0] | default({'action': 'none'}) }}"
# What apt installed. In check mode it may know only a series.
__container_toolkit_release: "{{ none if ansible_check_mode else __container_toolkit_installed.release | default(none) }}"
__container_toolkit_version: "{{ __container_toolkit_release or __container_toolkit_layer.version }}"
