---
- name: Require a host
  ansible.builtin.import_playbook: require_hosts.yml

- name: Give the user an overlay on overlay_stack
  hosts: "{{ dlstack_hosts | default('localhost') }}"
  gather_facts: false
  roles:
    - role: dlstack.gpu.overlay
  tasks:
    - name: Describe the overlay
      dlstack.gpu.plan:
        installed: ["{{ overlay_result.name }}"]
        facts: "{{ probe_result.facts }}"
        request: {dlstack_gpu: none, dlstack_shared: false}
      when: not ansible_check_mode and overlay_state == 'present'
