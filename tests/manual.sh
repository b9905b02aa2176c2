#!/bin/bash
# Runs what the manual and the help show, against an installed painter.
. tests/installing.sh
install_from .

# These would run the tests again, or change the system, so make only says what it would do.
make() { command make -C "$top" --dry-run "$@"; }
sudo() { [ "$1" = make ] && "$@"; }
export -f make sudo
export top

# Runs the script $2, which is from $1.
run_commands() {
    bash -euxo pipefail "$2" >log 2>&1 </dev/null || fail "in $1:"$'\n'"$(tail -n 5 log)"
    ! grep -B 1 '^painter: .*warning' log >&2 || fail "an example in $1 gets a warning"
}

for page in README.md docs/*.md; do
    enter_new_folder
    ln -s "$prefix/bin" "$prefix/lib" out
    ln -s "$prefix/include" include

    # A page's C is one program, which its commands build and run.
    blocks_of c "$page" >example.c
    if [ -s example.c ]; then
        "${CC:-cc}" -std=c11 -Wall -Wextra -Wpedantic -Werror -Iinclude -fsyntax-only example.c
    fi
    {
        blocks_of sh "$page"
        # shellcheck disable=SC2016 # The backquotes are Markdown's.
        grep -oP '`\K(sudo )?make( [^`]+)?(?=`)' "$top/$page" || true
    } >commands
    run_commands "$page" commands
done

enter_new_folder
blocks_of scene docs/scenes.md >example.scene
painter example.scene -o out/scene.png

enter_new_folder
grep -v mtl models/deck-chair.obj >model.obj
ln -s models/beach parts
mandoc -T ascii -O width=200 "$prefix/share/man/man1/painter.1" | sed 's/.\x08//g' |
    sed -n '/^EXAMPLES/,$p' | grep '^ *  painter ' >commands
run_commands "the examples of the help" commands
echo "The commands and programs of the manual work."
