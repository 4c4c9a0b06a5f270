#include "service/broker/unelevate.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/win/spawn.h"
#include "common/win/token.h"
#include "service/desktop/top_level.h"

#include <stdlib.h>

bool unelevate_needed(void)
{
    TOKEN_ELEVATION_TYPE type = TokenElevationTypeDefault;
    DWORD size;
    HANDLE token;
    if (token_own()->elevated && OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token)) {
        GetTokenInformation(token, TokenElevationType, &type, sizeof type, &size);
        CloseHandle(token);
    }
    return type == TokenElevationTypeFull;
}

/* Without SeTcbPrivilege the linked token can only identify. A child of the shell inherits the real one. */
bool unelevate_relaunch(void)
{
    struct token_facts facts;
    DWORD pid = window_pid(GetShellWindow());
    if (!token_read_process(pid, &facts) || facts.elevated || !text_equal(facts.user, token_own()->user))
        return false;

    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    STARTUPINFOEXW startup = {.StartupInfo.cb = sizeof startup, .lpAttributeList = memory_new(size, 1)};
    HANDLE shell = OpenProcess(PROCESS_CREATE_PROCESS, FALSE, pid);
    wchar_t *path = spawn_sibling_path(L"winapp-broker.exe");
    PROCESS_INFORMATION process = {0};
    if (shell && InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size)) {
        if (UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_PARENT_PROCESS, (void *)&shell,
                                      sizeof shell, NULL, NULL) &&
            CreateProcessW(path, GetCommandLineW(), NULL, NULL, FALSE, EXTENDED_STARTUPINFO_PRESENT | DETACHED_PROCESS,
                           NULL, NULL, &startup.StartupInfo, &process)) {
            CloseHandle(process.hThread);
            CloseHandle(process.hProcess);
        }
        DeleteProcThreadAttributeList(startup.lpAttributeList);
    }
    if (shell)
        CloseHandle(shell);
    free(path);
    free(startup.lpAttributeList);
    return process.dwProcessId != 0;
}
