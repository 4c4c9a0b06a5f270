# shellcheck shell=bash
# Sourced by tools/desktop. Wine's own oleacc.dll stays as wineacc.dll, without the mark by which Wine would know it.
system=$WINEPREFIX/drive_c/windows/system32
cp --dereference "$system/oleacc.dll" "$system/wineacc.dll"
printf 'Copy' | dd of="$system/wineacc.dll" bs=1 seek=64 conv=notrunc status=none
cp --remove-destination /src/build/tests/platform/oleacc.dll "$system/"
export WINEDLLOVERRIDES="$WINEDLLOVERRIDES;oleacc=n"
wine reg import 'Z:\src\tests\platform\msaa\type-library.reg'
