- name: Write the list of workers, from templates/machines.j2
  template:
    src: machines.j2
    dest: /etc/machines
    mode: "0644"
