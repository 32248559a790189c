# Installs packages_wanted. It upgrades nothing, and goes to the network only if something is missing.
# With packages_recommended: false it leaves out what they recommend.

- import_tasks: look.yml

- import_tasks: install.yml
  when: packages_missing
