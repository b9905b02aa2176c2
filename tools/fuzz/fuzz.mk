# For tests/support/failing_memory.c.
$(OUT)/bin/tests: LDLIBS += -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=reallocarray
