# What can be checked here on behalf of MSVC: a second compiler, in strict C11, over all that Makefile.msvc builds.

MSVC_SOURCES := $(COMMON_SOURCES) $(CLIENT_SOURCES) $(SERVICE_SOURCES) client/main.c service/main.c \
	$(wildcard tests/unit/*.c tests/unit/windows/*.c tests/e2e/*.c tests/fixtures/*/*.c tests/demo/*.c tests/apps/*.c)

# The Windows SDK, unlike mingw-w64, defines `small` as a type.
build/strict/%.passed: %.c | $(HEADERS)
	$(call announce,STRICT)
	@clang --target=x86_64-w64-mingw32 -isystem /usr/share/mingw-w64/include -D_UCRT -Dsmall=char -fsyntax-only \
		$(WARNINGS) -pedantic-errors -Wgnu -Wpointer-arith $(INCLUDES) $(DEFINES) $(VERSION_DEFINE) \
		-MMD -MP -MT $@ -MF $(@:.passed=.d) $< && touch $@

# Makefile.msvc puts a group's objects in one folder.
repeated_names = $(shell printf '%s\n' $(notdir $(1)) | sort | uniq -d)
NAME_CLASHES = $(strip $(foreach group,COMMON CLIENT SERVICE,$(call repeated_names,$($(group)_SOURCES))) \
	$(foreach kind,classic drawn,$(call repeated_names,$(wildcard tests/fixtures/$(kind)/*.c tests/fixtures/host/*.c))))

# NMAKE stops with error U1073 at a dependent whose wildcard matches nothing.
HEADER_PATTERNS = $(shell grep -oE '[a-z0-9_\\]+\*\.h' Makefile.msvc | tr '\\' /)
EMPTY_PATTERNS = $(strip $(foreach pattern,$(HEADER_PATTERNS),$(if $(wildcard $(pattern)),,$(pattern))))

.PHONY: lint-portability
lint-portability: $(MSVC_SOURCES:%.c=build/strict/%.passed)
	$(if $(NAME_CLASHES),$(error Two sources of one program have the same name: $(NAME_CLASHES)))
	$(if $(EMPTY_PATTERNS),$(error Makefile.msvc depends on headers that do not exist: $(EMPTY_PATTERNS)))
	@! grep -nE '<uiautomation(coreapi)?\.h>' $(MSVC_SOURCES) $(wildcard service/*/*.h tests/fixtures/*/*.h) || \
		{ echo "The Windows SDK's uiautomationcoreapi.h is not C. See tests/fixtures/drawn/uia_api.h."; exit 1; }
