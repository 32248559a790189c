# Points the nodes at the site's own package mirror, container registry and proxy.
# hpcplay site.yml -i hosts
mirror_packages: http://mirror.example.org/debian
mirror_registry: registry.example.org:5000
mirror_proxy: http://proxy.example.org:3128
