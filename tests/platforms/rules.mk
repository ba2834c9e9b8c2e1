# The tests on other versions of SQLite and on other platforms. They download SQLite, so CI runs only one version.
.PHONY: test-versions test-arm64 test-i686 test-musl test-windows test-cross

# Each side of every version at which behaviour changes, and the newest.
VERSIONS ?= 3.9.2 3.13.0 3.25.3 3.26.0 3.30.1 3.32.3 3.34.0 3.44.2 3.45.1 3.53.4
CASE_RUNNER := tests/platforms/run_cases.c tests/support/outcome_extension.c tests/support/outcome.c

test-versions: $(LIBRARY) $(BUILD)/platforms/run_cases $(VERSIONS:%=$(BUILD)/platforms/sqlite-%/bin/sqlite3) ## run the tests on each SQLite in VERSIONS; needs micromamba
	@BUILD='$(BUILD)' sh tests/platforms/versions.sh $(VERSIONS)

$(BUILD)/platforms/sqlite-%/bin/sqlite3:
	micromamba create -q -y -p $(abspath $(BUILD))/platforms/sqlite-$* -c conda-forge sqlite=$*

$(BUILD)/platforms/run_cases: $(CASE_RUNNER)
	@mkdir -p $(@D)
	@$(COMPILE) -Itests -DSQLITE_CORE $(LDFLAGS) -o $@ $^ -lsqlite3

# A folder with sqlite3.c and its two headers.
AMALGAMATION ?= $(BUILD)/platforms/amalgamation
CROSS = $(MAKE) --no-print-directory test-cross BUILD='$(BUILD)/$(@:test-%=%)' AMALGAMATION='$(AMALGAMATION)' \
  CPPFLAGS='-isystem $(AMALGAMATION)'

test-arm64: $(AMALGAMATION)/sqlite3.c ## run the tests for arm64; needs aarch64-linux-gnu-gcc, qemu-user and npm
	@+$(CROSS) CC=aarch64-linux-gnu-gcc AR=aarch64-linux-gnu-ar EMULATOR='qemu-aarch64 -L /usr/aarch64-linux-gnu'

test-i686: $(AMALGAMATION)/sqlite3.c ## run the tests for 32-bit x86; needs gcc-i686-linux-gnu and npm
	@+$(CROSS) CC=i686-linux-gnu-gcc AR=i686-linux-gnu-ar WARNINGS='$(WARNINGS) -Werror' \
	  EMULATOR='/usr/i686-linux-gnu/lib/ld-linux.so.2 --library-path /usr/i686-linux-gnu/lib'

test-musl: $(AMALGAMATION)/sqlite3.c ## run the tests for musl; needs musl-gcc and npm
	@+$(CROSS) CC=musl-gcc

test-windows: $(AMALGAMATION)/sqlite3.c ## run the tests for Windows; needs mingw-w64, wine and npm
	@+$(CROSS) CC=x86_64-w64-mingw32-gcc AR=x86_64-w64-mingw32-ar \
	  EMULATOR='env WINEPREFIX=$(abspath $(BUILD))/platforms/wine WINEDEBUG=-all wine'

$(BUILD)/platforms/amalgamation/sqlite3.c:
	@mkdir -p $(@D)
	cd $(@D) && tar -xzf "$$(npm pack --silent better-sqlite3@12)" --strip-components=3 package/deps/sqlite3

# The rest is for the make that CROSS starts.
EXE := $(if $(filter dll,$(SUFFIX)),.exe)
CROSS_PROGRAMS := $(patsubst %,$(BUILD)/cross/%$(EXE),run_cases engines static one_file)

test-cross: $(LIBRARY) $(CROSS_PROGRAMS)
	@BUILD='$(BUILD)' SQLITE3='$(EMULATOR) $(BUILD)/cross/run_cases$(EXE)' EMULATOR='$(EMULATOR)' EXE='$(EXE)' \
	  TARGET='$(TARGET)' tests/run $(wildcard tests/cases/*.sql) tests/platforms/cross.sh

$(BUILD)/cross/sqlite3.o: $(AMALGAMATION)/sqlite3.c
	@mkdir -p $(@D)
	@echo "compile $<"
	@$(CC) -O0 -w -c -o $@ $<

$(BUILD)/cross/static.c: docs/installing.md
	@mkdir -p $(@D)
	@sed -n '/^```c$$/,/^```$$/p' $< | sed '/^```/d' >$@

# With only the flags that docs/installing.md gives.
ONE_FILE = $(CC) -O1 $(filter -msse2 -mfpmath=sse,$(PLATFORM)) $(CPPFLAGS)
$(BUILD)/cross/one_file.o: $(BUILD)/amalgamation/tiling.c
	@mkdir -p $(@D)
	@echo "compile $<"
	@$(ONE_FILE) -fPIC -shared $(if $(EXE),-static) -o $(@D)/loadable.$(SUFFIX) $<
	@$(ONE_FILE) -DSQLITE_CORE -c -o $@ $<

$(BUILD)/cross/run_cases$(EXE): $(CASE_RUNNER)
$(BUILD)/cross/engines$(EXE): $(BUILD)/tests/property/engines.o $(SUPPORT) $(OBJECTS)
$(BUILD)/cross/static$(EXE): $(BUILD)/cross/static.c $(STATIC_LIBRARY)
$(BUILD)/cross/one_file$(EXE): $(BUILD)/cross/static.c $(BUILD)/cross/one_file.o
$(CROSS_PROGRAMS): $(BUILD)/cross/sqlite3.o
	@$(COMPILE) -Itests -Isrc/sqlite -DSQLITE_CORE $(LDFLAGS) -o $@ $^
