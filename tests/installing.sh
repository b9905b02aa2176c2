# What the tests of an installed painter share. They run from the project's top folder.
# shellcheck shell=bash
set -euo pipefail
top=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
prefix=$work/prefix
export PATH=$prefix/bin:$PATH PKG_CONFIG_PATH=$prefix/lib/pkgconfig LD_LIBRARY_PATH=$prefix/lib

fail() {
    echo "$0: $*" >&2
    exit 1
}

# Installs from the folder $1 as a packager does, through DESTDIR. The rest goes to make.
install_from() {
    rm -rf "$prefix"
    make -C "$@" -j"$(nproc)" install DESTDIR="$work/staged" PREFIX="$prefix" >/dev/null
    [ ! -e "$prefix" ] || fail "make install wrote outside DESTDIR"
    mv "$work/staged$prefix" "$prefix"
}

# Moves to a new folder that has the installed models, and an empty out/.
enter_new_folder() {
    cd "$(mktemp -d -p "$work")"
    mkdir out
    ln -s "$prefix/share/painter/models" models
}

# Prints the blocks in the language $1 of the project's page $2.
blocks_of() {
    awk -v fence="\`\`\`$1" '/^```/ { inside = $0 == fence; next } inside' "$top/$2"
}

# Builds the README's program with the given flags, and expects the command's picture from it.
try_example() {
    blocks_of c README.md >example.c
    "${CC:-cc}" -std=c11 -Wall -Wextra -Wpedantic -Werror example.c "$@" -o example
    ./example
    painter models/deck-chair.obj --size 800x600 --azimuth 120 -o command.png
    cmp out/chair.png command.png
    rm out/chair.png
}
