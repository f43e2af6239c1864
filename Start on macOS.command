#!/bin/sh
# Double-click this to start cardwidgets. The first time, it installs it.
exec sh "$(dirname "$0")/scripts/start.sh" "$@"
