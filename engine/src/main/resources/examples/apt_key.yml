- name: Fetch the key of the site's packages, for signed-by= to name
  apt_key:
    url: https://mirror.example.org/keys/site.asc
    keyring: /etc/apt/keyrings/site.gpg
