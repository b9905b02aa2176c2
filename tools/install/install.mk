# make install    installs under PREFIX and DESTDIR; make uninstall undoes it
# make dist       writes the last commit as a source archive in out/

PREFIX ?= /usr/local
ROOT = $(DESTDIR)$(PREFIX)
VERSION := $(shell sed -n 's/^.define PAINTER_VERSION "\(.*\)"/\1/p' include/painter/painter.h)
# Before 1.0, a minor release may change the layout of the structures.
SONAME = libpainter.so.$(basename $(VERSION))
SHARED = libpainter.so.$(VERSION)
PKG_CONFIG_FILE = lib/pkgconfig/painter.pc
MAN_PAGE = share/man/man1/painter.1
COMPLETION = share/bash-completion/completions/painter
THUMBNAILER = share/thumbnailers/painter.thumbnailer
MIME_PACKAGE = share/mime/packages/painter.xml
MIME_TYPES = $(shell sed -n '$(if $(ASSIMP),,/Through Assimp/q;) s/.*<mime-type type="\([^"]*\)".*/\1;/p' \
                 tools/install/painter.mime.xml | tr -d '\n')
MODEL_FILES = $(shell find models -type f)
MANUAL_FILES = README.md CHANGELOG.md $(shell find docs -type f)
HEADERS = $(wildcard include/painter/*.h)
INSTALLED = bin/painter $(HEADERS) lib/libpainter.a lib/libpainter.so \
            lib/$(SONAME) lib/$(SHARED) $(PKG_CONFIG_FILE) $(MAN_PAGE) $(COMPLETION) \
            $(THUMBNAILER) $(MIME_PACKAGE) \
            $(MODEL_FILES:%=share/painter/%) $(MANUAL_FILES:%=share/doc/painter/%)

.PHONY: install uninstall dist

# Then "sudo make install" has nothing to build, and leaves none of root's files in out/.
all: $(OUT)/lib/$(SHARED) $(OUT)/tools/tables

$(OUT)/lib/$(SHARED): $(LIBRARY_OBJECTS)
	@mkdir -p $(@D)
	@echo "LD $@"
	@$(LINK) -shared -Wl,-soname,$(SONAME) $(call libs_of,$(LIBRARY_MODULES))

$(call objects_of,tools/install/tables.c): MODULES = jansson
$(OUT)/tools/tables: $(call objects_of,tools/install/tables.c) \
                     $(filter-out %/main.o,$(CLI_OBJECTS)) $(OUT)/lib/libpainter.a
	@mkdir -p $(@D)
	@echo "LD $@"
	@$(LINK) $(call libs_of,jansson $(LIBRARY_MODULES))

# $(call install_filled,TEMPLATE,FILE) and $(call install_tree,FILES,FOLDER)
install_filled = install -D -m 644 /dev/null "$(ROOT)/$2" && \
    sed 's|@PREFIX@|$(PREFIX)|; s|@VERSION@|$(VERSION)|; s|@MODULES@|$(LIBRARY_MODULES)|; s|@TYPES@|$(MIME_TYPES)|' \
        tools/install/$1 | $(OUT)/tools/tables >"$(ROOT)/$2"
install_tree = for file in $1; do install -D -m 644 $$file "$(ROOT)/$2/$$file" || exit; done
# Only where a desktop keeps a database of types already, or always looks for one.
update_mime_types = -@[ -n "$(DESTDIR)" ] || ! command -v update-mime-database >/dev/null || \
    { [ ! -e "$(ROOT)/share/mime/mime.cache" ] && [ "$(PREFIX)" != /usr/local ]; } || \
    update-mime-database "$(ROOT)/share/mime"

install: all
	@install -D -t "$(ROOT)/bin" $(OUT)/bin/painter
	@install -D -m 644 -t "$(ROOT)/include/painter" $(HEADERS)
	@install -D -m 644 -t "$(ROOT)/lib" $(OUT)/lib/libpainter.a $(OUT)/lib/$(SHARED)
	@ln -sf $(SHARED) "$(ROOT)/lib/$(SONAME)"
	@ln -sf $(SONAME) "$(ROOT)/lib/libpainter.so"
	@$(call install_filled,painter.pc.in,$(PKG_CONFIG_FILE))
	@$(call install_filled,painter.1.in,$(MAN_PAGE))
	@$(call install_filled,painter.bash,$(COMPLETION))
	@$(call install_filled,painter.thumbnailer.in,$(THUMBNAILER))
	@install -D -m 644 tools/install/painter.mime.xml "$(ROOT)/$(MIME_PACKAGE)"
	$(update_mime_types)
	@$(call install_tree,$(MODEL_FILES),share/painter)
	@$(call install_tree,$(MANUAL_FILES),share/doc/painter)
	-@[ -n "$(DESTDIR)" ] || [ "$$(id -u)" != 0 ] || PATH=$$PATH:/sbin ldconfig
	@echo "Installed painter $(VERSION) in $(ROOT)."

uninstall:
	@for file in $(INSTALLED); do rm -f "$(ROOT)/$$file" || exit; done
	$(update_mime_types)
	@for folder in "$(ROOT)/include/painter" "$(ROOT)/share/painter" "$(ROOT)/share/doc/painter"; do \
	    [ ! -d "$$folder" ] || find "$$folder" -type d -empty -delete; done

dist:
	@mkdir -p $(OUT)
	git archive --prefix=painter-$(VERSION)/ -o $(OUT)/painter-$(VERSION).tar.gz HEAD
