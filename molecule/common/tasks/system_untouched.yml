---
- name: Find that check mode left the system as the container began it
  ansible.builtin.raw: sudo find /etc /opt /usr/local /var/lib -newer /etc/ssh/test_key -not -path '/var/lib/sudo*'
  register: newer
  changed_when: false
  failed_when: newer.rc != 0 or newer.stdout | trim != ''
  check_mode: false
  when: ansible_check_mode
