# The MSI and the portable zip.

MSI := build/winapp-ui-$(VERSION).msi
ZIP := build/winapp-ui-$(VERSION).zip
NOTICES := build/THIRD-PARTY-NOTICES.txt
SHIPPED := build/winapp-ui.exe build/winapp-broker.exe $(NOTICES)

# The same files under an older version number, for the upgrade test.
OLDER_MSI := build/tests/older.msi

.PHONY: installer test-installer
installer: $(MSI) $(ZIP)

notice = printf '\n======== %s ========\n\n' '$(1)' && cat $(2)

$(NOTICES): tools/make/installer.mk
	$(call announce,TEXT)
	@{ echo 'winapp-ui.exe and winapp-broker.exe contain the following software.' && \
		$(call notice,$(notdir $(CJSON)),$(CJSON)/LICENSE) && \
		$(call notice,$(notdir $(LIBDEFLATE)),$(LIBDEFLATE)/COPYING) && \
		$(call notice,$(notdir $(SQLITE)),$(SQLITE)/LICENSE.md) && \
		$(call notice,the mingw-w64 runtime,/usr/share/doc/mingw-w64-common/copyright); } >$@

# wixl ignores Permanent="no", and so leaves out the "-" that takes the folder off PATH at uninstall.
define make_msi
	$(call announce,MSI)
	@wixl --arch x64 -D Version=$(1) -D Files=build -o $@ $<
	@msibuild $@ -q "UPDATE Environment SET Name = '=-*PATH'"
endef

$(MSI): installer/winapp-ui.wxs $(SHIPPED)
	$(call make_msi,$(VERSION))

$(OLDER_MSI): installer/winapp-ui.wxs $(SHIPPED)
	$(call make_msi,0.0.1)

$(ZIP): $(SHIPPED)
	$(call announce,ZIP)
	@rm -f $@ && zip -q -9 -X --junk-paths $@ $^

TEST_SUITES += test-installer
test-installer: all $(MSI) $(OLDER_MSI) $(ZIP)
	@tests/installer/programs.sh $(TARGET)-objdump
	@tools/desktop --clean tests/installer/packages.sh $(VERSION) $(MSI) $(OLDER_MSI) $(ZIP)
