# The rules of a cluster of 500 workers, none of them next to another, with the way back of the role firewall.
- hosts: all
  gather_facts: false
  tasks:
    - shell: echo "$SSH_CONNECTION"
      register: connection
      changed_when: false

    - become: true
      firewall_rules:
        back_end: "{{ back_end }}"
        needs: [{port: all, from: workers}, {port: 2049, from: storage_network}]
        groups: {workers: "{{ names }}"}
        addresses: "{{ dict(names | zip(names)) }}"
        storage_addresses: {}
        connection: "{{ connection.stdout }}"
        firewall_ports: "{{ port }}"
        firewall_router: true
        firewall_undo_seconds: "{{ seconds | default(120) }}"
      vars:
        names: "{{ range(1, 6) | product(range(2, 202, 2)) | map('join', '.') | map('regex_replace', '^', '10.0.') | list }}"
