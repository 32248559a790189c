- hosts: all
  become: true
  gather_facts: false
  tasks:
    - package: {use: "{{ use }}", name: [timed>=3:1.6, pinned=1.0]}
    - import_tasks: repository.yml
      vars: {repository: updates}
    # A newer version is no reason to touch what is present.
    - package: {use: "{{ use }}", name: [webserver>=2, plugin-*, pinned]}
    - package: {use: "{{ use }}", name: [app, pinned-1.0], state: latest}
