# As packaged, every page ends in an error under PHP 8.

- name: Supply what Ganglia's pages miss in PHP 8
  copy:
    src: ganglia-web.php
    dest: "{{ monitoring_platform.web.config }}"
    mode: "0644"

- name: Mend the calls that PHP 8 refuses
  replace:
    path: "{{ monitoring_platform.web.root }}/{{ item.file }}"
    regexp: "{{ item.call }}"
    replace: "{{ item.mended }}"
  loop:
    - {file: lib/common_api.php, call: '(function ganglia_api_error_handler .*\$context)\)', mended: '\1 = null)'}
    - {file: ganglia.php, call: '(\$SKIP_GMETAD_CONTEXTS)\)', mended: '\1 ?? [])'}
    - {file: functions.php, call: '(\$avg = )(\$out\[1\];)', mended: '\1(float) \2'}
    - {file: dwoo/Dwoo/Compiler.php, call: '(\(\$funcCompiler, )(\$params)\)', mended: '\1array_values(\2))'}
  loop_control: {label: "{{ item.file }}"}

- name: Serve Ganglia's pages
  service:
    name: "{{ monitoring_platform.web.unit }}"
    enabled: true
    state: started
