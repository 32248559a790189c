- hosts: all
  gather_facts: false
  vars:
    types: [str, int, float, bool, list, dict, path, raw, json, bytes, bits]
    samples: [word, "12", 1, 2.0, 1.5, true, "yes", null, [a], {a: 1}, "a=1, b=2", '{"a": 1}', 2KB, 2Kb, ""]
    nested: {a: {}, b: {}, c: {type: int, default: 1}}
    cases:
      - [{required: true}, {}]
      - [{required: true}, {x: null}]
      - [{required: true, type: int}, {x: null}]
      - [{required: true, type: list}, {x: null}]
      - [{default: 1, type: int}, {x: null}]
      - [{required: true, default: a}, {x: a}]
      - [{required: true, aliases: [y]}, {y: a}]
      - [{}, {other: a}]
      - [{choices: [a, b]}, {x: c}]
      - [{choices: [a, b]}, {x: null}]
      - [{choices: [a], default: c}, {}]
      - [{choices: ["yes", "no"]}, {x: true}]
      - [{choices: [1, 2]}, {x: 1}]
      - [{choices: [1, 2], type: int}, {x: "1"}]
      - [{choices: [a, b], type: list}, {x: "a,b"}]
      - [{choices: [a, b], type: list}, {x: [a, c]}]
      - [{type: list, elements: int}, {x: [1, a]}]
      - [{type: list, elements: dict, options: "{{ nested }}"}, {x: [{a: 1}, {d: 1}]}]
      - [{type: dict, options: {a: {required: true}}}, {}]
      - [{type: dict, options: {a: {required: true}}}, {x: {}}]
      - [{type: dict, options: "{{ nested }}", mutually_exclusive: [[a, b]]}, {x: {a: 1, b: 1}}]
      - [{type: dict, options: "{{ nested }}", mutually_exclusive: [[a, c]]}, {x: {a: 1}}]
      - [{type: dict, options: "{{ nested }}", required_together: [[a, b]]}, {x: {a: 1}}]
      - [{type: dict, options: "{{ nested }}", required_one_of: [[a, b]]}, {x: {c: 1}}]
      - [{type: dict, options: "{{ nested }}", required_if: [[c, 1, [a, b]]]}, {x: {a: 1}}]
      - [{type: dict, options: "{{ nested }}", required_if: [[c, 1, [a, b], true]]}, {x: {a: 1}}]
      - [{type: dict, options: "{{ nested }}", required_by: {a: b}}, {x: {a: 1}}]
  roles:
    - {role: sized, size: 3}
  tasks:
    - include_role: {name: sized, rolespec_validate: false}
    - include_role: {name: sized, tasks_from: other}
    - block:
        - include_role: {name: sized}
      rescue:
        - debug:
    - validate_argument_spec: {argument_spec: {x: {type: "{{ item[0] }}"}}, provided_arguments: {x: "{{ item[1] }}"}}
      loop: "{{ types | product(samples) | list }}"
      register: typed
      ignore_errors: true
    - validate_argument_spec: {argument_spec: {x: "{{ item[0] }}"}, provided_arguments: "{{ item[1] }}"}
      loop: "{{ cases }}"
      register: ruled
      ignore_errors: true
    - copy:
        dest: "{{ out }}/verdicts"
        content: |
          {% for row in typed.results | batch(samples | length) %}
          {{ row[0].item[0] }} {{ row | map(attribute='failed') | map('ternary', '-', '+') | join }}
          {% endfor %}
          {{ ruled.results | map(attribute='failed') | map('ternary', '-', '+') | join }}
