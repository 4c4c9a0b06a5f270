#include "common/win/token.h"

#include <stdio.h>
#include <string.h>

union token_sid {
    TOKEN_USER user;
    TOKEN_MANDATORY_LABEL label;
    BYTE room[sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE];
};

void token_format_sid(PSID sid, char text[SID_TEXT_SIZE])
{
    /* ConvertSidToStringSid would cost the client another DLL on every command. */
    const SID *parts = sid;
    const DWORD *authorities = parts->SubAuthority;
    int used = snprintf(text, SID_TEXT_SIZE, "S-%d-%d", parts->Revision, parts->IdentifierAuthority.Value[5]);
    for (BYTE i = 0; i < parts->SubAuthorityCount; i++)
        used += snprintf(text + used, SID_TEXT_SIZE - (size_t)used, "-%lu", authorities[i]);
}

static bool query(HANDLE token, TOKEN_INFORMATION_CLASS what, void *value, DWORD size)
{
    return GetTokenInformation(token, what, value, size, &size);
}

bool token_read(HANDLE token, struct token_facts *facts)
{
    union token_sid user, integrity;
    DWORD session, app_container, elevated;
    if (!query(token, TokenUser, &user, sizeof user) ||
        !query(token, TokenIntegrityLevel, &integrity, sizeof integrity) ||
        !query(token, TokenSessionId, &session, sizeof session) ||
        !query(token, TokenIsAppContainer, &app_container, sizeof app_container) ||
        !query(token, TokenElevation, &elevated, sizeof elevated))
        return false;

    *facts = (struct token_facts){
        .session = session,
        .integrity = *GetSidSubAuthority(integrity.label.Label.Sid, 0),
        .restricted = IsTokenRestricted(token),
        .app_container = app_container != 0,
        .elevated = elevated != 0,
    };
    token_format_sid(user.user.User.Sid, facts->user);
    return true;
}

bool token_read_process(DWORD pid, struct token_facts *facts)
{
    HANDLE token = NULL;
    HANDLE process = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, pid);
    if (!process)
        return false;
    bool read = OpenProcessToken(process, TOKEN_QUERY, &token);
    if (read) {
        read = token_read(token, facts);
        CloseHandle(token);
    }
    CloseHandle(process);
    return read;
}

static BOOL CALLBACK read_own(INIT_ONCE *once, void *facts, void **unused)
{
    (void)once;
    (void)unused;
    /* On failure the facts stay zero, which reads as sandboxed. */
    token_read(GetCurrentProcessToken(), facts);
    return TRUE;
}

const struct token_facts *token_own(void)
{
    static INIT_ONCE once = INIT_ONCE_STATIC_INIT;
    static struct token_facts facts;
    InitOnceExecuteOnce(&once, read_own, &facts, NULL);
    return &facts;
}

bool token_owns_object(const char *user, HANDLE object)
{
    DWORD descriptor[64], size;
    PSID owner = NULL;
    BOOL defaulted;
    char text[SID_TEXT_SIZE];
    if (!GetKernelObjectSecurity(object, OWNER_SECURITY_INFORMATION, descriptor, sizeof descriptor, &size) ||
        !GetSecurityDescriptorOwner(descriptor, &owner, &defaulted) || !owner)
        return false;
    token_format_sid(owner, text);
    return strcmp(text, user) == 0;
}
