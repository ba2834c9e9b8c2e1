# The tests that need more than a C compiler and sqlite3. Included by the Makefile.
.PHONY: test-clients test-bindings npm-tools

RUN_WITH_CLIENTS = BUILD='$(BUILD)' SQLITE3='$(SQLITE3)' PYTHON='$(PYTHON)' MAKE='$(MAKE_COMMAND)' tests/run

test-clients: $(LIBRARY) ## run the snippets of docs/clients.md; CLIENTS=... names some, which must then be installed
	@CLIENTS='$(CLIENTS)' $(RUN_WITH_CLIENTS) tests/clients/snippets.sh 3>&1

test-bindings: $(LIBRARY) ## test the Python and npm packages and the parallel scorer; needs Dask and `make npm-tools`
	@$(RUN_WITH_CLIENTS) tests/bindings/python.sh tests/bindings/node.sh

# Unoptimised, better-sqlite3 compiles several times sooner.
npm-tools: ## install better-sqlite3, TypeScript and Biome in build/npm, for those tests and the lint
	@mkdir -p $(BUILD)/npm
	@cp tests/clients/package.json $(BUILD)/npm
	@cd $(BUILD)/npm && CFLAGS=-O0 CXXFLAGS=-O0 JOBS=max npm_config_build_from_source=true npm install --loglevel=error
