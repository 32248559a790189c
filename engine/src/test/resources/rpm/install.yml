- hosts: all
  become: true
  gather_facts: false
  tasks:
    - rpm_key: {key: /opt/key.asc}
    - import_tasks: repository.yml
      vars: {repository: base}
    - package:
        use: "{{ use }}"
        name:
          - app
          - "{{ 'timed=1.5' if use == 'dnf' else 'timed=3:1.5' }}"
          - pinned-1.0
          - webserver
          - plugin-*
          - old-tool.noarch
          - /opt/files/loose-1-1.noarch.rpm
    - package: {use: "{{ use }}", name: app}
