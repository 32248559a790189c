- shell: echo {{ role_name }} {{ unit }} >> {{ log }}
  notify: ["restart {{ unit }}", reload]
