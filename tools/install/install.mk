PREFIX ?= /usr/local
ROOT = $(DESTDIR)$(PREFIX)
VERSION := $(shell sed -n 's/^.define PAINTER_VERSION "\(.*\)"/\1/p' include/painter/painter.h)
# Before 1.0, a minor release may change the layout of the structures.
SONAME = libpainter.so.$(basename $(VERSION))
SHARED = libpainter.so.$(VERSION)
INSTALLED = bin/painter include/painter/painter.h lib/libpainter.a lib/libpainter.so \
            lib/$(SONAME) lib/$(SHARED) lib/pkgconfig/painter.pc $(MODEL_FILES:%=share/painter/%)
MODEL_FILES = $(shell find models -type f)

.PHONY: install uninstall test-install

$(OUT)/lib/$(SHARED): $(LIBRARY_OBJECTS)
	@mkdir -p $(@D)
	@echo "LD $@"
	@$(LINK) -shared -Wl,-soname,$(SONAME) $(call libs_of,$(LIBRARY_MODULES))

install: all $(OUT)/lib/$(SHARED)
	install -D -t "$(ROOT)/bin" $(OUT)/bin/painter
	install -D -m 644 -t "$(ROOT)/include/painter" include/painter/painter.h
	install -D -m 644 -t "$(ROOT)/lib" $(OUT)/lib/libpainter.a $(OUT)/lib/$(SHARED)
	ln -sf $(SHARED) "$(ROOT)/lib/$(SONAME)"
	ln -sf $(SONAME) "$(ROOT)/lib/libpainter.so"
	sed -e 's|@PREFIX@|$(PREFIX)|; s|@VERSION@|$(VERSION)|; s|@MODULES@|$(LIBRARY_MODULES)|' \
	    tools/install/painter.pc.in >$(OUT)/lib/painter.pc
	install -D -m 644 -t "$(ROOT)/lib/pkgconfig" $(OUT)/lib/painter.pc
	@for model in $(MODEL_FILES); do install -D -m 644 $$model "$(ROOT)/share/painter/$$model" || exit; done

uninstall:
	@for file in $(INSTALLED); do rm -f "$(ROOT)/$$file" || exit; done
	@for folder in "$(ROOT)/include/painter" "$(ROOT)/share/painter"; do \
	    [ ! -d "$$folder" ] || find "$$folder" -type d -empty -delete; done

test-install:
	@tools/packages.sh install build formats
	@CC="$(CC)" tests/install.sh
