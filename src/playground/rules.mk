# The page to play on, and its tests. Included by the Makefile.
.PHONY: playground playground-folder test-browser

PORT ?= 8642

playground: playground-folder ## build the page in build/playground and serve it on localhost; also PORT=
	@node src/playground/serve.mjs $(BUILD)/playground '$(PORT)'

playground-folder: $(WASM)/package.json
	@rm -rf $(BUILD)/playground
	@cp -R src/playground/page $(BUILD)/playground
	@cp -R $(WASM) $(BUILD)/playground/wasm

test-browser: playground-folder $(LIBRARY) $(BUILD)/browser/package.json ## drive the page in Chromium and Firefox, which it installs if missing
	@BUILD='$(BUILD)' SQLITE3='$(SQLITE3)' sh tests/browser/run.sh

$(BUILD)/browser/package.json: tests/browser/package.json
	@mkdir -p $(@D)
	@cp $< $@
	@cd $(@D) && npm install --ignore-scripts --loglevel=error
