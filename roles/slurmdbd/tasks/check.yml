- name: Check the further keys of slurmdbd.conf
  assert:
    that:
      - (slurmdbd_conf or {}) is mapping
      - (slurmdbd_conf or {}) | map('string') | reject('match', '[A-Za-z]\w*\Z') | list == []
      - (slurmdbd_conf or {}) | map('lower') | intersect(slurmdbd_own_keys | map('lower') | list) == []
      - (slurmdbd_conf or {}).values() | flatten(skip_nulls=false) | map('string') | reject('match', '(?!None\Z)[^\s"#{]+\Z') | list == []
    fail_msg: >-
      slurmdbd_conf must map keys of slurmdbd.conf to values without spaces, quotes or '#',
      and cannot hold {{ slurmdbd_own_keys | join(', ') }}.
    quiet: true
  vars:
    slurmdbd_own_keys: "{{ slurmdbd_settings | list + ['StoragePass'] }}"
  any_errors_fatal: true
