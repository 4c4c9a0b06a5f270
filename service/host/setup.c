#include "service/host/setup.h"

#include "common/base/memory.h"
#include "common/win/clock.h"
#include "common/win/endpoint.h"
#include "common/win/spawn.h"
#include "common/win/token.h"
#include "common/win/wide.h"
#include "service/broker/unelevate.h"
#include "service/host/event_log.h"
#include "service/host/host.h"
#include "service/host/protection.h"

#include <stdlib.h>
#include <wchar.h>

enum {
    PATH_SIZE = 1024,
    PATIENCE_MS = HOST_SETTLE_MS + 5000,
    POLL_MS = 50
};

static bool fail(struct error *error, const char *what)
{
    DWORD reason = GetLastError();
    wide_fail(error, reason == ERROR_ACCESS_DENIED ? ERR_ACCESS_DENIED : ERR_INVALID_ARGUMENTS, reason, what);
    if (reason == ERROR_ACCESS_DENIED)
        error_hint(error, "Run this from an elevated prompt.");
    else if (reason == ERROR_SERVICE_EXISTS)
        error_hint(error, "Run 'winapp-broker service uninstall' first.");
    return false;
}

/* With links resolved: the path that is checked must be the one that runs. */
static bool find_program(wchar_t path[PATH_SIZE], struct error *error)
{
    wchar_t *own = spawn_sibling_path(L"winapp-broker.exe"), resolved[PATH_SIZE];
    HANDLE file = CreateFileW(own, 0, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    free(own);
    if (file == INVALID_HANDLE_VALUE)
        return fail(error, "Cannot open winapp-broker.exe");
    DWORD length = GetFinalPathNameByHandleW(file, resolved, PATH_SIZE, VOLUME_NAME_DOS);
    CloseHandle(file);
    const size_t prefix = wcslen(L"\\\\?\\");
    if (length <= prefix + 2 || length >= PATH_SIZE || resolved[prefix + 1] != L':')
        return error_set(error, ERR_INVALID_ARGUMENTS, "The service must be installed from a local drive.");
    lstrcpynW(path, resolved + prefix, PATH_SIZE);
    return true;
}

static bool await_state(SC_HANDLE service, DWORD wanted, struct error *error)
{
    SERVICE_STATUS status;
    for (int64_t until = clock_now() + PATIENCE_MS; clock_until(until); Sleep(POLL_MS)) {
        if (!QueryServiceStatus(service, &status))
            return fail(error, "Cannot query the service");
        if (status.dwCurrentState == wanted)
            return true;
        if (status.dwCurrentState == SERVICE_STOPPED)
            break;
    }
    error_set(error, ERR_COORDINATION_UNAVAILABLE, "The service did not %s.",
              wanted == SERVICE_RUNNING ? "start" : "stop");
    return error_hint(error, "See the source winapp-ui in the Application event log.");
}

static bool create_and_start(SC_HANDLE manager, const wchar_t *path, struct error *error)
{
    wchar_t command[PATH_SIZE + 16], text[] = L"Keeps a winapp-ui broker running in each user's session.";
    swprintf(command, COUNT_OF(command), L"\"%ls\" service", path);
    SC_HANDLE service = CreateServiceW(manager, ENDPOINT_SERVICE_NAME, L"winapp-ui desktop broker", SERVICE_ALL_ACCESS,
                                       SERVICE_WIN32_OWN_PROCESS, SERVICE_AUTO_START, SERVICE_ERROR_NORMAL, command,
                                       NULL, NULL, NULL, NULL, NULL);
    if (!service)
        return fail(error, "Cannot create the service");
    SERVICE_DESCRIPTIONW description = {text};
    ChangeServiceConfig2W(service, SERVICE_CONFIG_DESCRIPTION, &description);
    bool running = event_log_register(path, error);
    if (running && !StartServiceW(service, 0, NULL))
        running = fail(error, "Cannot start the service");
    if (running)
        running = await_state(service, SERVICE_RUNNING, error);
    if (!running) {
        DeleteService(service);
        event_log_unregister();
    }
    CloseServiceHandle(service);
    return running;
}

bool setup_install(struct error *error)
{
    SC_HANDLE manager = OpenSCManagerW(NULL, NULL, SC_MANAGER_CREATE_SERVICE);
    if (!manager)
        return fail(error, "Cannot open the service manager");
    /* The caller is an administrator. But under UAC, what the account can change, its unelevated programs can too. */
    const char *also_trusted = unelevate_needed() ? NULL : token_own()->user;
    wchar_t path[PATH_SIZE];
    bool installed = find_program(path, error);
    if (installed)
        installed = protection_check_path(path, also_trusted, error);
    if (installed)
        installed = create_and_start(manager, path, error);
    CloseServiceHandle(manager);
    return installed;
}

bool setup_uninstall(struct error *error)
{
    SC_HANDLE manager = OpenSCManagerW(NULL, NULL, SC_MANAGER_CONNECT);
    if (!manager)
        return fail(error, "Cannot open the service manager");
    SC_HANDLE service = OpenServiceW(manager, ENDPOINT_SERVICE_NAME, SERVICE_STOP | SERVICE_QUERY_STATUS | DELETE);
    bool removed = false;
    if (!service)
        fail(error, "Cannot open the service");
    if (service) {
        SERVICE_STATUS status;
        ControlService(service, SERVICE_CONTROL_STOP, &status); /* fails if it has already stopped */
        removed = await_state(service, SERVICE_STOPPED, error);
        if (removed && !DeleteService(service))
            removed = fail(error, "Cannot delete the service");
        CloseServiceHandle(service);
    }
    if (removed)
        event_log_unregister();
    CloseServiceHandle(manager);
    return removed;
}
