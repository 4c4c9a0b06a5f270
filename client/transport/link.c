#include "client/transport/link.h"

#include "client/transport/broker_start.h"
#include "common/win/clock.h"
#include "common/win/endpoint.h"
#include "common/win/token.h"
#include "common/win/wide.h"

enum {
    CONNECT_MS = 15000,
    RETRY_MS = 10,
    READ_SIZE = 256 * 1024
};

void link_adopt(struct link *link, HANDLE pipe)
{
    link->pipe = pipe;
    link->read.hEvent = CreateEventW(NULL, TRUE, FALSE, NULL);
    link->write.hEvent = CreateEventW(NULL, TRUE, FALSE, NULL);
    link->reader = (struct frame_reader){.limit = FRAME_REPLY_LIMIT, .payloads = true};
}

void link_close(struct link *link)
{
    DWORD size;
    if (link->reading) {
        bool cancelled = CancelIoEx(link->pipe, &link->read);
        if (cancelled || GetLastError() == ERROR_NOT_FOUND)
            GetOverlappedResult(link->pipe, &link->read, &size, TRUE);
    }
    if (link->pipe) {
        CloseHandle(link->pipe);
        CloseHandle(link->read.hEvent);
        CloseHandle(link->write.hEvent);
    }
    frame_reader_free(&link->reader);
    cJSON_Delete(link->hello);
    *link = (struct link){.foreign_user = link->foreign_user, .foreign_session = link->foreign_session};
}

bool link_send(struct link *link, cJSON *message)
{
    struct buffer bytes = {0};
    DWORD size;
    frame_write(&bytes, message, NULL, 0);
    bool sent = WriteFile(link->pipe, bytes.data, (DWORD)bytes.size, NULL, &link->write);
    if (!sent && GetLastError() == ERROR_IO_PENDING)
        sent = GetOverlappedResult(link->pipe, &link->write, &size, TRUE);
    buffer_free(&bytes);
    return sent;
}

enum link_wait link_receive(struct link *link, HANDLE interrupt, DWORD timeout_ms, struct frame *frame)
{
    HANDLE waits[] = {interrupt, link->read.hEvent};
    struct error garbled;
    for (;;) {
        /* The reader may move its buffer, so it is left alone while the system is filling it. */
        if (!link->reading) {
            enum frame_status status = frame_next(&link->reader, frame, &garbled);
            if (status != FRAME_INCOMPLETE)
                return status == FRAME_READY ? LINK_FRAME : LINK_ENDED;
            char *room = buffer_reserve(&link->reader.input, READ_SIZE);
            bool done = ReadFile(link->pipe, room, READ_SIZE, NULL, &link->read);
            if (!done && GetLastError() != ERROR_IO_PENDING)
                return LINK_ENDED;
            link->reading = true;
        }
        DWORD count = interrupt ? 2 : 1, size;
        if (WaitForMultipleObjects(count, waits + 2 - count, FALSE, timeout_ms) != WAIT_OBJECT_0 + count - 1)
            return LINK_INTERRUPTED;
        link->reading = false;
        if (!GetOverlappedResult(link->pipe, &link->read, &size, FALSE))
            return LINK_ENDED;
        buffer_commit(&link->reader.input, size);
    }
}

/* Anyone can create a pipe of any name, so nothing is sent until its maker is known. */
static bool check_server(const struct link *link, struct error *error)
{
    ULONG pid;
    struct token_facts server = {0};
    if (link->foreign_user) {
        if (token_owns_object(link->foreign_user, link->pipe))
            return true;
        return error_set(error, ERR_ACCESS_DENIED, "That session's pipe does not belong to its user.");
    }
    if (GetNamedPipeServerProcessId(link->pipe, &pid) && token_owns_object(token_own()->user, link->pipe))
        token_read_process(pid, &server);
    return admission_of_server(token_own(), &server, error);
}

enum attempt {
    ATTEMPT_SUCCEEDED,
    ATTEMPT_NOBODY_THERE,
    ATTEMPT_FAILED
};

static enum attempt greet(struct link *link, int64_t until, struct error *error)
{
    struct frame frame;
    if (!check_server(link, error)) /* A broker that has just died fails the check too. */
        return PeekNamedPipe(link->pipe, NULL, 0, NULL, NULL, NULL) ? ATTEMPT_FAILED : ATTEMPT_NOBODY_THERE;
    cJSON *params = cJSON_CreateObject();
    json_set_integer(params, "protocol", PROTOCOL_VERSION);
    json_set_text(params, "version", WINAPP_UI_VERSION);
    /* If this fails, the broker may still have left a reason to read. */
    link_send(link, rpc_request(0, "hello", params));

