#!/bin/sh
# Prints the state of a checkout in /opt/git.
cd "/opt/git/$1" 2>/dev/null || exit 0
git log --format=%s
git symbolic-ref -q HEAD
git config --get-regexp 'remote.*url'
[ -e file ] || exit 0
git --no-optional-locks status -s
stat -c %a file
cat file library/file 2>/dev/null
