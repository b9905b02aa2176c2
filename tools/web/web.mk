# The interactive page: the library compiled to WebAssembly, and the HTML around it. Both are built
# into the command wherever the tools are present. WEB= builds without them.

WEB ?= $(shell WASI_SYSROOT=$(WASI_SYSROOT) tools/packages.sh check web 2>/dev/null && echo yes)
WEB_OUT ?= $(OUT)/web
WASI_SYSROOT ?= /usr
export WASI_SYSROOT

# What needs an operating system or another library stays out, and src/web stands in for some.
WEB_LEFT_OUT = $(addprefix src/base/,dynamic.c parallel.c system.c) src/render/save.c \
               $(addprefix src/load/,3mf% amf.c assimp% draco.c folders.c gltf% gzip.c image.c isolate.c json.c \
                 mapping.c meshopt.c package.c protect.c xml.c) src/drawing/canvas.c src/drawing/font.c src/study/% src/write/%
WEB_SOURCES = $(filter-out $(WEB_LEFT_OUT),$(LIBRARY_SOURCES)) $(wildcard src/web/*.c) \
              src/study/faults.c src/study/words.c src/write/formats.c src/write/print.c src/write/svg.c \
              src/write/svg_paths.c src/write/text.c
WEB_OBJECTS = $(patsubst %.c,$(WEB_OUT)/%.o,$(WEB_SOURCES))
WEB_TARGET = --target=wasm32-wasi --sysroot=$(WASI_SYSROOT)
WEB_LANGUAGE = $(WEB_TARGET) $(filter-out $(READER_FLAGS),$(LANGUAGE))
WEB_CFLAGS = -O2 -msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext -ftls-model=local-exec
# Every page carries the engine, so what runs once for a scene or a file, and not for each frame, is made small.
$(foreach folder,load scene drawing write,$(WEB_OUT)/src/$(folder)/%.o): WEB_CFLAGS += -Os

# In an order in which each comes after those that it imports.
WEB_SCRIPTS = $(addprefix src/web/page/,engine.js elements.js words.js view.js overlay.js screen.js \
                faults.js gestures.js sliders.js steps.js lights.js moves.js controls.js address.js \
                scenes.js dropped.js saving.js main.js)
WEB_STYLES = src/web/page/layout.css src/web/page/controls.css

$(WEB_OUT)/%.o: %.c tools/web/web.mk
	@mkdir -p $(@D)
	@echo "CC $< (WebAssembly)"
	@clang $(WEB_LANGUAGE) $(WEB_CFLAGS) $(EXACT_ARITHMETIC) -Werror=implicit-function-declaration -MMD -MP -c $< -o $@

$(WEB_OUT)/engine.wasm: $(WEB_OBJECTS)
	@echo "LD $@"
	@clang $(WEB_TARGET) -mexec-model=reactor -Wl,--strip-all,--stack-first,-z,stack-size=2097152 \
	    -o $@ $^

# A page opened from disk cannot import modules, so they are joined into one.
$(WEB_OUT)/page.html: src/web/page/page.html $(WEB_STYLES) $(WEB_SCRIPTS)
	@mkdir -p $(@D)
	@sed -e '/^import .*;$$/d' -e '/^import /,/;$$/d' $(WEB_SCRIPTS) >$(@D)/page.js
	@cat $(WEB_STYLES) >$(@D)/page.css
	@sed -e '/@STYLE@/{r $(@D)/page.css' -e 'd;}' -e '/@SCRIPT@/{r $(@D)/page.js' -e 'd;}' $< >$@

ifneq ($(WEB),)
$(OUT)/obj/src/cli/page.o: $(WEB_OUT)/engine.wasm $(WEB_OUT)/page.html
$(OUT)/obj/src/cli/page.o: INCLUDES = -DPAGE_FOLDER='"$(WEB_OUT)"'
endif

NODE_TOOLS = tools/web/node_modules/.bin
JAVASCRIPT = src/web/page tests/web tools/web/*.js
FIREFOX_TESTS = $(addprefix tests/web/,camera.test.js lesson.test.js dropping.test.js)
PRETTIER = $(NODE_TOOLS)/prettier --log-level warn --print-width 100 $(JAVASCRIPT)

.PHONY: web test-web bench-web lint-web format-web node-tools

web:
	@tools/packages.sh install build formats web
	@$(MAKE) $(JOBS) all

node-tools:
	@tools/packages.sh install node
	@$(MAKE) -s $(NODE_TOOLS)

$(NODE_TOOLS): tools/web/package-lock.json
	cd tools/web && npm ci --no-audit --no-fund
	@touch $@

test-web: web node-tools
	@tools/packages.sh install browser
	PAINTER=$(OUT)/bin/painter node --test --test-concurrency=1 tests/web/*.test.js
	PAINTER=$(OUT)/bin/painter PAGE_BROWSER=firefox node --test --test-concurrency=1 $(FIREFOX_TESTS)
	@CHROMIUM=$${CHROMIUM:-chromium} $(MAKE) test TEST_FLAGS="--filter 'viewers/*'"

bench-web: web node-tools
	@tools/packages.sh install browser
	@PAINTER=$(OUT)/bin/painter node tools/web/bench.js models/beach.scene $(MODELS)

lint-web: node-tools
	@tools/packages.sh install web lint
	$(PRETTIER) --check
	$(NODE_TOOLS)/eslint --config tools/web/eslint.config.js $(JAVASCRIPT)
	$(NODE_TOOLS)/tsc --project tools/web
	@echo "clang-tidy (WebAssembly)"
	@clang-tidy --quiet src/web/*.c -- $(WEB_LANGUAGE) -fno-caret-diagnostics

format-web: node-tools
	@$(PRETTIER) --write

-include $(WEB_OBJECTS:.o=.d)
