#include "common/win/sessions.h"

#include "common/base/memory.h"
#include "common/win/token.h"
#include "common/win/wide.h"

#include <stdlib.h>
#include <wchar.h>
#include <wtsapi32.h>

enum {
    NAME_SIZE = 257
};

/* False if it cannot be read, or is empty. */
static bool query_name(uint32_t session, WTS_INFO_CLASS what, wchar_t name[NAME_SIZE])
{
    wchar_t *value;
    DWORD size;
    name[0] = L'\0';
    if (WTSQuerySessionInformationW(WTS_CURRENT_SERVER_HANDLE, session, what, &value, &size)) {
        lstrcpynW(name, value, NAME_SIZE);
        WTSFreeMemory(value);
    }
    return name[0] != L'\0';
}

uint32_t *sessions_with_users(size_t *count, struct error *error)
{
    WTS_SESSION_INFOW *all;
    DWORD total;
    if (!WTSEnumerateSessionsW(WTS_CURRENT_SERVER_HANDLE, 0, 1, &all, &total)) {
        wide_fail(error, ERR_COORDINATION_UNAVAILABLE, GetLastError(), "Cannot list the sessions");
        return NULL;
    }
    uint32_t *sessions = memory_new((size_t)total + 1, sizeof *sessions);
    wchar_t user[NAME_SIZE];
    *count = 0;
    /* A sign-in screen is a session too, with no user. */
    for (DWORD i = 0; i < total; i++)
        if (all[i].SessionId != 0 && (all[i].State == WTSActive || all[i].State == WTSDisconnected) &&
            query_name(all[i].SessionId, WTSUserName, user))
            sessions[(*count)++] = all[i].SessionId;
    WTSFreeMemory(all);
    return sessions;
}

bool sessions_user(uint32_t session, char sid[SID_TEXT_SIZE], struct error *error)
{
    wchar_t user[NAME_SIZE], domain[NAME_SIZE], account[2 * NAME_SIZE];
    if (!query_name(session, WTSUserName, user))
        return error_set(error, ERR_BROKER_NOT_RUNNING, "Nobody is logged on to session %u.", session);
    bool qualified = query_name(session, WTSDomainName, domain);
    swprintf(account, COUNT_OF(account), L"%ls%ls%ls", domain, qualified ? L"\\" : L"", user);

    DWORD found[SECURITY_MAX_SID_SIZE / sizeof(DWORD)], size = sizeof found, domain_size = NAME_SIZE;
    SID_NAME_USE use;
    if (!LookupAccountNameW(NULL, account, found, &size, domain, &domain_size, &use))
        return wide_fail(error, ERR_COORDINATION_UNAVAILABLE, GetLastError(), "Cannot identify that session's user");
    token_format_sid(found, sid);
    return true;
}
