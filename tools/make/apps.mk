# Real WPF and Windows Forms applications. `make apps-NAME` runs tests/apps/NAME.test.js alone.

APP_SUITES := $(patsubst tests/apps/%.test.js,%,$(wildcard tests/apps/*.test.js))

# The win32 suite is about a system without UI Automation.
run_apps = tools/desktop --apps $(if $(filter win32,$(1)),,--stand-ins) \
	node --test-reporter=spec tests/apps/$(1).test.js

.PHONY: test-apps
test-apps: all fixtures platform
	@failed=; $(foreach name,$(APP_SUITES),$(call run_apps,$(name)) || failed="$$failed $(name)";) \
		[ -z "$$failed" ] || { echo "These suites failed:$$failed"; exit 1; }

apps-%: all fixtures platform
	@$(call run_apps,$*)

test-apps apps-callers: npm-package
