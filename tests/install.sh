#!/bin/bash
# Installs through a staging folder, uses the result as the manual says to, and uninstalls it.
set -euo pipefail
top=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
prefix=$work/prefix

make -j"$(nproc)" install DESTDIR="$work/staged" PREFIX="$prefix" >/dev/null
mv "$work/staged$prefix" "$prefix"
cd "$work"
mkdir out
ln -s "$prefix/share/painter/models" models
export PKG_CONFIG_PATH=$prefix/lib/pkgconfig LD_LIBRARY_PATH=$prefix/lib

# shellcheck disable=SC2016 # The backquotes are Markdown's.
sed -n '/^```c$/,/^```$/{/^```/!p}' "$top/docs/library.md" >example.c
read -ra flags <<<"$(pkg-config --cflags --libs painter)"
"${CC:-cc}" -Wall -Wextra -Werror example.c "${flags[@]}" -o example
./example
"$prefix/bin/painter" models/deck-chair.obj --size 800x600 --azimuth 120 -o command.png
cmp out/chair.png command.png
"$prefix/bin/painter" models/beach.scene -o beach.png

nm -D --defined-only --format=just-symbols "$prefix/lib/libpainter.so" >exports
diff /dev/null <(grep -v '^painter_' exports)

make -C "$top" uninstall PREFIX="$prefix"
diff /dev/null <(find "$prefix" ! -type d)
echo "The installed command and library work."
