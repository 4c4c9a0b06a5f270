#include "service/broker/unelevate.h"

#include "common/base/text.h"
#include "common/win/spawn.h"
#include "common/win/token.h"
#include "service/desktop/top_level.h"

#include <stdlib.h>
#include <wchar.h>

bool unelevate_needed(void)
{
    TOKEN_ELEVATION_TYPE type = TokenElevationTypeDefault;
    DWORD size;
    if (token_own()->elevated)
        GetTokenInformation(GetCurrentProcessToken(), TokenElevationType, &type, sizeof type, &size);
    return type == TokenElevationTypeFull;
}

/* Without SeTcbPrivilege our linked token can only identify, so the real one is taken from the user's shell. */
static HANDLE copy_shell_token(void)
{
    const DWORD rights =
        TOKEN_QUERY | TOKEN_DUPLICATE | TOKEN_ASSIGN_PRIMARY | TOKEN_ADJUST_DEFAULT | TOKEN_ADJUST_SESSIONID;
    HANDLE shell = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, window_pid(GetShellWindow()));
    HANDLE token = NULL, copy = NULL;
    struct token_facts facts;
    if (!shell)
        return NULL;
    if (OpenProcessToken(shell, TOKEN_QUERY | TOKEN_DUPLICATE, &token)) {
        if (token_read(token, &facts) && !facts.elevated && text_equal(facts.user, token_own()->user))
            DuplicateTokenEx(token, rights, NULL, SecurityImpersonation, TokenPrimary, &copy);
        CloseHandle(token);
    }
    CloseHandle(shell);
    return copy;
}

bool unelevate_relaunch(void)
{
    HANDLE token = copy_shell_token();
    if (!token)
        return false;
    /* CreateProcessWithTokenW always makes a console, and with no environment gives the user's own. */
    STARTUPINFOW startup = {.cb = sizeof startup, .dwFlags = STARTF_USESHOWWINDOW, .wShowWindow = SW_HIDE};
    wchar_t *path = spawn_sibling_path(L"winapp-broker.exe"), *command_line = _wcsdup(GetCommandLineW());
    PROCESS_INFORMATION process;
    bool started = CreateProcessWithTokenW(token, 0, path, command_line, 0, NULL, NULL, &startup, &process);
    if (started) {
        CloseHandle(process.hThread);
        CloseHandle(process.hProcess);
    }
    free(command_line);
    free(path);
    CloseHandle(token);
    return started;
}
