#!/bin/bash
# Builds the last commit from a clone and from an archive, and uses each with its source gone.
# The two builds differ in compiler and libraries. Both are at -O1, to save time.
. tests/installing.sh
unset MAKEFLAGS

expect_same_pictures_without() {
    rm -rf "$1"
    enter_new_folder
    painter models/beach.scene -o out/beach.png
    painter compare models/deck-chair.obj -o out/sheet.pdf
    painter view models/beach.scene -o out/beach.html
    grep -q '"engine":"[A-Za-z0-9+/]\{1000\}' out/beach.html || fail "the page has no engine"
    qpdf --check out/sheet.pdf >/dev/null
    if [ -e "$work/first" ]; then diff -r "$work/first" out; else cp -r out "$work/first"; fi
}

# The checkout, whose scripts we are running already, may belong to another user.
export GIT_CONFIG_GLOBAL=$work/gitconfig
git config --global --add safe.directory "$top"
git config --global --add safe.directory "$top/.git"
git -c advice.detachedHead=false clone -q "file://$top" "$work/clone"
make -s -C "$work/clone" dist
tar -xzf "$work"/clone/out/painter-*.tar.gz -C "$work"

# A static program cannot open Assimp.
install_from "$work/clone" CC=gcc CFLAGS="-O1 -Werror" WEB_CFLAGS=-msimd128 ASSIMP=
expect_same_pictures_without "$work/clone"
# shellcheck disable=SC2046 # A list of words.
try_example -static $(pkg-config --static --cflags --libs painter)

install_from "$work"/painter-* CC=clang CFLAGS="-O1 -Werror" WEB_CFLAGS=-msimd128 LDFLAGS=-Wl,-z,now
expect_same_pictures_without "$work"/painter-*
for file in bin/painter lib/libpainter.so; do
    [[ $(readelf -p .comment "$prefix/$file") == *clang* ]] || fail "$file ignores CC"
    [[ $(readelf -S "$prefix/$file") != *debug_info* ]] || fail "$file ignores CFLAGS"
    [[ $(readelf -d "$prefix/$file") == *BIND_NOW* ]] || fail "$file ignores LDFLAGS"
done
echo "A clone built with GCC and an archive built with Clang work, and draw alike."
