- name: Add the site's tools, with their key
  deb822_repository:
    name: site-tools
    uris: https://mirror.example.org/tools
    suites: ./
    signed_by: https://mirror.example.org/keys/site.asc
