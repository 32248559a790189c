- set_fact:
    trace: "{{ trace + [[level, shared, own, entry | default('-')] | join(' ')] }}"
