- include_tasks: dnf_repository.yml
  loop: "{{ repositories_needed }}"
  loop_control: {loop_var: repository, label: "{{ repository.name }}"}

# EPEL's libraries of Slurm could otherwise be installed for OpenHPC's programs.
- when: slurm_source == 'openhpc'
  vars:
    repository: "{{ repositories_epel }}"
  block:
    - import_tasks: list_dnf.yml

    - name: Keep EPEL's Slurm out
      replace:
        path: "{{ item.file }}"
        regexp: >-
          (^\[{{ item.id | regex_escape }}\].*{{ '' if item.excluded is none else '\n(?:(?!\[).*\n)*?exclude(?:pkgs)?\s*=.*' }})
        replace: "\\1{{ '\nexclude=' if item.excluded is none else ' ' }}slurm*"
      loop: "{{ repositories_matching }}"
      loop_control: {label: "{{ item.id }}"}
      when: "'slurm*' not in (item.excluded or '') | replace(',', ' ') | split"
