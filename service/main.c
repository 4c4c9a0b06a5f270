#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/win/token.h"
#include "common/win/wide.h"
#include "service/broker/broker.h"
#include "service/broker/unelevate.h"
#include "service/desktop/fine_timing.h"
#include "service/host/host.h"
#include "service/host/setup.h"
#include "service/host/tenant.h"
#include "service/starter/starter.h"
#include "service/worker/worker.h"

#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>

enum {
    IDLE_EXIT_MINUTES = 30
};

static const char usage[] =
    "winapp-broker " WINAPP_UI_VERSION ": shares one desktop between agents. winapp-ui starts it when needed.\n\n"
    "  winapp-broker run [--in-process] [--idle-exit SECONDS] [--instance NAME] [--state-dir FOLDER]\n"
    "      Serve this session. --in-process runs the workers as threads, with no watchdogs, for a debugger.\n"
    "  winapp-broker service install | uninstall\n"
    "      Add or remove the Windows service, which keeps a broker in each session. Needs an elevated prompt.\n"
    "  winapp-broker helper\n"
    "      One worker, speaking maka.cu.windows/0 on standard input and output.\n";

static int fail_usage(void)
{
    fputs(usage, stderr);
    return BROKER_EXIT_USAGE;
}

static void complain(const struct error *error)
{
    fprintf(stderr, "winapp-broker: %s %s\n", error->message, error->hint);
}

static BOOL WINAPI stop_on_interrupt(DWORD event)
{
    wchar_t name[ENDPOINT_NAME_SIZE];
    endpoint_object_name("stop", name);
    if (event > CTRL_BREAK_EVENT)
        return FALSE;
    HANDLE stop = OpenEventW(EVENT_MODIFY_STATE, FALSE, name);
    if (!stop)
        return FALSE;
    SetEvent(stop);
    CloseHandle(stop);
    return TRUE;
}

static bool read_run_options(wchar_t **words, struct broker_options *options, bool *for_client,
                             const wchar_t **service_stop)
{
    for (; *words; words++) {
        const wchar_t *word = *words;
        if (wcscmp(word, L"--in-process") == 0) {
            options->worker_thread = worker_serve_broker;
            options->watchdogs = false;
        } else if (wcscmp(word, L"--for-client") == 0) {
            options->idle_exit_ms = (int64_t)IDLE_EXIT_MINUTES * 60000;
            *for_client = true;
        } else if (wcscmp(word, L"--for-service") == 0 && words[1]) {
            *service_stop = *++words;
        } else if (wcscmp(word, L"--idle-exit") == 0 && words[1] && wcstol(words[1], NULL, 10) > 0) {
            options->idle_exit_ms = (int64_t)wcstol(*++words, NULL, 10) * 1000;
        } else if (wcscmp(word, L"--instance") == 0 && words[1]) {
            SetEnvironmentVariableW(L"WINAPP_UI_INSTANCE", *++words);
        } else if (wcscmp(word, L"--state-dir") == 0 && words[1]) {
            SetEnvironmentVariableW(L"WINAPP_UI_STATE_DIR", *++words);
        } else {
            return false;
        }
    }
    return true;
}

static enum broker_exit hand_over_to_unelevated(void)
{
    if (unelevate_relaunch())
        return BROKER_EXIT_ALREADY_RUNNING;
    return BROKER_EXIT_ELEVATED;
}

static int run_broker(wchar_t **words)
{
    struct broker_options options = {.watchdogs = true};
    struct error error = {0};
    char instance[INSTANCE_SIZE];
    bool for_client = false;
    const wchar_t *service_stop = NULL;
    if (!read_run_options(words, &options, &for_client, &service_stop))
        return fail_usage();

    enum broker_exit code = BROKER_EXIT_FAILED;
    if (unelevate_needed()) {
        error_set(&error, ERR_ACCESS_DENIED, "The broker does not run elevated: any program could act through it.");
        error_hint(&error, "Start it from an ordinary prompt.");
        code = BROKER_EXIT_ELEVATED;
        if (for_client)
            code = hand_over_to_unelevated();
    } else if (endpoint_instance(instance, &error) && admission_may_start_broker(token_own(), &error)) {
        SetConsoleCtrlHandler(stop_on_interrupt, TRUE);
        if (service_stop)
            code = tenant_run(service_stop, &options, &error);
        else
            code = broker_run(&options, &error);
    }
    if (code != BROKER_EXIT_STOPPED)
        complain(&error);
    return code;
}

static int run_starter(const wchar_t *token)
{
    if (unelevate_needed())
        return hand_over_to_unelevated();
    return starter_serve(token) ? BROKER_EXIT_STOPPED : BROKER_EXIT_FAILED;
}

static int run_service(wchar_t **words)
{
    struct error error = {0};
    bool done;
    if (!words[0]) {
        done = host_run(&error);
    } else if (wcscmp(words[0], L"install") == 0 && !words[1]) {
        done = setup_install(&error);
        if (done)
            puts("The service is installed and running.");
    } else if (wcscmp(words[0], L"uninstall") == 0 && !words[1]) {
        done = setup_uninstall(&error);
        if (done)
            puts("The service is removed.");
    } else {
        return fail_usage();
    }
    if (!done)
        complain(&error);
    return !done;
}

int wmain(int count, wchar_t **words)
{
    const wchar_t *command = count > 1 ? words[1] : L"";
    HANDLE in = GetStdHandle(STD_INPUT_HANDLE), out = GetStdHandle(STD_OUTPUT_HANDLE);
    memory_init();
    /* No error box may wait for a click, and a DLL that is named without a path comes from System32 or not at all. */
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOOPENFILEERRORBOX);
    if (!SetDefaultDllDirectories(LOAD_LIBRARY_SEARCH_SYSTEM32))
        return BROKER_EXIT_FAILED;
    fine_timing_allow();

    if (wcscmp(command, L"run") == 0)
        return run_broker(words + 2);
    if (wcscmp(command, L"service") == 0)
        return run_service(words + 2);
    if (wcscmp(command, L"helper") == 0 && count == 2)
        return worker_serve_standalone(in, out);
    if (wcscmp(command, L"helper") == 0 && count == 3 && wcscmp(words[2], L"--for-broker") == 0)
        return worker_serve_broker(in, out);
    if (wcscmp(command, L"starter") == 0 && count == 3)
        return run_starter(words[2]);
    if (wcscmp(command, L"--version") == 0)
        return puts(WINAPP_UI_VERSION) < 0;
    if (wcscmp(command, L"--help") == 0)
        return fputs(usage, stdout) < 0;
    return fail_usage();
}
