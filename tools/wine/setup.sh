#!/usr/bin/env bash
# Puts Windows Python and the project's libraries under Debian 12's Wine: setup.sh CHECKOUT FOLDER
# Each part is redone only when its recipe has changed.
set -euo pipefail
checkout=$1
cd "$2"

install_packages() {
  local packages=(wine wine64 fonts-wine fonts-dejavu-core binutils-mingw-w64-x86-64 iproute2 xvfb xauth nsis
    xdotool x11-apps netpbm chromium chromium-driver)
  dpkg --status "${packages[@]}" >/dev/null 2>&1 && return
  local as_root=()
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${packages[@]}" >/dev/null
}

from_conda_forge() {
  CONDA_OVERRIDE_WIN=10 micromamba create -y -q -r "$PWD/mamba" --platform win-64 -c conda-forge -p "$PWD/$1" "$2"
}

install_python() {
  # 3.11, because 3.12 calls CopyFile2 and VariantToString, which Wine 8 lacks.
  from_conda_forge python python=3.11
  rm -rf python/lib python/bin # packages laid out for Linux; "lib" would shadow "Lib"
  python3 -m venv uv
  uv/bin/pip install --quiet uv
}

# Reads EXPORTS lines, and makes a system DLL of them.
make_dll() {
  echo '.globl fail; fail: xor %eax,%eax; ret' | x86_64-w64-mingw32-as -o fail.o
  { echo "LIBRARY $1" && echo EXPORTS && cat; } >exports.def
  x86_64-w64-mingw32-ld --shared -e 0 fail.o exports.def -o "$system/$1"
  rm fail.o exports.def
}

make_windows() {
  mkdir "$WINEPREFIX"
  bash "$checkout/tools/wine/isolated.sh" wine winecfg -v win10
  # Windows 10 has all of these, so the app bundles none of them.
  from_conda_forge icu icu=78
  cp icu/Library/bin/icu{uc,dt}78.dll python/ucrtbase.dll "$system"
  rm -rf icu
  cp /usr/share/fonts/truetype/dejavu/DejaVu{Sans,Serif}{,-Bold}.ttf "$WINEPREFIX/drive_c/windows/Fonts"
  echo ProcessPrng=advapi32.SystemFunction036 | make_dll bcryptprimitives.dll
  # Wine's aborts in WcsCreateIccProfile, which leaves Qt 6.12 with no screen. This one has no profile.
  printf '%s=fail\n' OpenColorProfileW CloseColorProfile GetColorProfileFromHandle WcsCreateIccProfile |
    make_dll mscms.dll
}

install_libraries() {
  local site=python/Lib/site-packages
  rm -rf $site
  # uv, because pip --platform still evaluates markers for Linux.
  uv/bin/uv pip install --quiet --cache-dir uv/cache --python uv/bin/python --only-binary :all: \
    --python-platform x86_64-pc-windows-msvc --python-version 3.11 --target $site \
    -r "$checkout/pyproject.toml" --extra test --extra package
  rm -rf "${site:?}/bin"
  # Qt uses the ICU of Windows 10, whose functions have no version in their names.
  x86_64-w64-mingw32-objdump -p $site/PySide6/Qt6Core.dll | grep -oiE '\bucnv_\w+' |
    sed 's/.*/&=icuuc78.&_78/' | make_dll icuuc.dll
}

system=$WINEPREFIX/drive_c/windows/system32
install_packages
if ! cmp -s "$checkout/tools/wine/setup.sh" made-by.sh; then
  echo "Setting up Wine in $PWD. This takes a minute or two, once." >&2
  rm -rf made-by.sh made-for.toml python icu uv "$WINEPREFIX"
  install_python
  make_windows
  cp "$checkout/tools/wine/setup.sh" made-by.sh
fi
if ! cmp -s "$checkout/pyproject.toml" made-for.toml; then
  rm -f made-for.toml
  install_libraries
  cp "$checkout/pyproject.toml" made-for.toml
fi
