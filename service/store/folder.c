#include "service/store/folder.h"

#include "common/base/text.h"
#include "common/win/endpoint.h"
#include "common/win/token.h"
#include "common/win/wide.h"

#include <aclapi.h>
#include <sddl.h>
#include <stdlib.h>

static char *folder_path(struct error *error)
{
    wchar_t *chosen = wide_environment(L"WINAPP_UI_STATE_DIR");
    wchar_t *local = chosen ? NULL : wide_environment(L"LOCALAPPDATA");
    char *parent = wide_to_text(chosen ? chosen : local);
    char *base = text_format("%s%s", parent, chosen ? "" : "\\winapp-ui");
    wchar_t *wide_base = wide_from_text(base);
    char *path = NULL;
    if (!*parent)
        error_set(error, ERR_COORDINATION_UNAVAILABLE, "LOCALAPPDATA is not set, so the broker has no state folder.");
    else if (!CreateDirectoryW(wide_base, NULL) && GetFileAttributesW(wide_base) == INVALID_FILE_ATTRIBUTES)
        wide_fail(error, ERR_COORDINATION_UNAVAILABLE, GetLastError(), base);
    else
        path = text_format("%s\\state", base);
    free(wide_base);
    free(base);
    free(parent);
    free(local);
    free(chosen);
    return path;
}

static bool is_us(PSID sid)
{
    char text[SID_TEXT_SIZE];
    token_format_sid(sid, text);
    return text_equal(text, token_own()->user);
}

/* The system and administrators can take any right anyway. */
static DWORD rights_of_others(ACL *list)
{
    DWORD rights = list ? 0 : GENERIC_ALL;
    ACCESS_ALLOWED_ACE *entry;
    for (DWORD i = 0; list && i < list->AceCount && GetAce(list, i, (void **)&entry); i++) {
        PSID sid = &entry->SidStart;
        if (entry->Header.AceType == ACCESS_ALLOWED_ACE_TYPE && !is_us(sid) &&
            !IsWellKnownSid(sid, WinLocalSystemSid) && !IsWellKnownSid(sid, WinBuiltinAdministratorsSid) &&
            !IsWellKnownSid(sid, WinCreatorOwnerSid))
            rights |= entry->Mask;
    }
    return rights;
}

/* Makes the folder, or shuts others out of one that exists. `foreign_rights` says what they could do until now. */
static bool secure(const char *path, DWORD *foreign_rights, struct error *error)
{
    char *rules = text_format("O:%sD:P(A;OICI;FA;;;%s)", token_own()->user, token_own()->user);
    wchar_t *wide_rules = wide_from_text(rules), *wide_path = wide_from_text(path);
    SECURITY_ATTRIBUTES private_access = {sizeof private_access};
    PSECURITY_DESCRIPTOR actual = NULL;
    PSID owner = NULL;
    ACL *list = NULL;
    BOOL present, defaulted;
    DWORD status = ERROR_SUCCESS;
    bool secured = false;

    if (!ConvertStringSecurityDescriptorToSecurityDescriptorW(wide_rules, SDDL_REVISION_1,
                                                              &private_access.lpSecurityDescriptor, NULL) ||
        (!CreateDirectoryW(wide_path, &private_access) && GetLastError() != ERROR_ALREADY_EXISTS))
        status = GetLastError();
    if (status == ERROR_SUCCESS)
        status =
            GetNamedSecurityInfoW(wide_path, SE_FILE_OBJECT, OWNER_SECURITY_INFORMATION | DACL_SECURITY_INFORMATION,
                                  &owner, NULL, &list, NULL, &actual);
    if (status != ERROR_SUCCESS)
        goto done;
    DWORD kind = GetFileAttributesW(wide_path) & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT);
    if (!owner || !is_us(owner) || kind != FILE_ATTRIBUTE_DIRECTORY) {
        error_set(error, ERR_COORDINATION_UNAVAILABLE, "%s belongs to someone else, or is not a plain folder.", path);
        goto done;
    }
    *foreign_rights = rights_of_others(list);
    if (*foreign_rights && GetSecurityDescriptorDacl(private_access.lpSecurityDescriptor, &present, &list, &defaulted))
        status = SetNamedSecurityInfoW(wide_path, SE_FILE_OBJECT,
                                       DACL_SECURITY_INFORMATION | PROTECTED_DACL_SECURITY_INFORMATION, NULL, NULL,
                                       list, NULL);
    /* That call also reaches the files inside, but under Wine it adds the parent's rules back. */
    if (*foreign_rights && status == ERROR_SUCCESS &&
        !SetFileSecurityW(wide_path, DACL_SECURITY_INFORMATION, private_access.lpSecurityDescriptor))
        status = GetLastError();
    secured = status == ERROR_SUCCESS;
done:
    if (status != ERROR_SUCCESS)
        wide_fail(error, ERR_COORDINATION_UNAVAILABLE, status, path);
    LocalFree(actual);
    LocalFree(private_access.lpSecurityDescriptor);
    free(wide_path);
    free(wide_rules);
    free(rules);
    return secured;
}

void folder_open_database(struct database *database)
{
    const DWORD writing =
        GENERIC_ALL | GENERIC_WRITE | FILE_WRITE_DATA | FILE_APPEND_DATA | FILE_DELETE_CHILD | WRITE_DAC | WRITE_OWNER;
    struct error error;
    DWORD foreign_rights = 0;
    char instance[INSTANCE_SIZE];
    char *folder = folder_path(&error);
    if (folder && secure(folder, &foreign_rights, &error) && endpoint_instance(instance, &error)) {
        char *path = text_format("%s\\session-%u%s%s.db", folder, token_own()->session, *instance ? "-" : "", instance);
        /* Whoever could write here could have erased the record of a dispatch. */
        if (foreign_rights & writing)
            database_set_aside(path);
        database_open(database, path);
        free(path);
    } else {
        error_hint(&error, "Remove it or set WINAPP_UI_STATE_DIR, then run 'winapp-ui broker stop' and try again.");
        database_open_scratch(database, &error);
    }
    free(folder);
}

int64_t folder_boot_identity(void)
{
    /* Windows documents no boot id, but a volatile key ends with the boot, and is untouched by clock changes. */
    int64_t identity = 0;
    DWORD size = sizeof identity;
    HKEY key;
    if (RegCreateKeyExW(HKEY_CURRENT_USER, L"Software\\winapp-ui-boot", 0, NULL, REG_OPTION_VOLATILE,
                        KEY_QUERY_VALUE | KEY_SET_VALUE, NULL, &key, NULL) != ERROR_SUCCESS)
        key = NULL;
    if (!key || RegGetValueW(key, NULL, NULL, RRF_RT_QWORD, NULL, &identity, &size) != ERROR_SUCCESS) {
        sqlite3_randomness(sizeof identity, &identity);
        if (key)
            RegSetValueExW(key, NULL, 0, REG_QWORD, (const BYTE *)&identity, sizeof identity);
    }
    if (key)
        RegCloseKey(key);
    return identity;
}
