# tests/unit/*_test.c          run natively under ASan and UBSan, and under Wine
# tests/unit/windows/*_test.c  run under Wine
# tests/e2e/*_test.c           run on a fresh desktop each, against the built programs
#
# `make e2e-NAME` and `make unit-NAME` run one program; WINAPP_TEST_FILTER=PATTERN picks its tests.

# End-to-end programs run on plain Wine unless they are named here.
E2E_ON_STAND_INS := menus menus_platform uia uia_platform
E2E_ON_BOTH := doctor elements helper hung sharing

test_names = $(patsubst $(1)/%_test.c,%,$(wildcard $(1)/*_test.c))
UNIT := $(call test_names,tests/unit)
UNIT_WINDOWS := $(addprefix windows/,$(call test_names,tests/unit/windows))
E2E := $(call test_names,tests/e2e)
test_support = $(filter-out %_test.c,$(wildcard $(1)/*.c))

CMOCKA_FLAGS := -O1 -w -I$(CMOCKA)/include -DHAVE_SIGNAL_H -DHAVE_INTTYPES_H -DHAVE_MALLOC_H -DCMOCKA_STATIC
SANITIZE := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all

$(DEPS)/cmocka.o: | $(HEADERS)
	@$(CC) $(CMOCKA_FLAGS) -DHAVE_IO_H -c $(CMOCKA)/src/cmocka.c -o $@.$$$$ && mv $@.$$$$ $@

$(DEPS)/native-cmocka.o: | $(HEADERS)
	@clang $(CMOCKA_FLAGS) -DHAVE_STRINGS_H -DHAVE_UNISTD_H -c $(CMOCKA)/src/cmocka.c -o $@.$$$$ && mv $@.$$$$ $@

$(DEPS)/native-cjson.o: | $(HEADERS)
	@clang -O1 -g -fsanitize=address -w -c $(CJSON)/cJSON.c -o $@.$$$$ && mv $@.$$$$ $@

build/native/%.o: %.c | $(HEADERS)
	$(call announce,CLANG)
	@clang $(WARNINGS) $(INCLUDES) $(VERSION_DEFINE) $(SANITIZE) -MMD -MP -c $< -o $@

build/native/portable.a: $(patsubst %.c,build/native/%.o,$(PORTABLE_SOURCES) $(call test_support,tests/unit)) \
		$(DEPS)/native-cjson.o
	@rm -f $@ && ar rcsT $@ $^

build/native/%_test: build/native/tests/unit/%_test.o build/native/portable.a $(DEPS)/native-cmocka.o
	$(call announce,LINK)
	@clang $(SANITIZE) $^ -lm -o $@

build/lib/unit.a: $(call objects,$(call test_support,tests/unit))
build/lib/e2e.a: $(call objects,$(call test_support,tests/e2e))

build/tests/unit/%_test.exe: build/obj/tests/unit/%_test.o build/obj/service/resources.o build/lib/unit.a \
		$(PRODUCT_ARCHIVES) $(DEPS)/cmocka.o
	$(call announce,LINK)
	@$(CC) -static $^ $(addprefix -l,$(SERVICE_LIBRARIES)) -o $@

build/tests/%_test.exe: build/obj/tests/e2e/%_test.o build/lib/e2e.a $(PRODUCT_ARCHIVES) $(DEPS)/cmocka.o
	$(call announce,LINK)
	@$(CC) -static $^ $(addprefix -l,$(SERVICE_LIBRARIES)) -o $@

UNIT_NATIVE_PROGRAMS := $(UNIT:%=build/native/%_test)
UNIT_PROGRAMS := $(patsubst %,build/tests/unit/%_test.exe,$(UNIT) $(UNIT_WINDOWS))
E2E_PROGRAMS := $(E2E:%=build/tests/%_test.exe)
# These go on after a failure, and leave it in the shell's `status`.
run_e2e = $(if $(filter $(1),$(E2E_ON_STAND_INS)),,tools/desktop wine build/tests/$(1)_test.exe || status=1;) \
	$(if $(filter $(1),$(E2E_ON_STAND_INS) $(E2E_ON_BOTH)),tools/desktop --stand-ins wine build/tests/$(1)_test.exe || status=1;)
run_each = for program; do $(1) $$program || status=1; done; exit $${status:-0}

.PHONY: test test-programs test-unit test-e2e test-in-process test-tally fixtures platform
test-programs: all fixtures platform $(UNIT_NATIVE_PROGRAMS) $(UNIT_PROGRAMS) $(E2E_PROGRAMS)

# Everything is built first, since suites run side by side and none may rebuild what another uses.
TEST_SUITES += test-tally test-unit $(E2E:%=e2e-%) test-in-process
test: test-programs
	@MAKE='$(MAKE)' tools/tally $(TEST_SUITES)

test-tally:
	@tools/tally-test

test-unit: $(UNIT_NATIVE_PROGRAMS) $(UNIT_PROGRAMS)
	@sh -c '$(call run_each)' - $(UNIT_NATIVE_PROGRAMS) || status=1; \
		tools/desktop sh -c '$(call run_each,wine)' - $(UNIT_PROGRAMS) && exit $${status:-0}

test-e2e: test-programs
	@MAKE='$(MAKE)' tools/tally $(E2E:%=e2e-%)

# The tests that kill nothing, again with the workers as threads of the broker.
test-in-process: test-programs
	@export WINAPP_TEST_IN_PROCESS=1; $(call run_e2e,elements) $(call run_e2e,operators) exit $${status:-0}

unit-%: build/native/%_test
	@$<

$(UNIT_WINDOWS:windows/%=unit-%): unit-%: build/tests/unit/windows/%_test.exe | all
	@tools/desktop wine $<

e2e-%: all fixtures platform build/tests/%_test.exe
	@$(call run_e2e,$*) exit $${status:-0}
