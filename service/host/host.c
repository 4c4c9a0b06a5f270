#include "service/host/host.h"

#include "common/base/memory.h"
#include "common/win/clock.h"
#include "common/win/endpoint.h"
#include "common/win/sessions.h"
#include "common/win/spawn.h"
#include "common/win/wide.h"
#include "service/broker/loop.h"
#include "service/digest.h"
#include "service/host/event_log.h"
#include "service/host/roster.h"

#include <sddl.h>
#include <stdlib.h>
#include <userenv.h>
#include <wchar.h>
#include <wtsapi32.h>

#define EXIT_AT_LOGOFF 0xC000026BUL /* STATUS_DLL_INIT_FAILED_LOGOFF */

enum {
    LIST_AGAIN_MS = 2000,
    KEEP_LISTING_MS = 120000,
    STOP_NAME_SIZE = 64
};

/* A seat's running broker. */
struct tenancy {
    struct seat *seat;
    HANDLE process; /* closed with the watch */
    struct watch *watch;
};

/* A control request, on its way from the dispatcher's thread to the service's. */
struct control {
    struct completion completion;
    DWORD code, event, session;
};

static struct {
    SERVICE_STATUS_HANDLE status;
    HANDLE loop, stop;
    wchar_t stop_name[STOP_NAME_SIZE];
    struct roster roster;
    int64_t give_up;
} host;

static void report(DWORD state, DWORD exit_code)
{
    const DWORD controls = SERVICE_ACCEPT_STOP | SERVICE_ACCEPT_SHUTDOWN | SERVICE_ACCEPT_SESSIONCHANGE;
    SERVICE_STATUS status = {
        .dwServiceType = SERVICE_WIN32_OWN_PROCESS,
        .dwCurrentState = state,
        .dwControlsAccepted = state == SERVICE_RUNNING ? controls : 0,
        .dwWin32ExitCode = exit_code,
        .dwCheckPoint = state == SERVICE_STOP_PENDING,
        .dwWaitHint = state == SERVICE_STOP_PENDING ? HOST_SETTLE_MS : 0,
    };
    SetServiceStatus(host.status, &status);
}

/* Users may wait on it and nothing more, and nobody can guess its name to make it first. */
static bool create_stop_event(void)
{
    unsigned long long nonce[2];
    SECURITY_ATTRIBUTES security = {.nLength = sizeof security};
    digest_random(nonce, sizeof nonce);
    if (!ConvertStringSecurityDescriptorToSecurityDescriptorW(L"D:(A;;GA;;;SY)(A;;0x100000;;;WD)", SDDL_REVISION_1,
                                                              &security.lpSecurityDescriptor, NULL))
        return false;
    swprintf(host.stop_name, STOP_NAME_SIZE, L"Global\\winapp-ui-stop-%016llx%016llx", nonce[0], nonce[1]);
    host.stop = CreateEventW(&security, TRUE, FALSE, host.stop_name);
    LocalFree(security.lpSecurityDescriptor);
    return host.stop != NULL;
}

/* For an administrator under UAC this is the filtered token, which is the one wanted. */
static HANDLE start_broker(uint32_t session, struct error *error)
{
    wchar_t desktop[] = L"winsta0\\default", command_line[2 * STOP_NAME_SIZE], folder[MAX_PATH];
    swprintf(command_line, COUNT_OF(command_line), L"winapp-broker run --for-service %ls", host.stop_name);
    GetSystemDirectoryW(folder, MAX_PATH);
    wchar_t *path = spawn_sibling_path(L"winapp-broker.exe");
    STARTUPINFOW startup = {.cb = sizeof startup, .lpDesktop = desktop};
    PROCESS_INFORMATION process = {0};
    HANDLE token = NULL;
    void *environment = NULL;
    if (!WTSQueryUserToken(session, &token) || !CreateEnvironmentBlock(&environment, token, FALSE))
        wide_fail(error, ERR_COORDINATION_UNAVAILABLE, GetLastError(), "Cannot act as its user");
    else if (!CreateProcessAsUserW(token, path, command_line, NULL, NULL, FALSE,
                                   DETACHED_PROCESS | CREATE_UNICODE_ENVIRONMENT, environment, folder, &startup,
                                   &process))
        wide_fail(error, ERR_COORDINATION_UNAVAILABLE, GetLastError(), "Cannot start winapp-broker.exe");
    else
        CloseHandle(process.hThread);
    if (environment)
        DestroyEnvironmentBlock(environment);
    if (token)
        CloseHandle(token);
    free(path);
    return process.hProcess;
}

static void let_go(struct seat *seat)
{
    struct tenancy *tenancy = seat ? seat->context : NULL;
    if (!tenancy)
        return;
    loop_end_watch(tenancy->watch);
    free(tenancy);
    seat->context = NULL;
}

static void note_failure(struct seat *seat, const struct error *error)
{
    roster_ended(&host.roster, seat, ENDING_FAILURE, clock_now());
    if (seat->state == SEAT_DUE)
        event_log(EVENTLOG_WARNING_TYPE, "Session %u: %s Trying again in %lld ms.", seat->session, error->message,
                  (long long)seat->delay);
    else
        event_log(EVENTLOG_WARNING_TYPE, "Session %u: %s", seat->session, error->message);
}

static void on_broker_exit(void *context)
{
    const struct tenancy *tenancy = context;
    struct seat *seat = tenancy->seat;
    DWORD code = BROKER_EXIT_FAILED;
    GetExitCodeProcess(tenancy->process, &code);
    let_go(seat);
    if (code == BROKER_EXIT_STOPPED || code == EXIT_AT_LOGOFF) {
        roster_ended(&host.roster, seat, ENDING_DELIBERATE, clock_now());
        event_log(EVENTLOG_INFORMATION_TYPE, "Session %u: the broker was stopped.", seat->session);
    } else {
        struct error error;
        error_set(&error, ERR_COORDINATION_UNAVAILABLE, "The broker ended with code 0x%lX.", code);
        note_failure(seat, &error);
    }
}

