"""What the action plugins share. It is the only package here that imports Ansible."""
