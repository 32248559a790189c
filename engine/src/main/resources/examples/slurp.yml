- name: Read the node's rack from a file on it
  slurp:
    src: /etc/site/rack
  register: rack

- name: Show it
  debug:
    msg: "{{ inventory_hostname }} is in {{ rack.content | b64decode | trim }}"
