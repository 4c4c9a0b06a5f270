#include "tests/e2e/agents.h"

#include "common/win/endpoint.h"
#include "common/win/stream.h"
#include "common/win/token.h"
#include "service/elements/uia/uia.h"

#include <objbase.h>

struct fixture *form_at(const char *place)
{
    return fixture_classic("--scene", "form", "--at", place);
}

struct child *start_submit(const struct fixture *fixture, const char *owner)
{
    return ui_start("invoke", "Submit", ON(fixture), "--provider", "win32", AS(owner));
}

void hold_turn(const char *owner)
{
    assert_success(ui("hold", "--for", "300", AS(owner)));
}

void yield_turn(const char *owner)
{
    assert_success(ui("yield", AS(owner)));
}

void await_waiters(int count)
{
    WAIT_UNTIL(json_int(broker_status(), "queueDepth") == count);
}

cJSON *await_running(const char *verb)
{
    cJSON *first = NULL;
    WAIT_UNTIL(
        text_equal(json_text(first = cJSON_GetArrayItem(json_get(broker_status(), "running"), 0), "verb"), verb));
    return first;
}

DWORD broker_pid(void)
{
    return (DWORD)json_integer(broker_status(), "pid");
}

DWORD worker_pid(DWORD target_pid)
{
    const cJSON *workers = json_get(broker_status(), "workers"), *worker;
    cJSON_ArrayForEach (worker, workers)
        if (json_integer(worker, "targetPid") == target_pid)
            return (DWORD)json_integer(worker, "pid");
    return 0;
}

void end_process(DWORD pid)
{
    HANDLE process = OpenProcess(PROCESS_TERMINATE | SYNCHRONIZE, FALSE, pid);
    assert_non_null(process);
    TerminateProcess(process, 137);
    assert_int_equal(WaitForSingleObject(process, HARNESS_PATIENCE), WAIT_OBJECT_0);
    CloseHandle(process);
}

cJSON *coordination_of(const struct child *child)
{
    return json_get(child->error ? child->error : child->json, "coordination");
}

int journal_count(const char *member, const char *value)
{
    const cJSON *entries = json_get(assert_success(ui("broker", "log", "--json"))->json, "entries"), *entry;
    int count = 0;
    cJSON_ArrayForEach (entry, entries)
        count += text_equal(json_text(entry, member), value);
    return count;
}

struct snapshot take_snapshot(const struct fixture *fixture)
{
    const cJSON *result = assert_success(ui("snapshot", ON(fixture), AS("a")))->json;
    const cJSON *nodes = json_get(json_get(result, "tree"), "nodes"), *node;
    struct snapshot snapshot = {json_text(result, "snapshotId")};
    cJSON_ArrayForEach (node, nodes) {
        if (text_equal(json_text(node, "controlType"), "Edit"))
            snapshot.edit = json_text(node, "token");
        if (text_equal(json_text(node, "name"), "Submit"))
            snapshot.button = json_text(node, "token");
    }
    return snapshot;
}

HANDLE pipe_connect(void)
{
    wchar_t name[ENDPOINT_NAME_SIZE];
    HANDLE pipe;
    endpoint_pipe_name(token_own()->user, token_own()->session, name);
    WAIT_UNTIL((pipe = CreateFileW(name, GENERIC_READ | GENERIC_WRITE, 0, NULL, OPEN_EXISTING, 0, NULL)) !=
               INVALID_HANDLE_VALUE);
    return pipe;
}

void pipe_write(HANDLE pipe, const char *text)
{
    assert_true(stream_write(pipe, text, strlen(text)));
}

cJSON *pipe_reply(HANDLE pipe)
{
    for (;;) {
        struct buffer line = {0};
        char byte = 0;
        DWORD size;
        while (byte != '\n' && ReadFile(pipe, &byte, 1, &size, NULL))
            buffer_append(&line, &byte, size);
        cJSON *message = cJSON_Parse(buffer_text(&line));
        buffer_free(&line);
        if (!json_has(message, "method"))
            return message;
        cJSON_Delete(message);
    }
}

cJSON *pipe_hello(HANDLE pipe)
{
    pipe_write(pipe, "{\"jsonrpc\":\"2.0\",\"id\":0,\"method\":\"hello\",\"params\":{\"protocol\":1}}\n");
    cJSON *hello = json_get(pipe_reply(pipe), "result");
    assert_non_null(hello);
    return hello;
}

HANDLE pipe_run(const char *verb, const char *mode, const char *args)
{
    static int count;
    count++;
    char *line = harness_keep(text_format("{'jsonrpc':'2.0','id':1,'method':'run','params':{'verb':'%s','mode':'%s',"
                                          "'requestId':'%d','args':%s}}\n",
                                          verb, mode, count, args));
    for (char *quote = strchr(line, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    HANDLE pipe = pipe_connect();
    pipe_hello(pipe);
    pipe_write(pipe, line);
    return pipe;
}

const char *reply_code(const cJSON *reply)
{
    return json_text(json_get(json_get(json_get(reply, "error"), "data"), "error"), "code");
}

const char *usual_kind(void)
{
    static const char *kind;
    if (!kind) {
        struct error error;
        CoInitializeEx(NULL, COINIT_MULTITHREADED);
        struct provider *uia = uia_open(&error);
        kind = uia ? "drawn" : "classic";
        uia_close(uia);
    }
    return kind;
}

struct fixture *fixture_usual(const char *scene)
{
    return fixture_start(usual_kind(), ARGS("--scene", scene));
}

void write_file(const char *path, const char *text)
{
    FILE *file = _wfopen(harness_wide(path), L"wb");
    assert_non_null(file);
    fputs(text, file);
    fclose(file);
}

int count_in_files(const char *secret)
{
    WIN32_FIND_DATAW found;
    const wchar_t *wide = harness_wide(secret);
    HANDLE search = FindFirstFileW(harness_wide(harness_format("%s\\state\\session*", harness_state_folder())), &found);
    assert_ptr_not_equal(search, INVALID_HANDLE_VALUE);
    int count = 0;
    do {
        size_t size, length = strlen(secret);
        const char *bytes =
            harness_read_file(harness_format("%s\\state\\%ls", harness_state_folder(), found.cFileName), &size);
        for (size_t at = 0; at + 2 * length <= size; at++)
            count += !memcmp(bytes + at, secret, length) || !memcmp(bytes + at, wide, 2 * length);
    } while (FindNextFileW(search, &found));
    FindClose(search);
    return count;
}
