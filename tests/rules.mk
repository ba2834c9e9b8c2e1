# The tests and checks. Included by the Makefile.
.PHONY: test test-threads bench record lint format

TEST_COMPILE = $(COMPILE) -Itests -MMD -MP
SUPPORT := $(patsubst %,$(BUILD)/tests/support/%.o,check drawing shapes outcome eight_lanes)
TEST_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/property/*.c))
OUTCOME := $(BUILD)/tests/outcome.$(SUFFIX)
TESTS ?= $(wildcard tests/cases/*.sql) $(TEST_PROGRAMS) $(wildcard tests/scripts/*.sh)

test: $(LIBRARY) $(OUTCOME) $(TEST_PROGRAMS) ## run the tests; TESTS=... names some of them
	@BUILD='$(BUILD)' SQLITE3='$(SQLITE3)' tests/run $(TESTS)

test-threads: ## run the tests that use threads under ThreadSanitizer
	@$(MAKE) --no-print-directory test BUILD='$(BUILD)/tsan' CFLAGS='-O1 -g -fsanitize=thread' \
	  TESTS='$(BUILD)/tsan/tests/property/counts'

bench: $(BUILD)/tests/bench/bench ## time the solvers beside plain baselines; ONLY=word picks workloads
	@$< $(if $(ONLY),'$(ONLY)')

N ?= 24
record: $(LIBRARY) $(BUILD)/tests/bench/residue ## count the open N by N square, and confirm it by a second method
	@BUILD='$(BUILD)' SQLITE3='$(SQLITE3)' sh tests/bench/record.sh '$(N)'

lint: ## check format, linters and compiler warnings
	@LANGUAGE='$(LANGUAGE)' WARNINGS='$(WARNINGS)' sh .ci/lint

format: ## lay out the code as `make lint` wants it
	find src tests -name '*.[ch]' -exec clang-format -i {} +

$(OUTCOME): tests/support/outcome_extension.c tests/support/outcome.c tests/support/outcome.h
	@mkdir -p $(@D)
	@$(COMPILE) -Itests $(LINK_LIBRARY) $(LDFLAGS) -o $@ $(filter %.c,$^)

$(BUILD)/tests/%.o: tests/%.c
	@mkdir -p $(@D)
	@echo "compile $<"
	@$(TEST_COMPILE) -DSQLITE_CORE -c -o $@ $<

$(BUILD)/tests/support/eight_lanes.o: src/cover/dense/kernel.c
	@mkdir -p $(@D)
	@$(TEST_COMPILE) -O1 -Wno-psabi -DKERNEL_NAME=kernel_eight_lanes -DLANES=8 -Wno-missing-prototypes -c -o $@ $<

$(BUILD)/tests/bench/residue: tests/bench/residue.c
	@mkdir -p $(@D)
	@$(COMPILE) -march=native -o $@ $<

$(BUILD)/tests/bench/bench: $(BUILD)/tests/bench/baselines.o
$(TEST_PROGRAMS) $(BUILD)/tests/bench/bench: %: %.o $(SUPPORT) $(OBJECTS)
	@$(CC) $(CFLAGS) -pthread $(LDFLAGS) -o $@ $^ -lsqlite3

-include $(wildcard $(BUILD)/tests/*/*.d)
