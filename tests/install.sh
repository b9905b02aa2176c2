#!/bin/bash
# Installs the working tree, tries each thing installed, and uninstalls it.
# shellcheck disable=SC2046 # pkg-config prints lists of words.
. tests/installing.sh

check_libraries() {
    try_example $(pkg-config --cflags --libs painter)
    readelf -d example | grep -q 'NEEDED.*libpainter\.so\.[0-9]' || fail "no versioned library"
    try_example $(pkg-config --static --cflags --libs painter | sed 's/-lpainter/-l:libpainter.a/')

    "${CXX:-g++}" -std=c++11 -Wall -Wextra -Wpedantic -Werror -x c++ example.c \
        $(pkg-config --cflags --libs painter) -o example
    ./example

    for header in "$prefix"/include/painter/*.h; do
        "${CC:-cc}" -std=c11 -Wall -Wextra -Werror -I"$prefix/include" -fsyntax-only "$header"
    done
    "${CC:-cc}" -E -P -I"$prefix/include" "$prefix/include/painter/front_end.h" | grep -oP 'painter_\w+(?=\()' | sort >declared
    nm -j --defined-only -D "$prefix/lib/libpainter.so" | sort | diff declared -
    nm -j --defined-only -g "$prefix/lib/libpainter.a" | sort | diff declared -
}

check_man_page() {
    local page=$prefix/share/man/man1/painter.1 command option
    # A date would make each build differ.
    diff /dev/null <(mandoc -T lint -W warning "$page" 2>&1 | grep -v 'missing date')
    mandoc -T ascii -O width=200 "$page" | sed 's/.\x08//g' >page.txt
    for command in render drawing compare explain animate view info; do
        painter $command --help | grep -oP '^  \K--\S+' >options
        while read -r option; do
            grep -qE -- "^ +$option( |$)" page.txt || fail "the man page lacks $option"
        done <options
    done
    grep -qF "$prefix/share/painter/models" page.txt || fail "the man page lacks the models' folder"
}

# Types "painter $1" and a tab into a real shell, and expects it to run "painter $2".
expect_completion() {
    rm -f completed
    printf '%s\n' ". $prefix/share/bash-completion/completions/painter" \
        'painter() { echo "$*" >completed; }' "painter $1"$'\t' |
        HISTFILE='' INPUTRC=/dev/null TERM=dumb setsid -w bash --norc -i >/dev/null 2>&1
    [ "$(cat completed)" = "$2" ] || fail "\"$1\" completes to \"$(cat completed)\", not \"$2\""
}

check_completion() {
    expect_completion 'anim' 'animate'
    expect_completion 'models/bear' 'models/bearing.scene'
    expect_completion 'info models/bear' 'info models/bearing.scene'
    expect_completion 'a.obj -o models/bear' 'a.obj -o models/bearing.scene'
    expect_completion 'a.obj --stats=models/bear' 'a.obj --stats=models/bearing.scene'
    expect_completion 'a.obj --cull models/bear' 'a.obj --cull models/bearing.scene'
    expect_completion 'a.obj --zoom models/bear' 'a.obj --zoom models/bear'
    expect_completion 'a.obj --read-from models/less' 'a.obj --read-from models/lessons/'
    expect_completion 'a.obj --az' 'a.obj --azimuth'
    expect_completion 'a.obj --fp' 'a.obj --fp'
    expect_completion 'animate a.obj --fp' 'animate a.obj --fps'
    expect_completion '--style w' '--style wireframe'
    expect_completion '--order=r' '--order=raycast'
    expect_completion '--background ' '--background none'
    expect_completion '--background=' '--background=none'
    expect_completion 'compare --vary ord'$'\t''exact,c' 'compare --vary order=exact,centroid'
}

# Runs the entry as a file manager does, for a type that the database finds by the name.
check_thumbnailer() {
    local entry=$prefix/share/thumbnailers/painter.thumbnailer command type
    cp -r "$prefix/share/mime" mime
    XDG_DATA_DIRS=$PWD update-mime-database mime
    type=$(sed -n 's/^[0-9]*:\(.*\):\*\.3mf$/\1/p' mime/globs2)
    grep -q "^MimeType=.*;$type;" "$entry" || fail "the thumbnailer does not take 3MF"
    command=$(sed -n "/^Exec=/{s///; s|%i|$top/tests/data/formats/3mf_colorgroup.3mf|; s|%s|96|g; s|%o|thumb|; p}" "$entry")
    $command
    [ "$(od -An -tx1 -j16 -N10 thumb | tr -d ' ')" = 00000060000000600806 ] ||
        fail "the thumbnail is no transparent PNG of 96x96"
}

install_from .
enter_new_folder
check_libraries
check_man_page
check_completion
check_thumbnailer
make -C "$top" uninstall PREFIX="$prefix"
diff /dev/null <(find "$prefix" ! -type d -o -name painter)
echo "The libraries, the man page, the completion and the thumbnailer install, work and uninstall."
