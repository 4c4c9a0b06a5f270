# Real WPF and Windows Forms applications. `make apps-NAME` runs tests/apps/NAME.test.js alone.

APP_SUITES := $(patsubst tests/apps/%.test.js,%,$(wildcard tests/apps/*.test.js))

.PHONY: test-apps
test-apps: all fixtures platform npm-package
	@MAKE='$(MAKE)' tools/tally $(APP_SUITES:%=apps-%)

# The win32 suite is about a system without UI Automation.
apps-%: all fixtures platform
	@tools/desktop --apps $(if $(filter win32,$*),,--stand-ins) node --test-reporter=spec tests/apps/$*.test.js

apps-callers: npm-package
