# make test-threads   renders on several threads at once under ThreadSanitizer

.PHONY: test-threads

$(call objects_of,tools/threads/main.c): INCLUDES = -Itests
$(call objects_of,tools/threads/main.c): MODULES = $(LIBRARY_MODULES)
$(OUT)/tools/threads: $(call objects_of,tools/threads/main.c tests/library/callers.c) \
                      $(OUT)/lib/libpainter.a
	@mkdir -p $(@D)
	@echo "LD $@"
	@$(LINK) $(call libs_of,$(LIBRARY_MODULES))

# Older runtimes of the sanitizer cannot start in the random address space of newer kernels.
test-threads:
	@tools/packages.sh install build formats test
	@$(MAKE) $(JOBS) OUT=$(OUT)/threads CFLAGS="-O1 -g -fsanitize=thread" $(OUT)/threads/tools/threads
	TSAN_OPTIONS=halt_on_error=1 $$(setarch -R true 2>/dev/null && echo setarch -R) $(OUT)/threads/tools/threads
