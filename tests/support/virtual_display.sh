#!/bin/sh
# Runs a command on a display of its own. Without Xvfb the status is 77, which CTest shows as skipped.
command -v xvfb-run >/dev/null || exit 77
exec env -u WAYLAND_DISPLAY QT_QPA_PLATFORM=xcb xvfb-run -a -s "-screen 0 1920x1080x24" "$@"
