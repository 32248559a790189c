- name: Ask how far the primary's binary log has come
  mysql_replication:
    mode: getprimary
  register: primary

- name: Show where a new replica would start
  debug:
    msg: "Start in {{ primary.File }} at {{ primary.Position }}"
