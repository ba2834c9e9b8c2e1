# `make help` lists the targets. BUILD is where the output goes; CC, CFLAGS and LDFLAGS are yours to set.
BUILD ?= build
CFLAGS ?= -O3
SQLITE3 ?= sqlite3

# Before `make setup` there may be no compiler to ask.
TARGET := $(shell $(CC) -dumpmachine 2>/dev/null || echo "$$(uname -m)-$$(uname -s)")
ifneq ($(findstring mingw,$(TARGET)),)
  SUFFIX := dll
  LINK_LIBRARY := -shared -static
  PLATFORM := -D__USE_MINGW_ANSI_STDIO=1
else ifneq ($(findstring arwin,$(TARGET)),)
  SUFFIX := dylib
  LINK_LIBRARY := -dynamiclib
  PLATFORM := -fPIC -D_DARWIN_C_SOURCE
else
  SUFFIX := so
  # nodelete: if loading fails halfway, SQLite unloads the library but keeps what it has registered.
  LINK_LIBRARY := -shared -static-libgcc -pthread -Wl,-z,nodelete
  PLATFORM := -fPIC -pthread -D_DEFAULT_SOURCE
endif

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes -Wvla \
  -Wno-missing-field-initializers
LANGUAGE := -std=c11 -ffp-contract=off -Isrc $(PLATFORM)
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS)

LIBRARY := $(BUILD)/tiling.$(SUFFIX)
SOURCES := $(wildcard src/base/*.c src/cover/*.c src/cover/*/*.c src/domino/*.c src/sqlite/*.c)
KERNELS := $(if $(filter x86_64% amd64%,$(TARGET)),avx2 avx512)
OBJECTS := $(SOURCES:src/%.c=$(BUILD)/obj/%.o) $(KERNELS:%=$(BUILD)/obj/kernel_%.o)
KERNEL_FLAGS_avx2 := -DLANES=4 -mavx2
KERNEL_FLAGS_avx512 := -DLANES=8 -mavx512f

.PHONY: all help setup demo score pictures clean
.DELETE_ON_ERROR:
ifneq ($(filter setup clean,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif

all: $(LIBRARY) ## build the extension, build/tiling.so (the default)

help: ## list the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-13s %s\n", $$1, $$2 }' Makefile tests/rules.mk

setup: ## install the compiler, the sqlite3 shell and its headers, if any is missing
	@CC='$(CC)' SQLITE3='$(SQLITE3)' sh .ci/setup

demo: $(LIBRARY) ## score both contests' samples in the sqlite3 shell
	@$(SQLITE3) -bail -init /dev/null :memory: '.load $(BUILD)/tiling' '.read sql/demo.sql'

# The names reach the script through the environment, so that no character in them needs quoting.
score: export TILING_FILE := $(value FILE)
score: export TILING_DB := $(value DB)
score: export TILING_MEMORY := $(value MEMORY)
score: export TILING_TIME := $(if $(filter command line,$(origin TIME)),$(value TIME))
score: $(LIBRARY) ## print the answers to FILE=input.txt, and keep them in DB=my.db if that is given
	@SQLITE3='$(SQLITE3)' TILING_LIBRARY='$(BUILD)/tiling' sh sql/score_file.sh "$$TILING_FILE" "$$TILING_DB"

pictures: $(LIBRARY) ## draw the README's pictures again
	@cd docs/images && $(SQLITE3) -bail -init /dev/null :memory: '.load $(abspath $(BUILD))/tiling' '.read pictures.sql'

clean: ## remove all that was built
	rm -rf $(BUILD)

$(LIBRARY): $(OBJECTS)
	@echo "link $@" >&2
	@$(CC) $(CFLAGS) $(LINK_LIBRARY) $(LDFLAGS) -o $@ $^

$(BUILD)/obj/%.o: src/%.c Makefile
	@mkdir -p $(@D)
	@echo "compile $<" >&2
	@$(COMPILE) -fvisibility=hidden -MMD -MP -c -o $@ $<

$(KERNELS:%=$(BUILD)/obj/kernel_%.o): $(BUILD)/obj/kernel_%.o: src/cover/dense/kernel.c Makefile
	@mkdir -p $(@D)
	@echo "compile $< for $*" >&2
	@$(COMPILE) -fvisibility=hidden -MMD -MP -DKERNEL_NAME=kernel_$* $(KERNEL_FLAGS_$*) -c -o $@ $<

include tests/rules.mk
-include $(OBJECTS:.o=.d)
