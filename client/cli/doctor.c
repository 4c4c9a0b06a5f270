/* `doctor`: what this machine can do, and what to do about the rest. */
#include "client/cli/program.h"
#include "client/output/std_streams.h"
#include "client/transport/step_run.h"
#include "common/base/text.h"
#include "common/win/endpoint.h"
#include "common/win/token.h"

#include <stdarg.h>
#include <winsvc.h>

enum verdict {
    VERDICT_OK,
    VERDICT_WARN, /* some commands will not work, or not as well */
    VERDICT_FAIL
};

enum {
    MOST_CHECKS = 24
};

struct findings {
    struct arena arena;
    struct finding items[MOST_CHECKS];
    size_t count;
};

static const char *const verdict_names[] = {"ok", "warn", "fail"};

static void note(struct findings *checks, const char *name, enum verdict verdict, const char *advice,
                 const char *format, ...) PRINTF_LIKE(5, 6);

static void note(struct findings *checks, const char *name, enum verdict verdict, const char *advice,
                 const char *format, ...)
{
    struct buffer detail = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&detail, format, arguments);
    va_end(arguments);
    checks->items[checks->count++] =
        (struct finding){name, verdict_names[verdict], arena_text(&checks->arena, buffer_text(&detail)),
                         text_empty(advice) ? NULL : arena_text(&checks->arena, advice)};
    buffer_free(&detail);
}

/* The error's own hint comes before `advice`. */
static void note_error(struct findings *checks, const char *name, enum verdict verdict, const cJSON *error,
                       const char *advice)
{
    note(checks, name, verdict, json_text_or(error, "recoveryHint", advice), "%s", json_text_or(error, "message", ""));
}

static void check_token(struct findings *checks)
{
    const struct token_facts *self = token_own();
    struct error error;
    struct token_facts unconfined = {.session = self->session, .integrity = INTEGRITY_MEDIUM};
    if (admission_may_start_broker(&unconfined, &error))
        note(checks, "session", VERDICT_OK, NULL, "Session %u.", self->session);
    else
        note(checks, "session", VERDICT_FAIL, error.hint, "%s", error.message);

    if (admission_sandboxed(self)) {
        admission_fail_sandboxed(&error);
        note(checks, "integrity", VERDICT_FAIL, error.hint, "%s", error.message);
    } else if (self->elevated) {
        note(checks, "integrity", VERDICT_WARN, "Start the applications under test without elevation.",
             "This prompt is elevated. Under UAC the broker is not, and cannot drive what this prompt starts.");
    } else {
        note(checks, "integrity", VERDICT_OK, NULL, "%s integrity, not elevated.",
             self->integrity >= INTEGRITY_HIGH ? "High" : "Medium");
    }
}

static void check_service(struct findings *checks)
{
    SERVICE_STATUS status;
    SC_HANDLE manager = OpenSCManagerW(NULL, NULL, SC_MANAGER_CONNECT);
    SC_HANDLE service = NULL;
    if (manager)
        service = OpenServiceW(manager, ENDPOINT_SERVICE_NAME, SERVICE_QUERY_STATUS);
    if (!service && GetLastError() == ERROR_SERVICE_DOES_NOT_EXIST)
        note(checks, "service", VERDICT_OK, NULL, "Not installed. Commands start the broker when they need it.");
    else if (!service || !QueryServiceStatus(service, &status))
        note(checks, "service", VERDICT_WARN, "Run 'sc query winapp-ui' from an elevated prompt.",
             "Its state cannot be read (%lu).", GetLastError());
    else if (status.dwCurrentState == SERVICE_RUNNING)
        note(checks, "service", VERDICT_OK, NULL, "Running.");
    else
        note(checks, "service", VERDICT_WARN, "Run 'sc start winapp-ui' from an elevated prompt.",
             "Installed, but not running.");
    if (service)
        CloseServiceHandle(service);
    if (manager)
        CloseServiceHandle(manager);
}

static void check_job(struct findings *checks, DWORD broker_pid)
{
    BOOL in_job = FALSE;
    HANDLE broker = OpenProcess(PROCESS_QUERY_INFORMATION, FALSE, broker_pid);
    if (!broker || !IsProcessInJob(broker, NULL, &in_job))
        note(checks, "job", VERDICT_WARN, "Run doctor again.", "The broker cannot be examined (%lu).", GetLastError());
    else if (in_job)
        note(checks, "job", VERDICT_WARN, "Install the service, or run 'winapp-ui broker start' outside that job.",
             "The broker is in a job, and may be ended with the program that started it.");
    else
        note(checks, "job", VERDICT_OK, NULL, "The broker is in no job, so it outlives its callers.");
    if (broker)
        CloseHandle(broker);
}

