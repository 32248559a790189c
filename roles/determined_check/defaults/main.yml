# The check reads these on the admin node.

# Addresses on the Internet that the admin node must reach. Besides the site's mirrors, no other is ever tried.
determined_check_urls: []

# The image for the job that looks for a GPU. If empty, the container is made of the worker's own programs.
determined_check_image: ""

# The seconds that one command may take, and that a job may wait for a node.
determined_check_timeout: 20
determined_check_job_wait: 20

# Folders to look in first for commands, with ':' between them.
determined_check_path: ""
