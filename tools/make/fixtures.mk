# The applications that tests drive.

FIXTURE_HOST := $(call objects,$(wildcard tests/fixtures/host/*.c)) build/obj/tests/fixtures/fixture.o
FIXTURE_LIBRARIES := comctl32 dwmapi gdi32 ntdll ole32 oleacc oleaut32 user32 uuid

.PHONY: fixtures
fixtures: build/tests/fixture-classic.exe build/tests/fixture-drawn.exe build/tests/fixture-starting.exe

build/obj/tests/fixtures/fixture.o: tests/fixtures/fixture.rc tests/fixtures/fixture.manifest
	$(call announce,RC)
	@$(WINDRES) -I. $< -o $@

build/tests/fixture-classic.exe: $(call objects,$(wildcard tests/fixtures/classic/*.c)) $(FIXTURE_HOST) build/lib/common.a
	$(call announce,LINK)
	@$(CC) $(LDFLAGS) $^ $(addprefix -l,$(FIXTURE_LIBRARIES)) -o $@

build/tests/fixture-drawn.exe: $(call objects,$(wildcard tests/fixtures/drawn/*.c)) $(FIXTURE_HOST) build/lib/common.a
	$(call announce,LINK)
	@$(CC) $(LDFLAGS) $^ $(addprefix -l,uiautomationcore $(FIXTURE_LIBRARIES)) -o $@

build/tests/fixture-starting.exe: build/obj/tests/fixtures/starting/starting.o build/lib/common.a
	$(call announce,LINK)
	@$(CC) $(LDFLAGS) -mwindows $^ -o $@
