# The tests of the WebAssembly package. Included by the Makefile.
.PHONY: test-wasm bench-wasm

test-wasm: npm-wasm ## run the SQL cases on the WebAssembly package, under Node.js
	@BUILD='$(BUILD)' tests/run tests/wasm/package.sh

bench-wasm: npm-wasm $(LIBRARY) ## time the WebAssembly package beside the native library
	@node tests/wasm/bench.mjs '$(WASM)' '$(SQLITE3)' '$(BUILD)/tiling'
