- name: Make a scratch folder that all can write to
  file:
    path: /local/scratch
    state: directory
    mode: "1777"

- name: Give it a short name
  file:
    path: /lscratch
    src: /local/scratch
    state: link
