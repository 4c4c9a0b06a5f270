# The two programs, and the libraries that they are built on.

TARGET := x86_64-w64-mingw32ucrt
CC := $(TARGET)-gcc
AR := $(TARGET)-ar
WINDRES := $(TARGET)-windres

CJSON := $(wildcard /opt/sources/cjson-*)
CMOCKA := $(wildcard /opt/sources/cmocka-*)
LIBDEFLATE := $(wildcard /opt/sources/libdeflate-*)
SQLITE := $(wildcard /opt/sources/sqlite3-*)
DEPS := /cache/deps-1-$(notdir $(CJSON))-$(notdir $(CMOCKA))-$(notdir $(SQLITE))
HEADERS := $(addprefix $(DEPS)/include/,cjson/cJSON.h cmocka.h sqlite3.h)

WARNINGS := -std=c11 -Wall -Wextra -Werror -Wpedantic -Wshadow -Wvla -Wstrict-prototypes \
	-Wno-overlength-strings -Wno-missing-field-initializers
INCLUDES := -I. -Ibuild/generated -isystem $(DEPS)/include -isystem $(LIBDEFLATE)
DEFINES := -DUNICODE -D_UNICODE -DCOBJMACROS -DWIN32_LEAN_AND_MEAN -D_WIN32_WINNT=0x0A00 \
	-DNTDDI_VERSION=0x0A000007 -DCJSON_HIDE_SYMBOLS -D__USE_MINGW_ANSI_STDIO=0
VERSION_DEFINE := -DWINAPP_UI_VERSION='"$(VERSION)"'
CODEGEN := -O2 -g -fstack-protector-strong -D_FORTIFY_SOURCE=2
CFLAGS := $(WARNINGS) $(INCLUDES) $(DEFINES) $(VERSION_DEFINE) $(CODEGEN) -MMD -MP
LDFLAGS := -municode -static -Wl,--dynamicbase,--nxcompat,--high-entropy-va,--no-insert-timestamp

PRODUCT_ARCHIVES := build/lib/client.a build/lib/service.a build/lib/common.a
PORTABLE_SOURCES := $(COMMON_PORTABLE) $(CLIENT_PORTABLE) $(SERVICE_PORTABLE)

objects = $(patsubst %.c,build/obj/%.o,$(1))
announce = @printf '  %-6s %s\n' '$(1)' '$@' && mkdir -p $(@D)

# The client must stay small, and spends its time in starting and waiting.
$(patsubst %,build/obj/%/%.o,client common/declare common/grammar common/protocol common/verbs common/win): CFLAGS += -Os

build/obj/%.o: %.c | $(HEADERS)
	$(call announce,CC)
	@$(CC) $(CFLAGS) -c $< -o $@

build/lib/common.a: $(call objects,$(COMMON_SOURCES)) $(DEPS)/cjson.o
build/lib/client.a: $(call objects,$(CLIENT_SOURCES))
build/lib/service.a: $(call objects,$(SERVICE_SOURCES)) $(DEPS)/sqlite3.o $(DEPS)/$(notdir $(LIBDEFLATE)).o
# Of two functions with one name in an archive, the linker would silently take the first.
build/lib/%.a: sources.mk
	@! $(TARGET)-nm --extern-only --defined-only $(filter build/obj/%.o,$^) | awk '$$2 == "T" { print $$3 }' | sort | \
		uniq -d | sed 's/^/defined twice: /' | grep .
	@mkdir -p $(@D) && rm -f $@ && $(AR) rcsT $@ $(filter %.o,$^)

# Symbols go to a .debug file beside each program, where gdb finds them.
define link_program
	$(call announce,LINK)
	@$(CC) $(LDFLAGS) $^ $(addprefix -l,$(1)) -o $(@:.exe=.debug.exe) && mv $(@:.exe=.debug.exe) $(@:.exe=.debug)
	@$(TARGET)-objcopy --strip-all --add-gnu-debuglink=$(@:.exe=.debug) $(@:.exe=.debug) $@
endef

build/winapp-ui.exe: build/obj/client/main.o build/obj/client/resources.o build/lib/client.a build/lib/common.a \
		$(CLIENT_DELAY_LOADED:%=build/delay_loaded/%.a)
	$(call link_program,$(CLIENT_LIBRARIES))

