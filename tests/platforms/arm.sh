#!/bin/bash
# Run `colosseum bench` here and on aarch64 under QEMU, and fail unless both search the same nodes.
#
#     tests/platforms/arm.sh FOLDER
#
# FOLDER keeps the downloads. It needs micromamba, Debian's qemu-user, and the package installed for python3.
set -euo pipefail
project=$(realpath "$(dirname "$0")/../..")
mkdir -p "$1" && cd "$1"

[ -d arm ] || micromamba create -qy -p "$PWD/arm" --platform linux-aarch64 -c conda-forge \
    python=3.11 sysroot_linux-aarch64 libstdcxx
[ -d arm-packages ] || python3 -m pip install -q --no-compile --target arm-packages --only-binary :all: \
    --platform manylinux_2_28_aarch64 --platform manylinux2014_aarch64 --python-version 3.11 "$project"

arm() {
    PYTHONPATH=$project/src:$PWD/arm-packages NUMBA_CACHE_DIR=$PWD/arm-kernels LD_LIBRARY_PATH=$PWD/arm/lib \
        qemu-aarch64 -cpu neoverse-n1 -L arm/aarch64-conda-linux-gnu/sysroot arm/bin/python3.11 "$@"
}

for limit in --depth=2 --nodes=2000; do
    here=$(python3 -m colosseum_survival bench $limit --json)
    there=$(arm -m colosseum_survival bench $limit --json)
    python3 - "$limit" "$here" "$there" <<'END'
import json, sys
here, there = ({key: json.loads(text)[key] for key in ("nodes", "fingerprint")} for text in sys.argv[2:])
print(sys.argv[1], "here:", here, "on aarch64:", there)
sys.exit(here != there)
END
done
