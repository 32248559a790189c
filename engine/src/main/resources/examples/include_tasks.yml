- name: Run the tasks for this node's system, such as tasks/Debian.yml
  include_tasks: tasks/{{ ansible_facts.os_family }}.yml
