- name: Add the site's own builds of Slurm
  apt_repository:
    repo: deb [signed-by=/etc/apt/keyrings/slurm.asc] https://mirror.example.org/slurm ./
    filename: slurm
