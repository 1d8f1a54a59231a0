---
# A host that fails or does not answer stays in the play until the last task, so that the report and the metrics name it.
- name: Check the GPUs
  dlstack.gpu.health:
  register: __health_examined
  timeout: "{{ __health_limit }}"
  ignore_errors: true
  ignore_unreachable: true

- name: All-reduce across the hosts
  ansible.builtin.include_tasks: all_reduce.yml
  when: __health_is_across

- name: Compare the hosts, and write the metrics  # noqa: run-once[task]
  dlstack.gpu.health_report:
    results: "{{ __health_results }}"
  run_once: true
  register: health_result

- name: Show the verdict, and fail on a fault
  ansible.builtin.debug:
    msg: "{{ lookup('ansible.builtin.template', 'verdict.txt.j2') }}"
  failed_when: __health_own.verdict in ['faulty', 'unknown']
