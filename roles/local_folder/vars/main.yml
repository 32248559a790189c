local_folder_path: "{{ lookup('vars', local_folder_variable) | string }}"
local_folder_is_remote: "{{ local_folder_type.stdout is search('nfs|cifs|smb|ceph|gluster|lustre|beegfs|gpfs') }}"
