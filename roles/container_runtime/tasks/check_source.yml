- any_errors_fatal: true
  block:
    - name: Check the form of container_runtime_package
      assert:
        that:
          - container_runtime_packages | reject('match', container_runtime_platform.name_pattern) | list == []
          - container_runtime_files | select('search', '://') | list == []
          - container_runtime_files | reject('search', packages_platform.file_type ~ '$') | list == []
        fail_msg: >-
          container_runtime_package takes names of packages and paths of .{{ packages_platform.file_type }} files, not
          {{ container_runtime_package | to_json }}. Download a file first.
        quiet: true

    - name: Look for a source of {{ container_runtime_name }}
      shell: |
        version_of() { LC_ALL=C {{ container_runtime_platform.describe }} "$1" 2>/dev/null | sed -n 's/^Version *: *//p' | head -n 1; }
        offered() { [ -n "$(version_of "$1")" ]; }
        {% for file in container_runtime_files | difference(container_runtime_sent) %}
        [ -f {{ file | quote }} ] && [ {{ file[0] | quote }} = / ] ||
          echo 'problem: neither this machine nor the worker has the file' {{ file | quote }}
        {% endfor %}
        {% for package in container_runtime_packages %}
        offered {{ package }} || [ -z "$({{ container_runtime_platform.indexes }})" ] ||
          echo 'problem: the package index has no {{ package }}; refresh it if the repository is new'
        {% endfor %}
        {% if not container_runtime_named and container_runtime_name != 'podman' %}
        if command -v {{ container_runtime_name }} >/dev/null; then
          echo present
        {% if container_runtime_name not in container_runtime_platform.certain %}
        else
          offered {{ container_runtime_usual }} || echo 'problem: {{ cluster_system }} has no package for it'
        {% endif %}
        fi
        {% endif %}
        {% if container_runtime_needs_setuid %}
        case $(command -v {{ container_runtime_name }}) in
          '' | /usr/bin/* | /bin/*) ! offered {{ container_runtime_setuid_package }} || echo setuid ;;
        esac
        {% endif %}
        {% if container_runtime_for_determined and not container_runtime_files %}
        # A package that is installed is not upgraded.
        version=$({{ container_runtime_version_command }} 2>/dev/null) ||
          version=$(version_of {{ container_runtime_packages | first | default(container_runtime_usual) }})
        [ -z "$version" ] || echo "version: $version"
        {% endif %}
        # The site has built one of its own.
        link=/usr/local/bin/{{ container_runtime_name }}
        [ ! -e "$link" ] || [ "$(readlink "$link")" = {{ container_runtime_wrapper }} ] || echo foreign
      register: container_runtime_source
      check_mode: false
      changed_when: false

    - name: Check that {{ container_runtime_name }} can be installed
      assert:
        that: container_runtime_problems == []
        fail_msg: >-
          Cannot install {{ container_runtime_name }} on {{ inventory_hostname }}:
          {{ container_runtime_problems | join(', and ') }}.
          Set container_runtime_package to the path of its .{{ packages_platform.file_type }} file, or to its name
          in a repository that the workers have; or choose container_runtime: podman, which the distribution has.
        quiet: true
      vars:
        container_runtime_problems: "{{ container_runtime_source.stdout | regex_findall('(?m)^problem: (.*)') }}"

    - name: Check that no other {{ container_runtime_name }} is in the way
      assert:
        that: "'foreign' not in container_runtime_source.stdout_lines"
        fail_msg: >-
          {{ inventory_hostname }} has a /usr/local/bin/{{ container_runtime_name }} of the site's, where hpcplay would put
          its wrapper. Move that to /usr/bin, or set container_runtime to none.
        quiet: true
      when: container_runtime_is_wrapped

    - import_role: {name: local_folder}
      vars:
        local_folder_variable: container_runtime_base
      when: container_runtime_is_wrapped

- include_tasks: check_version.yml
  vars:
    container_runtime_version: "{{ container_runtime_source.stdout | regex_findall('(?m)^version: (.*)') | first }}"
  when: container_runtime_source.stdout is search('(?m)^version:')
