#!/bin/sh
# Stands in front of a real tool, which lies beside it with ".real" added to its name.
# While the shell test in FAULT_WHILE holds, it runs the shell text in FAULT first, or instead.
case "$1" in
  -V | --version) [ -z "${VERSION:-}" ] || exec echo "tool $VERSION" ;;
  *) if eval "${FAULT_WHILE:-true}"; then eval "${FAULT:-}"; fi ;;
esac
exec "$(readlink "$0.real")" "$@"
