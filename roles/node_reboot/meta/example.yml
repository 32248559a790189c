# Reboots the workers that need it, a few at a time, each once its jobs have ended.
# hpcplay reboot.yml -i hosts --limit node01
reboot_all: true
