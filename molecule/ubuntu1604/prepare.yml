---
- name: Stand in for NVIDIA's site
  ansible.builtin.import_playbook: ../common/nvidia_site.yml
