- name: Let SSH in
  ufw:
    rule: allow
    port: "22"
    proto: tcp

- name: Let the cluster's own network in
  ufw:
    rule: allow
    from_ip: 10.0.0.0/24

- name: Keep all else out
  ufw:
    default: deny
    state: enabled
