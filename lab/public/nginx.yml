- hosts: all
  become: true
  vars:
    nginx_remove_default_vhost: true
    nginx_upstreams: [{name: portal, servers: ["127.0.0.1:8080"]}]
    nginx_vhosts: [{server_name: portal.example, root: /srv/portal, extra_parameters: "location / { proxy_pass http://portal; }"}]
  roles: [geerlingguy.nginx]
