#!/bin/sh
# Puts Euchre in this user's menu, and lets it open .egn files and invite links.
# The app stays in this folder: if you move it, run this again.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
share=${XDG_DATA_HOME:-$HOME/.local/share}
program=$HOME/.local/bin/euchre-qt
entry=$share/applications/euchre-qt.desktop

mkdir -p "$HOME/.local/bin" "$share/applications" "$share/mime/packages" "$share/icons/hicolor/512x512/apps"
ln -sf "$here/euchre-qt" "$program"
cp "$here/desktop/euchre-qt.png" "$share/icons/hicolor/512x512/apps/"
cp "$here/desktop/euchre-qt.xml" "$share/mime/packages/"
grep -v '^Exec=' "$here/desktop/euchre-qt.desktop" >"$entry"
printf 'Exec="%s" %%u\n' "$program" >>"$entry"
update-mime-database "$share/mime" 2>/dev/null || echo "Install shared-mime-info to open .egn files by double click."
update-desktop-database "$share/applications" || echo "Install desktop-file-utils to open invite links by click."
echo "Euchre is in your menu, under Games."
