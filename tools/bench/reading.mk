$(OUT)/obj/%.o: %.cc Makefile
	@mkdir -p $(@D)
	@echo "CXX $<"
	@$(CXX) $(CFLAGS) $(call cflags_of,tinyobjloader) -c $< -o $@

$(OUT)/bin/bench: $(call objects_of,tests/load/exports.c) $(OUT)/obj/tools/bench/reading_tinyobj.o
$(OUT)/bin/bench: LDLIBS += $(call libs_of,tinyobjloader) -lstdc++
