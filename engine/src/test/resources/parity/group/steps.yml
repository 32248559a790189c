steps:
  - name: a new group
    task: {group: {name: hpc, gid: 4000}}
    fields: &fields [name, state, gid, system]
    state: &state getent group hpc twin daemons
  - name: another id
    task: {group: {name: hpc, gid: 4001}}
    fields: *fields
    state: *state
  - name: an id that is taken
    task: {group: {name: twin, gid: 4001}}
    state: *state
    foreseen: false # Only groupadd finds the clash.
  - name: an id that may be shared
    task: {group: {name: twin, gid: 4001, non_unique: true}}
    fields: *fields
    state: *state
  - name: a system group
    task: {group: {name: daemons, system: true}}
    fields: *fields
    state: *state
  - name: removal
    task: {group: {name: twin, state: absent}}
    fields: *fields
    state: *state
