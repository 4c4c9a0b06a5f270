#include "service/host/protection.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/win/token.h"
#include "common/win/wide.h"

#include <aclapi.h>
#include <stdlib.h>
#include <wchar.h>

static bool trusted(PSID sid, const char *also_trusted, char text[SID_TEXT_SIZE])
{
    static const char *const administrators[] = {
        "S-1-5-18",                                                       /* LocalSystem */
        "S-1-5-32-544",                                                   /* Administrators */
        "S-1-5-80-956008885-3418522649-1831038044-1853292631-2271478464", /* TrustedInstaller */
        "S-1-3-4",                                                        /* the owner, who is checked apart */
    };
    token_format_sid(sid, text);
    for (size_t i = 0; i < COUNT_OF(administrators); i++)
        if (text_equal(text, administrators[i]))
            return true;
    return text_equal(text, also_trusted);
}

static bool refuse(const char *who, const char *name, struct error *error)
{
    error_set(error, ERR_ACCESS_DENIED, "%s can be changed by %s, who could then run code as LocalSystem.", name, who);
    return error_hint(error, "Copy both programs to a folder under Program Files, and install from there.");
}

bool protection_check_descriptor(PSECURITY_DESCRIPTOR descriptor, enum protected_part part, const char *also_trusted,
                                 const char *name, struct error *error)
{
    DWORD dangerous = GENERIC_ALL | WRITE_DAC | WRITE_OWNER | FILE_DELETE_CHILD;
    if (part != PART_ROOT)
        dangerous |= DELETE;
    if (part == PART_CONTENT)
        dangerous |= GENERIC_WRITE | FILE_WRITE_DATA | FILE_APPEND_DATA;

    char who[SID_TEXT_SIZE];
    PSID owner = NULL;
    ACL *list = NULL;
    BOOL present = FALSE, defaulted;
    GetSecurityDescriptorOwner(descriptor, &owner, &defaulted);
    GetSecurityDescriptorDacl(descriptor, &present, &list, &defaulted);
    if (!owner || !present || !list)
        return refuse("everyone", name, error);
    /* An owner can always rewrite the list. */
    if (!trusted(owner, also_trusted, who))
        return refuse(who, name, error);

    void *entry;
    for (DWORD i = 0; GetAce(list, i, &entry); i++) {
        ACCESS_ALLOWED_ACE *ace = entry; /* a conditional entry begins the same way */
        BYTE type = ace->Header.AceType;
        bool grants = (type == ACCESS_ALLOWED_ACE_TYPE || type == ACCESS_ALLOWED_CALLBACK_ACE_TYPE) &&
                      !(ace->Header.AceFlags & INHERIT_ONLY_ACE);
        if (grants && (ace->Mask & dangerous) && !trusted(&ace->SidStart, also_trusted, who))
            return refuse(who, name, error);
    }
    return true;
}

static bool check_object(const wchar_t *path, enum protected_part part, const char *also_trusted, struct error *error)
{
    PSECURITY_DESCRIPTOR descriptor = NULL;
    char *name = wide_to_text(path);
    DWORD status = GetNamedSecurityInfoW(path, SE_FILE_OBJECT, OWNER_SECURITY_INFORMATION | DACL_SECURITY_INFORMATION,
                                         NULL, NULL, NULL, NULL, &descriptor);
    bool safe;
    if (status == ERROR_SUCCESS)
        safe = protection_check_descriptor(descriptor, part, also_trusted, name, error);
    else
        safe = wide_fail(error, ERR_ACCESS_DENIED, status, name);
    LocalFree(descriptor);
    free(name);
    return safe;
}

bool protection_check_path(const wchar_t *path, const char *also_trusted, struct error *error)
{
    size_t size = wcslen(path) + 1;
    wchar_t *folder = wmemcpy(memory_new(size, sizeof *folder), path, size);
    bool safe = check_object(path, PART_CONTENT, also_trusted, error);
    for (bool innermost = true, root = false; safe && !root; innermost = false) {
        wchar_t *slash = wcsrchr(folder, L'\\');
        root = slash == wcschr(folder, L'\\');
        slash[root ? 1 : 0] = L'\0';
        safe = check_object(folder, innermost ? PART_CONTENT : root ? PART_ROOT : PART_ANCESTOR, also_trusted, error);
    }
    free(folder);
    return safe;
}
