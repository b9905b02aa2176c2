# make            builds out/bin/painter and out/lib/libpainter.a, and installs nothing
# make install    installs them under PREFIX and DESTDIR; make uninstall removes them
# make beach      renders the beach to out/
# make test       runs the tests; test-sanitized runs them under AddressSanitizer and UBSan
#                 MODELS="a.obj b.obj" adds files, and THOROUGH=10 multiplies the random scenes
# make web        builds painter with its interactive page; test-web tests that in Chromium
# make python     builds the Python module in out/python; test-python tests it
# make gallery    renders every scene to out/, and refreshes the pictures in docs/
# make lint       checks format and lint; make format mends the format
# make bench      times painter beside its peers; MODELS="a.obj b.obj" adds files
# make fuzz       fuzzes the readers; FUZZ_FORMATS and FUZZ_SECONDS say which and how long
# All but make and make install first install the system packages that they lack.

OUT ?= out
CFLAGS ?= -O3 -g
OBJCOPY ?= objcopy
OBJDUMP ?= objdump
MAKEFLAGS += --no-print-directory
JOBS = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))

# The folder with DejaVuSans.ttf and DejaVuSans-Bold.ttf, which are built into the library.
FONTS ?= $(firstword $(wildcard /usr/share/fonts/*/dejavu) /usr/share/fonts/truetype/dejavu)
export FONTS

LANGUAGE = -std=c11 -D_GNU_SOURCE -Iinclude -Isrc -DFONT_FOLDER='"$(FONTS)"' $(READER_FLAGS)
# Contraction would make the pixels depend on the processor. No wide type crosses files, so
# their calling convention (-Wpsabi) does not matter.
EXACT_ARITHMETIC = -ffp-contract=off -fno-math-errno -fno-trapping-math
ALL_CFLAGS = $(LANGUAGE) $(INCLUDES) -Wall -Wextra -Wno-psabi $(EXACT_ARITHMETIC) \
             -fPIC -fvisibility=hidden -pthread -MMD -MP $(CPPFLAGS) $(CFLAGS) $(EXTRA_FLAGS) $(LAST_FLAGS)
LINK = $(CC) $(CFLAGS) $(EXTRA_FLAGS) $(LDFLAGS) -pthread -o $@ $^

# The readers open their libraries when a file needs them, and so must know their names.
soname_of = -D$1_SONAME='"$(shell $(OBJDUMP) -p $$($(CC) -print-file-name=lib$2.so 2>/dev/null) 2>/dev/null | sed -n 's/ *SONAME *//p')"'
READER_FLAGS := $(call soname_of,JANSSON,jansson) $(call soname_of,ZIP,zip) \
                $(call soname_of,EXPAT,expat) $(call soname_of,MESHOPT,meshoptimizer) \
                $(call soname_of,JPEG,turbojpeg) $(call soname_of,WEBP,webp)

# Assimp reads the formats that painter has no reader for, and Draco unpacks some glTF. ASSIMP= and
# DRACO= build without them.
ASSIMP ?= $(shell pkg-config --exists assimp 2>/dev/null && echo assimp)
DRACO ?= $(shell pkg-config --exists draco 2>/dev/null && command -v $(CXX) >/dev/null && echo draco)
ifneq ($(ASSIMP),)
READER_FLAGS += -DHAVE_ASSIMP $(call soname_of,ASSIMP,assimp)
endif
ifneq ($(DRACO),)
READER_FLAGS += -DDRACO_SHIM='"$(OUT)/obj/draco_shim.so"'
endif
LIBRARY_MODULES = libpng zlib freetype2
cflags_of = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $1))
libs_of = $(shell pkg-config --libs $1) -lgif -lm
objects_of = $(patsubst %.c,$(OUT)/obj/%.o,$1)

