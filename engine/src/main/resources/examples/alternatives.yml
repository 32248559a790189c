- name: Make nano the editor that users get
  alternatives:
    name: editor
    path: /bin/nano
