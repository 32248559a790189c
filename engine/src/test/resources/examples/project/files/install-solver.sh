#!/bin/sh
install -D /bin/true "$2/bin/solver"
