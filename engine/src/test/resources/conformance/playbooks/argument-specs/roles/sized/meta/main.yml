argument_specs:
  main:
    short_description: Has a size
    options:
      size: {type: int, required: true, description: How large.}