static void fill(struct seat *seat)
{
    struct error error;
    HANDLE process = start_broker(seat->session, &error);
    if (!process) {
        if (error.native == ERROR_NO_TOKEN || error.native == ERROR_CTX_WINSTATION_NOT_FOUND)
            roster_log_off(&host.roster, seat->session); /* it was listed while its user was leaving */
        else
            note_failure(seat, &error);
        return;
    }
    struct tenancy *tenancy = memory_new(1, sizeof *tenancy);
    *tenancy = (struct tenancy){seat, process, loop_watch(host.loop, process, on_broker_exit, tenancy)};
    seat->context = tenancy;
    if (!host.roster.stopping)
        event_log(EVENTLOG_INFORMATION_TYPE, "Session %u: started a broker, PID %lu.", seat->session,
                  GetProcessId(process));
}

static void log_off(uint32_t session)
{
    let_go(roster_find(&host.roster, session));
    roster_log_off(&host.roster, session);
}

static void obey(struct completion *completion, DWORD size, bool succeeded)
{
    (void)size;
    (void)succeeded;
    struct control *control = CONTAINING_RECORD(completion, struct control, completion);
    if (control->code != SERVICE_CONTROL_SESSIONCHANGE) {
        report(SERVICE_STOP_PENDING, NO_ERROR);
        host.give_up = clock_now() + HOST_SETTLE_MS;
        SetEvent(host.stop);
        roster_stop(&host.roster, clock_now());
    } else if (control->event == WTS_SESSION_LOGON) {
        roster_log_on(&host.roster, control->session, clock_now());
    } else if (control->event == WTS_SESSION_LOGOFF) {
        log_off(control->session);
    }
    free(control);
}

static DWORD WINAPI on_control(DWORD code, DWORD event, void *data, void *unused)
{
    (void)unused;
    if (code != SERVICE_CONTROL_STOP && code != SERVICE_CONTROL_SHUTDOWN && code != SERVICE_CONTROL_SESSIONCHANGE)
        return code == SERVICE_CONTROL_INTERROGATE ? NO_ERROR : ERROR_CALL_NOT_IMPLEMENTED;
    struct control *control = memory_new(1, sizeof *control);
    *control = (struct control){.completion.callback = obey, .code = code, .event = event};
    if (code == SERVICE_CONTROL_SESSIONCHANGE)
        control->session = ((const WTSSESSION_NOTIFICATION *)data)->dwSessionId;
    loop_post(host.loop, &control->completion);
    return NO_ERROR;
}

static bool seat_present_users(void)
{
    struct error error;
    size_t count;
    uint32_t *sessions = sessions_with_users(&count, &error);
    if (!sessions)
        return false;
    for (size_t i = 0; i < count; i++)
        roster_log_on(&host.roster, sessions[i], clock_now());
    free(sessions);
    return true;
}

static void serve(void)
{
    bool listing = true;
    int64_t list_until = clock_now() + KEEP_LISTING_MS;
    host.give_up = INT64_MAX;
    for (;;) {
        /*
         * Early in a boot, sessions cannot be listed yet. And a logon that began before the service did, as an
         * automatic one may, is never announced.
         */
        if (listing)
            listing = !seat_present_users() || clock_now() < list_until;
        for (struct seat *seat; (seat = roster_take_due(&host.roster, clock_now())) != NULL;)
            fill(seat);
        if (roster_finished(&host.roster) || clock_now() >= host.give_up)
            break;
        int64_t wake = host.roster.stopping ? host.give_up : roster_wake_time(&host.roster);
        loop_run_once(host.loop, listing ? min(wake, clock_now() + LIST_AGAIN_MS) : wake);
    }
    while (host.roster.seats) {
        if (host.roster.seats->state == SEAT_RUNNING)
            event_log(EVENTLOG_WARNING_TYPE, "Session %u: a command is still running. The broker exits after it.",
                      host.roster.seats->session);
        log_off(host.roster.seats->session);
    }
}

static void WINAPI service_main(DWORD count, wchar_t **arguments)
{
    (void)count;
    (void)arguments;
    host.loop = loop_create();
    host.status = RegisterServiceCtrlHandlerExW(ENDPOINT_SERVICE_NAME, on_control, NULL);
    if (!create_stop_event()) {
        event_log(EVENTLOG_ERROR_TYPE, "Cannot create the stop event (%lu).", GetLastError());
        report(SERVICE_STOPPED, ERROR_NO_SYSTEM_RESOURCES);
        return;
    }
    report(SERVICE_RUNNING, NO_ERROR);
    event_log(EVENTLOG_INFORMATION_TYPE, "Version " WINAPP_UI_VERSION " started.");
    serve();
    event_log(EVENTLOG_INFORMATION_TYPE, "Stopped.");
    report(SERVICE_STOPPED, NO_ERROR);
}

bool host_run(struct error *error)
{
    wchar_t name[] = ENDPOINT_SERVICE_NAME;
    const SERVICE_TABLE_ENTRYW table[] = {{name, service_main}, {NULL, NULL}};
    if (StartServiceCtrlDispatcherW(table))
        return true;
    wide_fail(error, ERR_INVALID_ARGUMENTS, GetLastError(), "Only the service manager can run the service");
    return error_hint(error, "Use 'winapp-broker service install', or 'winapp-broker run' for a console.");
}
