---
- name: Verify
  hosts: containers
  gather_facts: false
  vars:
    dlstack_gpu: T4
    dlstack_accept_eula: true
    cuda_toolkit_version: "9.1"
  tasks:
    - name: Find the patches, the driver's module, the kernel for Jupyter, and a torch that computes under Python 3.5
      ansible.builtin.raw: >-
        grep -o '9.1.85.*' /usr/local/cuda/version.txt; find /lib/modules -name nvidia.ko -printf '%f\n';
        ls .local/share/jupyter/kernels | cut -d- -f1,2;
        .local/share/dlstack/stacks/*/current/dlstack/run python -c
        'import sys, torch; print(sys.version[:3], torch.__version__, torch.ones(2, 3).sum().item())'
      register: found
      changed_when: false
      failed_when: found.stdout.split() | join(' ') != '9.1.85 9.1.85.1 9.1.85.2 9.1.85.3 nvidia.ko dlstack-torch 3.5 0.4.0 6.0'

    - name: Lose the toolkit
      ansible.builtin.raw: sudo rm -r /usr/local/cuda-9.1
      changed_when: true

    - name: Refuse a runfile with a bad checksum
      ansible.builtin.include_tasks: ../common/tasks/refused.yml
      vars:
        refused_role: cuda_toolkit
        refused_for: It was deleted, and not used
        dlstack_nvidia_url: "{{ nvidia_site }}/bad-checksum"

    - name: Find that it did not run
      ansible.builtin.raw: test ! -e /usr/local/cuda-9.1
      changed_when: false

    - name: Repair the toolkit, though every download breaks half-way
      ansible.builtin.include_role:
        name: dlstack.gpu.cuda_toolkit
      vars:
        dlstack_nvidia_url: "{{ nvidia_site }}/flaky"

    - name: Add cuDNN from NVIDIA's tarball, since Debian 9 has no repository
      ansible.builtin.include_role:
        name: dlstack.gpu.cudnn

    - name: Find both in a login's environment, and the installers gone
      ansible.builtin.raw: bash -lc 'command -v nvcc; echo $CPATH; find /var/cache/dlstack -name "cud*"'
      register: login
      changed_when: false
      failed_when: login.stdout.split() != ['/usr/local/cuda-9.1/bin/nvcc', '/usr/local/cudnn-7.1.3-cuda9.1/include']
