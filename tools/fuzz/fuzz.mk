# make fuzz       runs each reader's fuzzer for FUZZ_SECONDS; -j runs them at once, and
#                 FUZZ_FORMATS=ply chooses. Findings go to out/fuzz/run-FORMAT/, where
#                 `../bin/fuzz-FORMAT FINDING` repeats one.

FUZZ_SECONDS ?= 600
FUZZ_FORMATS ?= obj stl ply scene
FUZZ_CFLAGS = -O1 -g $(SANITIZERS) -fsanitize=fuzzer-no-link -DMOST_SHAPE_TRIANGLES=2000

FUZZ_RUNS = $(addprefix fuzz-,$(FUZZ_FORMATS))

.PHONY: fuzz fuzzers $(FUZZ_RUNS)

fuzz: $(FUZZ_RUNS)

fuzzers:
	@tools/packages.sh install build fuzz
	@$(MAKE) $(JOBS) OUT=$(OUT)/fuzz CC=clang ASSIMP= CFLAGS="$(FUZZ_CFLAGS)" \
	    $(addprefix $(OUT)/fuzz/bin/,$(FUZZ_RUNS))

$(OUT)/bin/fuzz-%: tools/fuzz/target.c tests/load/soundness.c $(LIBRARY_OBJECTS)
	@mkdir -p $(@D)
	@echo "LD $@"
	@$(LINK) $(LANGUAGE) -Itests -DFUZZ_FORMAT='"$*"' -fsanitize=fuzzer \
	    $(call libs_of,$(LIBRARY_MODULES))

# The seeds are the tests' files. An OBJ's library is joined to it.
$(FUZZ_RUNS): fuzz-%: fuzzers
	@mkdir -p $(OUT)/fuzz/run-$*/corpus
	@cp tests/data/files/clean.obj $(OUT)/fuzz/run-$*/cube.obj
	@for seed in tests/data/*.$* tests/data/*/*.$*; do \
	    [ ! -e "$$seed" ] || cat "$$seed" $$(ls "$${seed%.*}.mtl" 2>/dev/null) \
	        >"$(OUT)/fuzz/run-$*/corpus/$${seed##*/}"; \
	done
	cd $(OUT)/fuzz/run-$* && ../bin/fuzz-$* -max_total_time=$(FUZZ_SECONDS) -max_len=3000 -timeout=30 \
	    -dict=$(CURDIR)/tools/fuzz/words.dict -print_final_stats=1 $(FUZZ_FLAGS) corpus

# For tests/support/failing_memory.c.
$(OUT)/bin/tests: LDLIBS += -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=reallocarray,--wrap=aligned_alloc
