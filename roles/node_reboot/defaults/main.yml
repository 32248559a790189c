# Whether reboot.yml also takes the workers that show no need of it.
reboot_all: false
