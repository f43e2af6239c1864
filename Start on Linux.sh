#!/bin/sh
# Double-click this, or choose "Run as a Program", to start cardwidgets. The first time, it installs it.
start="$(cd "$(dirname "$0")" && pwd)/scripts/start.sh"

# A file manager gives a program no window in which to show its progress.
if [ ! -t 1 ] && [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ]; then
  for terminal in "x-terminal-emulator -e" "gnome-terminal --" "ptyxis --" "konsole -e" "xfce4-terminal -x" "xterm -e"; do
    if command -v "${terminal% *}" >/dev/null; then exec $terminal sh "$start" "$@"; fi
  done
fi
exec sh "$start" "$@"
