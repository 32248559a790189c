- name: Check the settings before anything uses them
  validate_argument_spec:
    argument_spec:
      scratch_days: {type: int, required: true}
      scratch_fs: {type: str, choices: [xfs, ext4]}
  vars:
    scratch_days: 30
    scratch_fs: xfs
