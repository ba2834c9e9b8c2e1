# The tests of the WebAssembly package. Included by the Makefile.
.PHONY: test-wasm test-bundlers bench-wasm

test-wasm: npm-wasm ## run the SQL cases on the WebAssembly package, under Node.js
	@BUILD='$(BUILD)' tests/run tests/wasm/package.sh

test-bundlers: npm-wasm $(BUILD)/bundlers/package.json $(BUILD)/browser/package.json ## run the WebAssembly package through esbuild, Vite and webpack, in Chromium
	@BUILD='$(BUILD)' node tests/wasm/bundlers.mjs

$(BUILD)/bundlers/package.json: tests/wasm/package.json
	@mkdir -p $(@D)
	@cp $< $@
	@cd $(@D) && npm install --ignore-scripts --loglevel=error

bench-wasm: npm-wasm $(LIBRARY) ## time the WebAssembly package beside the native library
	@node tests/wasm/bench.mjs '$(WASM)' '$(SQLITE3)' '$(BUILD)/tiling'
