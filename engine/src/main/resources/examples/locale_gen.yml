- name: Generate the locale that users' logins ask for
  locale_gen:
    name: en_GB.UTF-8
