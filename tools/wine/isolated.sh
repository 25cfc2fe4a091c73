#!/usr/bin/env bash
# Runs a command with Wine started, on a screen of its own and a network that is only loopback.
set -uo pipefail
if [ "$1" != --inside ]; then
  as_root=()
  [ "$(id -u)" = 0 ] || as_root=(--map-root-user)
  exec unshare "${as_root[@]}" --net xvfb-run -a -s '-screen 0 1600x1000x24' bash "$0" --inside "$@"
fi
shift
ip link set lo up
# Wine's services would inherit the command's output and hold a pipe open, so they start apart.
{ wineserver -p && wineboot; } </dev/null >/dev/null 2>&1
# Wine is stopped inside the pipe, which any program that it left running would hold open.
(
  trap 'wineserver -k; wineserver -w' EXIT
  "$@"
) </dev/null 2>&1 | cat
