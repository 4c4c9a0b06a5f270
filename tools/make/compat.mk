# The comparison with Microsoft's winapp.exe.

# The package is marked for Windows only, hence --force.
tests/node_modules: tests/package-lock.json
	@cd tests && npm ci --force --ignore-scripts --no-audit --no-fund --loglevel=error && touch node_modules

.PHONY: compat
compat: all fixtures platform tests/node_modules
	@tools/desktop --stand-ins --apps node tests/compat/run.js $(COMPAT_FLAGS)
