- name: Check the size of MariaDB's cache
  assert:
    that:
      - mariadb_buffer_pool_mb | string is match('(auto|[0-9]{2,7})\Z')
      - 32 <= mariadb_pool_mb | int <= cluster_node.hardware.memory_mb
    fail_msg: >-
      mariadb_buffer_pool_mb must be auto, or a number of megabytes from 32 to the {{ cluster_node.hardware.memory_mb }}
      that {{ inventory_hostname }} has.
    quiet: true
  any_errors_fatal: true
