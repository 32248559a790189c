- name: Create a database that an existing role owns
  postgresql_db:
    name: experiments
    owner: tracker
  become: true
  become_user: postgres
