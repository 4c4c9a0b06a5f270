# GNU make with mingw-w64. Every goal runs inside the private root of tools/toolchain.
ifndef WINAPP_UI_TOOLCHAIN

GOALS := $(or $(MAKECMDGOALS),all)
.PHONY: $(GOALS) in-toolchain
$(GOALS): in-toolchain ; @:
in-toolchain:
	@$(if $(filter test-apps apps-% compat bench-jobs,$(GOALS)),tools/fetch-programs)
	@tools/toolchain make --no-print-directory -j$$(nproc) $(GOALS) $(MAKEOVERRIDES)

else

.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all clean
all: build/winapp-ui.exe build/winapp-broker.exe build/tests/desktop-keeper.exe build/tests/hidden-console.exe

clean:
	rm -rf build

include sources.mk
include tools/make/product.mk
include $(filter-out %/product.mk,$(sort $(wildcard tools/make/*.mk)))
-include $(shell find build -name '*.d' 2>/dev/null)

endif