static void check_broker(struct findings *checks, const cJSON *status)
{
    const char *version = json_text_or(status, "version", "unknown");
    int pid = json_int(status, "pid");
    if (json_flag(status, "paused"))
        note(checks, "broker", VERDICT_WARN, "Run 'winapp-ui broker resume'.", "PID %d, paused.", pid);
    else
        note(checks, "broker", VERDICT_OK, NULL, "PID %d.", pid);

    if (text_equal(version, WINAPP_UI_VERSION))
        note(checks, "versions", VERDICT_OK, NULL, "Client and broker are both %s.", version);
    else
        note(checks, "versions", VERDICT_WARN, "Run 'winapp-ui broker stop'. The next command starts this version.",
             "The client is " WINAPP_UI_VERSION " and the broker %s.", version);

    check_job(checks, (DWORD)pid);

    if (json_has(status, "storeProblem"))
        note(checks, "state", VERDICT_FAIL, "Fix that or set WINAPP_UI_STATE_DIR, then run 'winapp-ui broker stop'.",
             "Mutations are refused: %s", json_text(status, "storeProblem"));
    else
        note(checks, "state", VERDICT_OK, NULL, "%s", json_text_or(status, "store", ""));
}

static void check_worker(struct findings *checks, const cJSON *found)
{
    const cJSON *problem = json_get(json_get(found, "desktop"), "problem");
    if (problem)
        note_error(checks, "desktop", VERDICT_FAIL, problem, NULL);
    else
        note(checks, "desktop", VERDICT_OK, NULL, "Connected and unlocked.");

    problem = json_get(json_get(found, "provider"), "problem");
    if (problem)
        note(checks, "provider", VERDICT_WARN, "Drive classic controls only, or use Windows 10 1903 or later.",
             "win32. %s", json_text_or(problem, "message", ""));
    else
        note(checks, "provider", VERDICT_OK, NULL, "uia.");

    const char *capture = json_text_or(json_get(found, "capture"), "value", "");
    if (text_equal(capture, "wgc"))
        note(checks, "capture", VERDICT_OK, NULL, "wgc.");
    else
        note(checks, "capture", VERDICT_WARN, "For a window that is drawn on the GPU, use --capture-screen.",
             "%s. Windows.Graphics.Capture is not available.", capture);

    problem = json_get(json_get(found, "encoder"), "problem");
    if (problem)
        note_error(checks, "encoder", VERDICT_WARN, problem, "Install Windows' media features to use 'record'.");
    else
        note(checks, "encoder", VERDICT_OK, NULL, "H.264.");
}

/* Runs a verb, and passes its answer to `judge` (which may be NULL) or records the failure under `name`. */
static bool consult(struct findings *checks, const char *name, const struct verb *verb,
                    void (*judge)(struct findings *, const cJSON *), HANDLE interrupt)
{
    struct link link = {0};
    struct step step = {.verb = verb, .args = cJSON_CreateObject(), .output = "json", .cancel = interrupt};
    /* An owner of its own, so that looking does not renew the caller's turn. */
    if (step_prepare(&step, "winapp-ui doctor"))
        step_run(&step, &link);
    link_close(&link);
    bool answered = !step.error;
    if (!answered)
        note_error(checks, name, VERDICT_FAIL, step.error, "Run 'winapp-broker run' in a console to see why.");
    else if (judge)
        judge(checks, step.value);
    step_free(&step);
    return answered;
}

static void check_broker_and_worker(struct findings *checks, HANDLE interrupt)
{
    if (!consult(checks, "broker", &broker_start_verb, NULL, interrupt))
        return;
    if (consult(checks, "broker", &broker_status_verb, check_broker, interrupt))
        consult(checks, "worker", &capabilities_verb, check_worker, interrupt);
}

static void print_check(const struct finding *check)
{
    enum output_colour colour = COLOUR_RED;
    if (check->status == verdict_names[VERDICT_OK])
        colour = COLOUR_NONE;
    else if (check->status == verdict_names[VERDICT_WARN])
        colour = COLOUR_YELLOW;
    output_line(OUTPUT_DATA, colour, "%-4s  %-9s  %s", check->status, check->name, check->detail);
    if (check->advice)
        output_line(OUTPUT_DATA, COLOUR_NONE, "%17s%s", "", check->advice);
}

int doctor_main(const struct command *command, HANDLE interrupt)
{
    struct findings checks = {0};
    check_token(&checks);
    check_service(&checks);
    check_broker_and_worker(&checks, interrupt);

    bool healthy = true;
    for (size_t i = 0; i < checks.count; i++) {
        healthy &= checks.items[i].status != verdict_names[VERDICT_FAIL];
        if (!command->json)
            print_check(&checks.items[i]);
    }
    cJSON *result = shape_to_json(&doctor_result_shape, &(struct doctor_result){healthy, {checks.items, checks.count}});
    if (command->json)
        output_json(OUTPUT_DATA, result, JSON_INDENTED);
    cJSON_Delete(result);
    arena_free(&checks.arena);
    if (WaitForSingleObject(interrupt, 0) == WAIT_OBJECT_0)
        return EXIT_CANCELLED;
    return !healthy;
}
