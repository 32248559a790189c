- name: Make vi the editor that users get, in place of nano
  alternatives:
    name: editor
    path: /usr/bin/vim.tiny
