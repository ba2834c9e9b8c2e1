# The WebAssembly package: SQLite's official build, and the extension as a module that link.js links into it.
# Included by the Makefile.
.PHONY: npm-wasm wasm-tools

WASM_CC ?= clang
WASM_LD ?= wasm-ld
WASM_CFLAGS ?= -O3
WASI_INCLUDE ?= /usr/include/wasm32-wasi
WASI_LIBC ?= /usr/lib/wasm32-wasi/libc.a
SQLITE_INCLUDE ?= /usr/include

# Exact, because we rely on which routines it exports.
SQLITE_WASM_VERSION := 3.53.4-build2

WASM := $(BUILD)/wasm
WASM_WORK := $(BUILD)/obj/wasm
SQLITE_WASM := $(WASM_WORK)/sqlite-$(SQLITE_WASM_VERSION)
WASM_FILES := $(wildcard $(addprefix src/bindings/wasm/,*.js *.ts package.json))
WASM_SOURCES := $(filter-out src/base/system.c,$(SOURCES)) $(wildcard src/bindings/wasm/*.c)
WASM_OBJECTS := $(WASM_SOURCES:src/%.c=$(WASM_WORK)/%.o) $(WASM_WORK)/schema_text.o

# The C library is not position-independent, so only routines with no data of their own can come from it. These
# come from imports.js.
WASM_IMPORTED := malloc free strtoul snprintf vsnprintf fprintf fputs fflush
# Older versions of clang make position-independent code only for Emscripten's target. None of Emscripten is used.
WASM_COMPILE = $(WASM_CC) --target=wasm32-unknown-emscripten -fPIC -fvisibility=hidden -msimd128 -mbulk-memory \
  -mnontrapping-fptoint -msign-ext -std=c11 -ffp-contract=off -Isrc -nostdlibinc -isystem $(WASI_INCLUDE) \
  -idirafter $(SQLITE_INCLUDE) -D__wasi__ -DSQLITE_CORE $(foreach name,$(WASM_IMPORTED),-D$(name)=host_$(name)) \
  $(WARNINGS) $(WASM_CFLAGS)

npm-wasm: $(WASM)/package.json ## build the WebAssembly package, in build/wasm and build/packages/wasm; installs its tools
	@mkdir -p $(PACKAGES)/wasm
	@rm -f $(PACKAGES)/wasm/sqlite-tiling-wasm-*.tgz
	@tarball=$$(cd $(WASM) && npm pack --loglevel=error --pack-destination '$(abspath $(PACKAGES)/wasm)') && \
	  echo "$(PACKAGES)/wasm/$$tarball"

wasm-tools:
	@WASM_CC='$(WASM_CC)' WASM_LD='$(WASM_LD)' WASI_LIBC='$(WASI_LIBC)' SQLITE_INCLUDE='$(SQLITE_INCLUDE)' \
	  sh src/bindings/wasm/setup.sh

# Our one change to SQLite's files is a comment. Without it webpack bundles the script of the deprecated Worker1
# interface, a second SQLite that we never start, and warns about the URLs in it.
$(WASM)/package.json: $(WASM_FILES) $(WASM_WORK)/tiling.wasm $(SQLITE_WASM)/package.json src/bindings/wasm/rules.mk
	@rm -rf $(WASM)
	@mkdir -p $(WASM)
	@cp $(WASM_FILES) $(WASM_WORK)/tiling.wasm $(WASM)
	@cp -R $(SQLITE_WASM)/dist $(WASM)/sqlite
	@sed 's|new URL(\("sqlite3-worker1.mjs"\)|new URL(/* webpackIgnore: true */ \1|' $(SQLITE_WASM)/dist/index.mjs \
	  >$(WASM)/sqlite/index.mjs
	@cp $(SQLITE_WASM)/README.md $(WASM)/sqlite
	@cd $(WASM) && npm pkg set version=$(RELEASE_VERSION)

$(SQLITE_WASM)/package.json: | wasm-tools
	@mkdir -p $(@D)
	@cd $(@D) && tarball=$$(npm pack --loglevel=error @sqlite.org/sqlite-wasm@$(SQLITE_WASM_VERSION)) && \
	  tar -xmzf "$$tarball" --strip-components=1

$(WASM_WORK)/tiling.wasm: $(WASM_OBJECTS)
	@echo "link $@" >&2
	@$(WASM_LD) -shared --experimental-pic -Bsymbolic --allow-undefined --strip-debug -o $@ $^ $(WASI_LIBC) \
	  "$$($(WASM_CC) --target=wasm32-wasi -print-libgcc-file-name)"

$(WASM_WORK)/%.o: src/%.c src/bindings/wasm/rules.mk | wasm-tools
	@mkdir -p $(@D)
	@echo "compile $< for WebAssembly" >&2
	@$(WASM_COMPILE) -MMD -MP -c -o $@ $<

$(WASM_WORK)/schema_text.o: $(BUILD)/obj/schema_text.c src/bindings/wasm/rules.mk | wasm-tools
	@mkdir -p $(@D)
	@$(WASM_COMPILE) -Wno-overlength-strings -c -o $@ $<

-include $(WASM_OBJECTS:.o=.d)
