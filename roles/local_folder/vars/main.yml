local_folder_path: "{{ lookup('vars', local_folder_variable) | string }}"
local_folder_network_types: nfs|cifs|smb|ceph|gluster|lustre|beegfs|gpfs
