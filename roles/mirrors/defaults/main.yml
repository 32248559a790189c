# All may differ between nodes. Taking one out again undoes it.

# The package repositories that replace the node's own. An entry is a URL, or has:
#   url
#   key         the absolute path of its signing key on the machine that runs hpcplay, unless the distribution signed it
#   trusted     true takes packages without a signature
#   suite       for apt: the node's release if left out, or ./ for a flat repository
#   components  for apt: main, and on Ubuntu universe, if left out
mirror_packages: []

# Whether the node's own repositories stay in use beside those.
mirror_keep_sources: false

# The container registry, as HOST[:PORT][/PATH], with http:// before it if it has no TLS; and what it stands in for.
mirror_registry: ""
mirror_registry_for: [docker.io]

# The proxy, as http://HOST:PORT; and what is reached without it, besides the nodes and the mirrors.
mirror_proxy: ""
mirror_no_proxy: []