    enum link_wait wait = link_receive(link, NULL, clock_until(until), &frame);
    if (wait == LINK_ENDED)
        return ATTEMPT_NOBODY_THERE;
    if (wait == LINK_INTERRUPTED) {
        error_set(error, ERR_COORDINATION_UNAVAILABLE, "The broker does not answer.");
        error_hint(error, "If no debugger has stopped it, end winapp-broker.exe and try again.");
        return ATTEMPT_FAILED;
    }
    link->hello = json_take(frame.message, "result");
    link->mark = json_integer(link->hello, "mark");
    if (!link->hello)
        error_from_json(error, json_get(json_get(json_get(frame.message, "error"), "data"), "error"));
    cJSON_Delete(frame.message);
    return link->hello ? ATTEMPT_SUCCEEDED : ATTEMPT_FAILED;
}

static enum attempt attempt_to_connect(struct link *link, int64_t until, struct error *error)
{
    wchar_t name[ENDPOINT_NAME_SIZE];
    const struct token_facts *self = token_own();
    endpoint_pipe_name(link->foreign_user ? link->foreign_user : self->user,
                       link->foreign_user ? link->foreign_session : self->session, name);
    /* GENERIC_WRITE would also ask for the right to add pipe instances. The server may identify us, not be us. */
    const DWORD access = FILE_GENERIC_READ | FILE_WRITE_DATA;
    const DWORD flags = FILE_FLAG_OVERLAPPED | SECURITY_SQOS_PRESENT | SECURITY_IDENTIFICATION;
    HANDLE pipe;
    while ((pipe = CreateFileW(name, access, 0, NULL, OPEN_EXISTING, flags, NULL)) == INVALID_HANDLE_VALUE) {
        DWORD reason = GetLastError();
        if (reason == ERROR_FILE_NOT_FOUND)
            return ATTEMPT_NOBODY_THERE;
        if (reason != ERROR_PIPE_BUSY || !clock_until(until)) {
            wide_fail(error, ERR_COORDINATION_UNAVAILABLE, reason, "Cannot open the broker's pipe");
            return ATTEMPT_FAILED;
        }
        /* The clients of a dead broker keep its name alive, with every instance taken. */
        if (!link->foreign_user && !broker_is_running())
            return ATTEMPT_NOBODY_THERE;
        WaitNamedPipeW(name, 10 * RETRY_MS);
    }
    link_adopt(link, pipe);
    enum attempt attempt = greet(link, until, error);
    if (attempt != ATTEMPT_SUCCEEDED)
        link_close(link);
    return attempt;
}

bool link_open(struct link *link, bool may_start, struct error *error)
{
    char instance[INSTANCE_SIZE];
    if (!endpoint_instance(instance, error))
        return false;
    if (admission_sandboxed(token_own()))
        return admission_fail_sandboxed(error);

    int64_t until = clock_now() + CONNECT_MS;
    for (int round = 0;; round++) {
        enum attempt attempt = attempt_to_connect(link, until, error);
        if (attempt != ATTEMPT_NOBODY_THERE)
            return attempt == ATTEMPT_SUCCEEDED;
        if (!clock_until(until)) {
            error_set(error, ERR_COORDINATION_UNAVAILABLE, "No broker came up within %d s.", CONNECT_MS / 1000);
            return error_hint(error, "Run 'winapp-broker run' in a console to see why.");
        }
        if (round > 0)
            Sleep(RETRY_MS);
        if (may_start) {
            if (!broker_start(until, error))
                return false;
        } else if (link->foreign_user || !broker_is_running()) {
            error_set(error, ERR_BROKER_NOT_RUNNING, "No broker is running.");
            return error_hint(error, "The next command starts one, as does 'winapp-ui broker start'.");
        }
    }
}

bool link_check_protocol(const struct link *link, struct error *error)
{
    if (json_integer(link->hello, "protocol") == PROTOCOL_VERSION)
        return true;
    error_set(error, ERR_BROKER_INCOMPATIBLE,
              "The running broker (version %s) speaks protocol %d, and this client (version " WINAPP_UI_VERSION
              ") speaks %d.",
              json_text_or(link->hello, "version", "unknown"), json_int(link->hello, "protocol"), PROTOCOL_VERSION);
    return error_hint(error, "Use the winapp-ui that came with it, or run 'winapp-ui broker stop' and try again.");
}
