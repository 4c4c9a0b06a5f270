# The npm package. It is assembled in build/node, and its types come from the verb table.

TSC := tests/node_modules/.bin/tsc
NODE_TARBALL := build/winapp-ui-$(VERSION).tgz

build/tools/generate-bindings.mjs: tools/generate-bindings.mts tests/node_modules
	$(call announce,TSC)
	@$(TSC) -p tools

client/node/src/generated.ts: build/tools/generate-bindings.mjs build/winapp-ui.exe | all
	$(call announce,GEN)
	@tools/desktop winapp-ui --cli-schema >build/cli-schema.json
	@node $< $@ build/requests.schema.json build/results.schema.json <build/cli-schema.json

$(NODE_TARBALL): client/node/src/generated.ts $(wildcard client/node/src/*.ts client/node/*.*) build/winapp-broker.exe \
		$(NOTICES)
	$(call announce,PACK)
	@rm -rf build/node && $(TSC) -p client/node
	@install -D -t build/node/bin build/winapp-ui.exe build/winapp-broker.exe $(NOTICES)
	@install -D -m 644 -t build/node/schema schema/*.json
	@cp client/node/package.json build/node && cp docs/node.md build/node/README.md
	@cd build/node && npm pkg set version=$(VERSION) && npm pack --silent --pack-destination .. >/dev/null

.PHONY: npm-package schemas test-node
npm-package: $(NODE_TARBALL)

schemas: client/node/src/generated.ts
	@cp build/requests.schema.json build/results.schema.json schema/

test-programs: $(NODE_TARBALL)
TEST_SUITES += test-node
test-node: $(NODE_TARBALL) all fixtures platform build/tests/broker-probe.exe
	@tools/desktop node --test --test-concurrency=1 --test-reporter=spec tests/node/
