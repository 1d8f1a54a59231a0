---
__nvidia_driver_plan: "{{ nvidia_driver_plan or stack_result | dlstack.gpu.for_role('nvidia_driver') }}"
__nvidia_driver_layer: "{{ __nvidia_driver_plan.layers[0] | default({'action': 'none'}) }}"
# The reasons for a reboot: the upgrade's, which it left to this role, and the driver's own.
__nvidia_driver_upgraded: "{{ system_upgrade_result if __nvidia_driver_plan.shares_reboot else {} }}"
__nvidia_driver_reasons: >-
  {{ [__nvidia_driver_upgraded, __nvidia_driver_loaded] | selectattr('reboot', 'defined') | map(attribute='reboot') }}
__nvidia_driver_parameters: "{{ lookup('ansible.builtin.template', 'dlstack-nvidia-parameters.conf.j2') or '' }}"
__nvidia_driver_copy: /var/cache/dlstack/files/{{ __nvidia_driver_layer.spec.runfile.file | basename }}
