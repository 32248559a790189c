- name: Ask the asset database about this node
  uri:
    url: https://assets.example.org/nodes/{{ inventory_hostname }}.json
  register: asset

- name: Use a field of its answer
  debug:
    msg: "The warranty ends on {{ asset.json.warranty }}"
