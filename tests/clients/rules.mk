# The tests that need more than a C compiler and sqlite3. Included by the Makefile.
.PHONY: test-clients test-bindings npm-tools

RUN_WITH_CLIENTS = BUILD='$(BUILD)' SQLITE3='$(SQLITE3)' PYTHON='$(PYTHON)' MAKE='$(MAKE_COMMAND)' tests/run

test-clients: $(LIBRARY) ## run the snippets of docs/clients.md; CLIENTS=... names some, which must then be installed
	@CLIENTS='$(CLIENTS)' $(RUN_WITH_CLIENTS) tests/clients/snippets.sh 3>&1

test-bindings: $(LIBRARY) npm-tools ## test the Python and npm packages and the parallel scorer; needs Dask and npm
	@$(RUN_WITH_CLIENTS) tests/bindings/python.sh tests/bindings/node.sh

# Unoptimised, better-sqlite3 compiles several times sooner.
npm-tools: $(BUILD)/npm/package.json ## install better-sqlite3, TypeScript and Biome in build/npm
	@cd $(BUILD)/npm && { node -e 'new (require("better-sqlite3"))(":memory:")' 2>/dev/null || \
	  CFLAGS=-O0 CXXFLAGS=-O0 JOBS=max npm_config_build_from_source=true npm rebuild --loglevel=error better-sqlite3; }

# The lint needs Biome, but need not wait for better-sqlite3 to compile.
lint: $(BUILD)/npm/package.json
$(BUILD)/npm/package.json: tests/clients/package.json
	@mkdir -p $(@D)
	@cp $< $@
	@cd $(@D) && npm install --ignore-scripts --loglevel=error
