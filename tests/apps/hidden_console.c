/* hidden-console COMMAND...: runs it on a console with no window. Under Wine, PowerShell does nothing without one. */
#include <stdio.h>
#include <wchar.h>
#include <windows.h>

int wmain(void)
{
    wchar_t *line = GetCommandLineW();
    wchar_t *end_of_name = *line == L'"' ? wcschr(line + 1, L'"') : line;
    wchar_t *command = wcschr(end_of_name, L' ');
    if (!command) {
        fputs("usage: hidden-console COMMAND [ARGUMENT...]\n", stderr);
        return 2;
    }
    command += wcsspn(command, L" ");

    /* The command ends when this program does. */
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {
        .BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_BREAKAWAY_OK};
    HANDLE job = CreateJobObjectW(NULL, NULL);
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);

    /* Nobody can read that console, so what the command says as it fails goes to this program's stderr. */
    STARTUPINFOW start = {
        .cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES, .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    SetHandleInformation(start.hStdError, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    PROCESS_INFORMATION child;
    if (!CreateProcessW(NULL, command, NULL, NULL, TRUE, CREATE_NO_WINDOW, NULL, NULL, &start, &child)) {
        fprintf(stderr, "hidden-console: cannot start %ls (error %lu)\n", command, GetLastError());
        return 1;
    }
    AssignProcessToJobObject(job, child.hProcess);
    DWORD exit_code = 1;
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &exit_code);
    return (int)exit_code;
}
