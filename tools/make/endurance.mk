# The demo, the benchmark, the stress run and the fuzzer.

build/tests/demo.exe: build/obj/tests/demo/demo.o build/lib/e2e.a $(PRODUCT_ARCHIVES) $(DEPS)/cmocka.o
build/tests/broker-probe.exe: build/obj/tests/bench/broker_probe.o $(PRODUCT_ARCHIVES)
build/tests/empty.exe: build/obj/tests/bench/empty.o
build/tests/demo.exe build/tests/broker-probe.exe build/tests/empty.exe:
	$(call announce,LINK)
	@$(CC) -static -s $^ $(addprefix -l,$(SERVICE_LIBRARIES)) -o $@

.PHONY: demo bench bench-check bench-jobs stress stress-short fuzz fuzz-short
demo: all fixtures build/tests/demo.exe
	@tools/desktop wine build/tests/demo.exe build/timeline.svg

MEASURING_TOOLS := fixtures platform npm-package build/tests/broker-probe.exe build/tests/empty.exe
bench bench-check: $(MEASURING_TOOLS)
	@tools/desktop --stand-ins node tests/bench/run.js $(if $(findstring check,$@),--check)

bench-jobs: $(MEASURING_TOOLS)
	@tools/desktop --stand-ins --apps node tests/bench/run-jobs.js $(PARTS)

stress stress-short: $(MEASURING_TOOLS) tests/node_modules
	@tools/desktop node tests/stress/run.js $(if $(findstring short,$@),3000 30 3,20000 200 20)

build/fuzz/parsers: tests/fuzz/parsers.c $(PORTABLE_SOURCES) $(wildcard common/*/*.h common/*/*.h client/*/*.h) | $(HEADERS)
	$(call announce,CLANG)
	@clang -std=c11 -w $(INCLUDES) $(VERSION_DEFINE) $(SANITIZE) -fsanitize=fuzzer $(filter %.c,$^) $(CJSON)/cJSON.c -lm -o $@

FUZZ_SECONDS := 300
fuzz fuzz-short: build/fuzz/parsers
	@mkdir -p build/fuzz/corpus && split -l 1 tests/fuzz/seeds.txt build/fuzz/corpus/seed-
	@$< -verbosity=0 -print_funcs=0 -print_final_stats=1 -max_len=700 -artifact_prefix=build/fuzz/ \
		$(if $(findstring short,$@),-seed=1 -runs=300000,-max_total_time=$(FUZZ_SECONDS)) build/fuzz/corpus