LIBRARY_SOURCES = $(filter-out src/cli/% src/web/% src/python/%,$(wildcard src/*/*.c))
LIBRARY_OBJECTS = $(call objects_of,$(LIBRARY_SOURCES))
ifneq ($(findstring x86_64,$(shell $(CC) -dumpmachine 2>/dev/null)),)
KERNELS = $(patsubst %.c,$(OUT)/obj/%,$(filter %_kernel.c,$(LIBRARY_SOURCES)))
LIBRARY_OBJECTS += $(KERNELS:=.avx2.o) $(KERNELS:=.avx512.o)
endif
CLI_OBJECTS = $(call objects_of,$(wildcard src/cli/*.c))
TEST_OBJECTS = $(call objects_of,$(wildcard tests/*/*.c))
BENCH_OBJECTS = $(call objects_of,$(wildcard tools/bench/*.c) tests/support/meshes.c)
C_FILES = $(wildcard include/*/*.h src/*/*.[ch] tests/*/*.[ch] tools/*/*.[ch])

.PHONY: all beach gallery test test-sanitized lint format bench clean packages-checked
.DELETE_ON_ERROR:

all: $(OUT)/bin/painter $(OUT)/lib/libpainter.a

packages-checked:
	@CC="$(CC)" tools/packages.sh check build

$(OUT)/obj/%.o: %.c Makefile | packages-checked
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(CC) $(ALL_CFLAGS) $(call cflags_of,$(MODULES)) -c $< -o $@

$(OUT)/obj/%.avx2.o: %.c Makefile | packages-checked
	@mkdir -p $(@D)
	@echo "CC $< (AVX2)"
	@$(CC) $(ALL_CFLAGS) -DKERNEL_AVX2 -mavx2 -mbmi -mbmi2 -c $< -o $@

$(OUT)/obj/%.avx512.o: %.c Makefile | packages-checked
	@mkdir -p $(@D)
	@echo "CC $< (AVX-512)"
	@$(CC) $(ALL_CFLAGS) -DKERNEL_AVX512 -mavx512vl -mavx512bw -mavx512dq -mavx512vbmi -mavx512vbmi2 -mpopcnt -mbmi -mbmi2 -c $< -o $@

$(OUT)/obj/draco_shim.so: src/load/draco_shim.cc src/load/draco_shim.h Makefile
	@mkdir -p $(@D)
	@echo "CXX $<"
	@$(CXX) -std=c++17 -Isrc -Wall -Wextra -O2 -s -fPIC -shared $(EXTRA_FLAGS) $(LDFLAGS) \
	    $(call cflags_of,draco) $< -o $@ $(shell pkg-config --libs draco)
$(call objects_of,src/load/draco.c): $(if $(DRACO),$(OUT)/obj/draco_shim.so)

$(LIBRARY_OBJECTS): MODULES = $(LIBRARY_MODULES) jansson libzip expat $(ASSIMP)
# Link-time optimization would undo the hiding of names in the archive.
$(LIBRARY_OBJECTS): LAST_FLAGS = -fno-lto
$(CLI_OBJECTS): MODULES = jansson zlib
$(TEST_OBJECTS): MODULES = criterion jansson libzip $(LIBRARY_MODULES) $(ASSIMP)
$(TEST_OBJECTS) $(BENCH_OBJECTS): INCLUDES = -Itests
$(filter $(OUT)/obj/tools/%,$(BENCH_OBJECTS)): MODULES = egl gl cairo

# One object with only the public names global, so that ours cannot clash with a program's.
$(OUT)/lib/libpainter.a: $(LIBRARY_OBJECTS)
	@mkdir -p $(@D)
	@echo "AR $@"
	@$(CC) -r -nostdlib -o $(OUT)/obj/painter.o $^
	@$(OBJCOPY) --localize-hidden $(OUT)/obj/painter.o
	@$(AR) rcs $@ $(OUT)/obj/painter.o

$(OUT)/bin/painter: $(CLI_OBJECTS) $(OUT)/lib/libpainter.a
$(OUT)/bin/painter: MODULES = jansson
$(OUT)/bin/tests: $(TEST_OBJECTS) $(LIBRARY_OBJECTS)
$(OUT)/bin/tests: MODULES = criterion jansson libzip $(ASSIMP)
$(OUT)/bin/bench: $(BENCH_OBJECTS) $(LIBRARY_OBJECTS)
$(OUT)/bin/bench: MODULES = egl gl cairo assimp libzip
$(OUT)/bin/bench: LDLIBS += -lgl2ps -lembree3
$(addprefix $(OUT)/bin/,painter tests bench):
	@mkdir -p $(@D)
	@echo "LD $@"
	@$(LINK) $(LDLIBS) $(call libs_of,$(MODULES) $(LIBRARY_MODULES))

beach:
	@tools/packages.sh install build formats
	@$(MAKE) $(JOBS) all
	$(OUT)/bin/painter models/beach.scene -o $(OUT)/beach.png
	$(OUT)/bin/painter models/beach.scene --order centroid -o $(OUT)/beach-classic.png
	$(OUT)/bin/painter models/beach.scene --palette color -o $(OUT)/beach-color.png

gallery: web python
	@tools/packages.sh install python
	@tools/gallery.sh

test:
	@tools/packages.sh install build formats test
	@$(MAKE) $(JOBS) all $(OUT)/bin/tests
	PAINTER=$(OUT)/bin/painter $(OUT)/bin/tests --timeout 300 $(TEST_FLAGS)

SANITIZERS = -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
test-sanitized:
	@$(MAKE) test OUT=$(OUT)/sanitized WEB_OUT=$(WEB_OUT) CFLAGS="-O1 -g $(SANITIZERS)"

lint: lint-web lint-python
	@tools/packages.sh install build formats test bench lint
	@echo "clang-format"
	@clang-format --dry-run --Werror $(C_FILES) $(wildcard src/*/*.cc)
	shellcheck .ci/run tools/*.sh tests/*.sh tools/install/painter.bash
	@echo "clang-tidy"
	@printf '%s\n' $(filter-out src/web/%,$(filter %.c,$(C_FILES))) | xargs -P$$(nproc) -I{} clang-tidy --quiet {} -- \
	    $(LANGUAGE) -fno-caret-diagnostics -Itests $(call cflags_of,criterion jansson egl gl cairo assimp $(LIBRARY_MODULES))

format: format-web
	@tools/packages.sh install lint
	@clang-format -i $(C_FILES) $(wildcard src/*/*.cc)

bench:
	@tools/packages.sh install build formats bench peers
	@$(MAKE) $(JOBS) all $(OUT)/bin/bench
	$(OUT)/bin/bench $(BENCH_FLAGS) $(MODELS)

clean:
	rm -rf $(OUT)/*

include $(wildcard tools/*/*.mk)
-include $(wildcard $(OUT)/obj/*/*/*.d)
