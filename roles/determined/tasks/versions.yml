# Sets determined_problems: a sentence for each version in determined_judged that will not do, with the ways out.

- name: Judge the versions by Determined's rules
  determined_versions:
    versions: "{{ determined_judged }}"
  register: determined_verdict

- name: Name the variables that supply others
  set_fact:
    determined_problems: >-
      {% set problems = [] -%}
      {% for problem in determined_verdict.problems -%}
      {% set variable = 'determined_' ~ problem.name ~ '_package' -%}
      {% do problems.append(problem.message ~ (' Its package, by name or as a file, goes in ' ~ variable ~ '.'
                                               if problem.name in determined_supplied and variable not in problem.message else '')) -%}
      {% endfor -%}
      {{ problems }}
