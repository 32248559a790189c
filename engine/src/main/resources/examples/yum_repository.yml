- name: Add the site's own packages
  yum_repository:
    name: site
    description: The site's packages
    baseurl: https://mirror.example.org/site/el$releasever
    gpgcheck: true
    gpgkey: https://mirror.example.org/keys/site.asc
