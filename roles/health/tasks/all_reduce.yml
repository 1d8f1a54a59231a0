---
- name: Find the GPUs that are still free, and where the hosts can meet
  dlstack.gpu.health_all_reduce:
    step: offer
    ranks: "{{ __health_examined.ranks }}"
  register: __health_offered
  when: __health_examined.ranks | default(none) is not none
  timeout: "{{ __health_limit }}"
  ignore_errors: true
  ignore_unreachable: true

- name: Gather the offers  # noqa: run-once[task]
  ansible.builtin.set_fact:
    __health_offers: "{{ dict(ansible_play_batch | zip(__health_each | map(attribute='offer', default={}))) }}"
  vars:
    __health_each: "{{ ansible_play_batch | map('extract', hostvars, '__health_offered') }}"
  run_once: true

- name: Start the all-reduce across the hosts
  dlstack.gpu.health_all_reduce:
    step: start
    offers: "{{ __health_offers }}"
  when: __health_offers[inventory_hostname] is truthy

- name: Wait for the all-reduce across the hosts
  dlstack.gpu.health_all_reduce:
    step: wait
    offers: "{{ __health_offers }}"
  register: __health_reduced
  when: __health_examined.health is defined
