- name: Check out a release of the site's modulefiles
  git:
    repo: https://git.example.org/hpc/modulefiles.git
    dest: /opt/site/modulefiles
    version: v1.4
