# The packages that carry the library. Included by the Makefile.
.PHONY: wheel sdist npm-package

PYTHON ?= python3
PACKAGES := $(BUILD)/packages

wheel: $(LIBRARY) ## build the Python package, in build/packages
	@rm -f $(PACKAGES)/*.whl
	@$(PYTHON) src/bindings/python/build_backend.py $(PACKAGES) $(LIBRARY)

sdist: ## build the Python source package, in build/packages
	@rm -f $(PACKAGES)/sqlite_tiling-*.tar.gz
	@$(PYTHON) src/bindings/python/build_backend.py $(PACKAGES)

# The staged copy gets the header's version, and the platform, so that npm refuses it on any other.
npm-package: $(LIBRARY) ## build the npm package, in build/packages
	@rm -rf $(PACKAGES)/node $(PACKAGES)/*.tgz
	@mkdir -p $(PACKAGES)/node
	@cp src/bindings/node/package.json src/bindings/node/index.* $(LIBRARY) $(PACKAGES)/node
	@cd $(PACKAGES)/node && \
	  npm --loglevel=error pkg set version=$(RELEASE_VERSION) \
	    "os[0]=$$(node -p process.platform)" "cpu[0]=$$(node -p process.arch)" && \
	  tarball=$$(npm pack --loglevel=error --pack-destination ..) && echo "$(PACKAGES)/$$tarball"
