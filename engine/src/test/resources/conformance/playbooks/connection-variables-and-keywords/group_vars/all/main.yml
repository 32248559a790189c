from_folder: true
