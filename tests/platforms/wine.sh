#!/bin/bash
# Install the package in a Windows Python under Wine, as the README does, and run smoke.py there.
#
#     tests/platforms/wine.sh FOLDER [CHECK...]
#
# FOLDER keeps the downloads, about 2 GB. It needs micromamba, and Debian's wine, wine64 and binutils-mingw-w64-x86-64.
set -euo pipefail
project=$(realpath "$(dirname "$0")/../..")
mkdir -p "$1" && cd "$1" && shift
export WINEPREFIX=$PWD/prefix WINEDEBUG=-all WINEDLLOVERRIDES=ucrtbase=n,b

# Python under Wine needs pipes for all three streams.
windows() { true | wine "$@" 2>&1 | cat; }

[ -d win ] || micromamba create -qy -p "$PWD/win" --platform win-64 -c conda-forge python=3.11
[ -d prefix ] || wineboot --init

# Wine 8 lacks a library that Rust's extensions load, for one function that it has under another name.
printf 'EXPORTS\nProcessPrng=advapi32.SystemFunction036\n' > stub.def
x86_64-w64-mingw32-as -o stub.o /dev/null
x86_64-w64-mingw32-ld --shared --entry 0 -o prefix/drive_c/windows/system32/bcryptprimitives.dll stub.o stub.def

python3 -m pip wheel -q --no-deps -w wheels "$project"
wheel=$(ls -t wheels/colosseum_survival-*.whl | head -1)
# pip picks dependencies for the platform that it runs on, so the one that only Windows needs is named.
python3 -m pip download -q -d wheels --platform win_amd64 --python-version 3.11 --only-binary :all: "$wheel" colorama
[ -d venv ] || windows win/python.exe -m venv venv
windows venv/Scripts/python.exe -m pip install -q --no-index --no-compile --find-links wheels "$wheel"
windows venv/Scripts/python.exe -m pip install -q --no-index --no-compile --no-deps --force-reinstall "$wheel"
windows venv/Scripts/python.exe "Z:$project/tests/platforms/smoke.py" "$@"
