#!/bin/sh
# Usage: packages.sh check|install GROUP...
# Names the system packages that the groups lack, or installs them with apt.
set -eu

# A group, a Debian package, and how to tell that it is there: a command, a header, a pkg-config
# module, a Python module or a file.
table() {
    cat <<TABLE
build gcc             command ${CC:-cc}
build libc6-dev       header  stdio.h
build binutils        command objcopy
build pkg-config      command pkg-config
build libpng-dev      module  libpng
build zlib1g-dev      module  zlib
build libjansson-dev  module  jansson
build libzip-dev      module  libzip
build libexpat1-dev   module  expat
build libmeshoptimizer-dev header meshoptimizer.h
build libturbojpeg0-dev header turbojpeg.h
build libwebp-dev     module  libwebp
build libfreetype-dev module  freetype2
build libgif-dev      header  gif_lib.h
build fonts-dejavu-core file  ${FONTS:-/usr/share/fonts/*/dejavu}/DejaVuSans-Bold.ttf
formats libassimp-dev module  assimp
formats libdraco-dev  module  draco
formats g++           command ${CXX:-g++}
test  libcriterion-dev module criterion
test  librsvg2-bin    command rsvg-convert
test  poppler-utils   command pdftoppm
test  qpdf            command qpdf
test  gltfpack        command gltfpack
test  draco           command draco_encoder
test  webp            command cwebp
test  libjpeg-turbo-progs command cjpeg
test  python3-ezdxf   python  ezdxf
test  zip             command zip
test  unzip           command unzip
test  locales         file    /usr/share/i18n/locales/de_DE
python python3-numpy   python  numpy
python python3-matplotlib python matplotlib
python python3-meshio python  meshio
python python3-pytest python  pytest
python python3-hatchling python hatchling
python python3-pip    python  pip
shipping shared-mime-info command update-mime-database
shipping git          command git
shipping qpdf         command qpdf
shipping g++          command ${CXX:-g++}
shipping mandoc       command mandoc
shipping parallel     command parallel
web   clang           command clang
web   lld             command wasm-ld
web   wasi-libc       file    ${WASI_SYSROOT:-/usr}/lib/wasm32-wasi/libc.a
web   libclang-rt-dev-wasm32 file $(clang --target=wasm32-wasi -print-libgcc-file-name 2>/dev/null)
node  nodejs          command node
node  npm             command npm
browser chromium      command ${CHROMIUM:-chromium}
browser firefox-esr   command ${FIREFOX:-firefox-esr}
lint  clang-format    command clang-format
lint  clang-tidy      command clang-tidy
lint  shellcheck      command shellcheck
fuzz  clang           command clang
fuzz  libclang-rt-dev file    /usr/lib/llvm-*/lib/clang/*/lib/*/libclang_rt.fuzzer*.a
bench g++             command ${CXX:-g++}
bench libtinyobjloader-dev module tinyobjloader
bench time            file    /usr/bin/time
bench libembree-dev   header  embree3/rtcore.h
bench libcairo2-dev   module  cairo
peers f3d             command f3d
peers xvfb            command Xvfb
bench libgl2ps-dev    header  gl2ps.h
bench libegl-dev      module  egl
bench libgl-dev       module  gl
bench libgl1-mesa-dri file    /usr/lib*/*/dri/swrast_dri.so /usr/lib*/dri/swrast_dri.so
TABLE
}

is_present() {
    case $1 in
    command) command -v "$2" ;;
    header) echo "#include <$2>" | ${CC:-cc} -E - ;;
    python) "${PYTHON:-/usr/bin/python3}" -c "import $2" ;;
    module) pkg-config --exists "$2" ;;
    file)
        shift
        for path in "$@"; do
            [ ! -e "$path" ] || return 0
        done
        return 1
        ;;
    esac
}

action=$1
shift
groups=" $* "
missing=$(table | while read -r group package kind what; do
    case $groups in
    *" $group "*)
        # shellcheck disable=SC2086 # A list of patterns.
        is_present "$kind" $what >/dev/null 2>&1 || printf ' %s' "$package"
        ;;
    esac
done)
[ -n "$missing" ] || exit 0

give_up() {
    printf 'Missing system packages (by their Debian names):%s\n%s\n' "$missing" "$1" >&2
    exit 1
}

command -v apt-get >/dev/null || give_up "Install them, and run this again."
[ "$action" = install ] ||
    give_up 'Install them, or run "make beach" or "make test", which do so with apt.'

as_root=
[ "$(id -u)" = 0 ] || as_root=sudo
by_hand='Install them as root with "apt-get install", and run this again.'
[ -z "$as_root" ] || command -v sudo >/dev/null || give_up "There is no sudo here. $by_hand"
echo "Installing missing system packages${as_root:+ with sudo}:$missing"
$as_root apt-get update -qq || give_up "apt could not be run, or could not update its lists. $by_hand"
# shellcheck disable=SC2086 # A list of packages.
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing ||
    give_up "apt could not install them. $by_hand"
