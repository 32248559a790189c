- name: Sort the nodes by system, into groups such as os_Debian
  group_by:
    key: os_{{ ansible_facts.os_family }}
