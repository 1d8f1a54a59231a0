"""Talks to hosts without Ansible: scripts to send, SSH commands and download progress."""
