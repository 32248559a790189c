from_file: true
