# make test-install   installs the working tree, and tries the library and the shell's completion
# make test-manual    runs the commands and the programs that the manual shows
# make test-dist      builds and installs the last commit, from an archive and from a clone
# make test-threads   renders on several threads at once under ThreadSanitizer

.PHONY: test-install test-manual test-dist test-threads

test-install test-manual test-dist: test-%: web
	@tools/packages.sh install shipping
	@CC="$(CC)" CXX="$(CXX)" tests/$*.sh

$(OUT)/bin/thread-tests: $(call objects_of,tests/library/threads_test.c tests/library/samples.c) \
                         $(OUT)/lib/libpainter.a
	@mkdir -p $(@D)
	@echo "LD $@"
	@$(LINK) $(call libs_of,criterion $(LIBRARY_MODULES))

test-threads:
	@tools/packages.sh install build formats test
	@$(MAKE) $(JOBS) OUT=$(OUT)/threads CFLAGS="-O1 -g -fsanitize=thread" $(OUT)/threads/bin/thread-tests
	TSAN_OPTIONS=halt_on_error=1 $(OUT)/threads/bin/thread-tests --timeout 300 $(TEST_FLAGS)
