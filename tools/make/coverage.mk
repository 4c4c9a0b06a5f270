# How much of the uia provider its tests run. The tests find the programs beside them, so they get a tree of their own.

COVERAGE_FLOOR := 90
COVERED_SOURCES := $(wildcard service/elements/uia/*.c)
COVERED_OBJECTS := $(COVERED_SOURCES:%.c=build/coverage/%.o)
COVERING_TESTS := elements uia

# A worker starts on drive C, and the path of its counts would otherwise name no drive.
build/coverage/%.o: %.c | $(HEADERS)
	$(call announce,CC)
	@$(CC) $(CFLAGS) -O0 -U_FORTIFY_SOURCE --coverage -fprofile-update=atomic -fprofile-prefix-map=/src=Z:/src -c $< -o $@

build/coverage/winapp-broker.exe: build/obj/service/main.o build/obj/service/resources.o $(COVERED_OBJECTS) \
		build/lib/service.a build/lib/common.a
	$(call announce,LINK)
	@$(CC) $(LDFLAGS) --coverage $^ $(addprefix -l,$(SERVICE_LIBRARIES)) -o $@

.PHONY: coverage
coverage: all fixtures platform build/coverage/winapp-broker.exe $(COVERING_TESTS:%=build/tests/%_test.exe)
	@rm -f $(COVERED_OBJECTS:.o=.gcda)
	@cp build/winapp-ui.exe build/coverage/
	@install -D -t build/coverage/tests build/tests/fixture-*.exe $(COVERING_TESTS:%=build/tests/%_test.exe)
	@tools/desktop --stand-ins sh -ec 'for name; do wine build/coverage/tests/$${name}_test.exe; done' - $(COVERING_TESTS)
	@$(TARGET)-gcov --no-output $(COVERED_OBJECTS) | awk -F '[:%]' '{ print } /^Lines/ { total = $$2 } \
		END { if (total < $(COVERAGE_FLOOR)) { print "Below $(COVERAGE_FLOOR)%."; exit 1 } }'
