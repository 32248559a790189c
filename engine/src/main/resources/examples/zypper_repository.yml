- name: Add the site's own packages, ahead of the system's
  zypper_repository:
    name: site
    repo: https://mirror.example.org/site/sles15
    priority: 50
    auto_import_keys: true
