- name: List the services
  service_facts:

- name: Show what sshd is doing
  debug:
    msg: "sshd is {{ ansible_facts.services['ssh.service'].state }}"
