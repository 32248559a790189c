- name: Trust the key of the site's packages
  rpm_key:
    key: https://mirror.example.org/keys/site.asc
