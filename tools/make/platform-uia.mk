# The UI Automation and Active Accessibility stand-ins. Both know the standard controls and menus.

ACCESSIBLE_OBJECTS := $(addprefix tests/platform/msaa/,accessible.c described.c lookup.c menu_object.c)
STANDARD_CONTROLS := $(call objects,$(filter-out $(ACCESSIBLE_OBJECTS),$(wildcard tests/platform/msaa/*.c)))

.PHONY: platform
platform: build/tests/platform/uiautomationcore.dll build/tests/platform/oleacc.dll

build/tests/platform/uiautomationcore.dll: $(call objects,$(wildcard tests/platform/uia/*.c)) \
	tests/platform/uia/exports.def
build/tests/platform/oleacc.dll: $(call objects,$(ACCESSIBLE_OBJECTS)) tests/platform/msaa/exports.def
build/tests/platform/uiautomationcore.dll build/tests/platform/oleacc.dll: $(STANDARD_CONTROLS) build/lib/common.a
	$(call announce,LINK)
	@$(CC) -shared -static $(filter-out %.a,$^) build/lib/common.a -lntdll -lole32 -loleaut32 -luser32 -luuid -o $@
