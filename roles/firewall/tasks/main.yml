- import_role: {name: packages}
  vars:
    packages_subject: the firewall
    packages_wanted: "{{ firewall_platform.packages[firewall_host.back_end] }}"

# These are ordinary rules of the firewall, made once, so that the site can narrow them.
# A firewall that runs already has let us in, and who else may log in is the site's decision.
- when: not firewall_host.running
  block:
    - name: Keep SSH open in ufw
      ufw:
        rule: allow
        port: "{{ item }}"
        proto: tcp
      loop: "{{ firewall_host.ssh_ports }}"
      when: firewall_host.back_end == 'ufw'

    - name: Keep SSH open in firewalld
      firewalld:
        port: "{{ item }}/tcp"
        permanent: true
        state: enabled
      loop: "{{ firewall_host.ssh_ports }}"
      when: firewall_host.back_end == 'firewalld'

- name: Open the cluster's ports, and close the others
  firewall_rules:
    back_end: "{{ firewall_host.back_end }}"
    needs: "{{ firewall_needs | selectattr('wanted') | map(attribute='open') | list }}"
    groups: "{{ cluster_inventory }}"
    addresses: "{{ cluster_plan.addresses }}"
    storage_addresses: "{{ cluster_plan.storage_addresses }}"
    connection: "{{ firewall_connection.stdout }}"
    destination_sets: "{{ firewall_platform.destination_sets }}"
    firewall_ports: "{{ firewall_ports }}"
    firewall_router: "{{ firewall_router }}"
    firewall_undo_seconds: "{{ firewall_undo_seconds }}"