# The dlltool of binutils 2.44 puts the addresses that the helper fills in into .idata, which its ld makes read-only, so
# the first call faults. They move to .data, in sections named after their members because ld sorts those by name.
define delay_load
	$(call announce,DELAY)
	@rm -rf $@ $(@:.a=) && mkdir $(@:.a=) && cd $(@:.a=) && \
		$(TARGET)-dlltool --input-def $(abspath $<) --temp-prefix $* --output-delaylib $*.a && $(AR) x $*.a && \
		for member in *.o; do \
			$(TARGET)-objcopy --rename-section '.idata$$5=.data$$'$$member,alloc,load,contents,data $$member || exit; \
		done && $(AR) rcs ../$*.a *.o
endef

build/delay_loaded/%.a: client/delay_loaded/%.def
	$(delay_load)

build/service_delay_loaded/%.a: build/service_delay_loaded/%.def
	$(delay_load)

# Those of the DLL's functions that the service calls. The file keeps its date for as long as they are the same.
build/service_delay_loaded/%.def: build/service_delay_loaded/%.latest ;
build/service_delay_loaded/%.latest: build/service_delay_loaded/called.txt
	@{ printf 'LIBRARY %s.dll\nEXPORTS\n' $* && $(TARGET)-nm --defined-only $$($(CC) -print-file-name=lib$*.a) | \
		sed -n 's/.* I __imp_//p' | sort -u | grep -Fxf $<; } >$@
	@cmp -s $@ $(@:.latest=.def) || cp $@ $(@:.latest=.def)

build/service_delay_loaded/called.txt: build/obj/service/main.o build/lib/service.a build/lib/common.a
	@mkdir -p $(@D) && $(TARGET)-nm --undefined-only $^ | sed -n 's/.* U \(__imp_\)\?//p' | sort -u >$@

build/winapp-broker.exe: build/obj/service/main.o build/obj/service/resources.o build/lib/service.a \
		build/lib/common.a $(SERVICE_DELAY_LOADED:%=build/service_delay_loaded/%.a)
	$(call link_program,$(SERVICE_LIBRARIES))

build/obj/%/resources.o: %/resources.rc common/version.rc common/program.manifest sources.mk $(wildcard schema/*.sql)
	$(call announce,RC)
	@$(WINDRES) -I. -DVERSION_MAJOR=$(VERSION_MAJOR) -DVERSION_MINOR=$(VERSION_MINOR) \
		-DVERSION_PATCH=$(VERSION_PATCH) $< -o $@

build/tests/desktop-keeper.exe: build/obj/tools/desktop_keeper.o
build/tests/hidden-console.exe: build/obj/tests/apps/hidden_console.o
build/tests/desktop-keeper.exe build/tests/hidden-console.exe:
	$(call announce,LINK)
	@$(CC) $(LDFLAGS) $^ -o $@

# Libraries are built once into the cache. Each file appears there whole or not at all.
$(DEPS)/include/cjson/cJSON.h:
	@install -D $(CJSON)/cJSON.h $@

$(DEPS)/include/cmocka.h:
	@install -D $(CMOCKA)/include/cmocka.h $@

$(DEPS)/include/sqlite3.h:
	@echo '==> Making the SQLite amalgamation (once)'
	@work=$$(mktemp -d) && cp -r $(SQLITE)/. $$work && cd $$work && \
		{ ./configure && $(MAKE) sqlite3.c; } >log 2>&1 || { cat log; exit 1; }; \
		install -D -m 644 sqlite3.c $(DEPS)/sqlite3.c && install -D -m 644 sqlite3.h $@

$(DEPS)/sqlite3.o: | $(HEADERS)
	@echo '==> Compiling SQLite (once, about a minute)'
	@$(CC) -O2 -fstack-protector-strong -DSQLITE_THREADSAFE=2 -DSQLITE_OMIT_LOAD_EXTENSION -DSQLITE_DQS=0 \
		-DSQLITE_DEFAULT_MEMSTATUS=0 -DSQLITE_OMIT_DEPRECATED -w -c $(DEPS)/sqlite3.c -o $@.$$$$ && mv $@.$$$$ $@

$(DEPS)/cjson.o: | $(HEADERS)
	@$(CC) $(CODEGEN) -DCJSON_HIDE_SYMBOLS -D__USE_MINGW_ANSI_STDIO=0 -c $(CJSON)/cJSON.c -o $@.$$$$ && mv $@.$$$$ $@

# Only the compressor.
$(DEPS)/$(notdir $(LIBDEFLATE)).o: | $(HEADERS)
	@$(CC) $(CODEGEN) -r -nostdlib -o $@.$$$$ \
		$(patsubst %,$(LIBDEFLATE)/lib/%.c,adler32 crc32 deflate_compress utils x86/cpu_features zlib_compress) && \
		mv $@.$$$$ $@
