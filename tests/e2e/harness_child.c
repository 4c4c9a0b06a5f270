/* Child processes with piped streams. */
#include "tests/e2e/harness.h"

struct stream {
    HANDLE pipe, thread;
    struct buffer bytes;
    size_t consumed;
    bool ended;
};

struct running_child {
    struct child child;
    HANDLE input;
    struct stream streams[2];
    cJSON *error_line;
    struct running_child *next;
};

static struct running_child *children;
static SRWLOCK lock = SRWLOCK_INIT;
static CONDITION_VARIABLE arrived = CONDITION_VARIABLE_INIT;
static volatile LONG releasing;

static struct running_child *running(struct child *child)
{
    return (struct running_child *)child;
}

static DWORD WINAPI drain(void *argument)
{
    struct stream *stream = argument;
    char chunk[16384];
    for (bool more = true; more;) {
        DWORD size = 0;
        more = !releasing && ReadFile(stream->pipe, chunk, sizeof chunk, &size, NULL);
        AcquireSRWLockExclusive(&lock);
        buffer_append(&stream->bytes, chunk, size);
        stream->ended = !more;
        ReleaseSRWLockExclusive(&lock);
        WakeAllConditionVariable(&arrived);
    }
    return 0;
}

static void add_argument(struct buffer *line, const char *argument)
{
    if (line->size)
        buffer_add(line, " ");
    if (*argument && !strpbrk(argument, " \t\r\n\"")) {
        buffer_add(line, argument);
        return;
    }
    buffer_add(line, "\"");
    for (size_t slashes = 0;; argument++) {
        if (*argument == '"' || !*argument)
            buffer_repeat(line, '\\', slashes + (*argument == '"'));
        if (!*argument)
            break;
        slashes = *argument == '\\' ? slashes + 1 : 0;
        buffer_append(line, argument, 1);
    }
    buffer_add(line, "\"");
}

/* Applies the settings to this process, for a child to inherit. Returns the settings that undo them. */
static const char *const *apply_environment(const char *const *settings)
{
    size_t count = 0;
    while (settings && settings[count])
        count++;
    const char **undo = harness_keep(memory_new(count + 1, sizeof *undo));
    for (size_t i = 0; i < count; i++) {
        const char *name = harness_format("%.*s", (int)strcspn(settings[i], "="), settings[i]);
        const char *value = strchr(settings[i], '=');
        wchar_t *wide_name = harness_wide(name), *old = harness_keep(wide_environment(wide_name));
        undo[count - 1 - i] = old ? harness_format("%s=%s", name, (char *)harness_keep(wide_to_text(old))) : name;
        SetEnvironmentVariableW(wide_name, value ? harness_wide(value + 1) : NULL);
    }
    return undo;
}

struct child *child_start(const char *program, const char *const *arguments, const char *const *environment)
{
    struct running_child *self = memory_new(1, sizeof *self);
    struct buffer line = {0};
    add_argument(&line, program);
    for (; arguments && *arguments; arguments++)
        add_argument(&line, *arguments);
    self->child.command = harness_keep(buffer_take(&line));

    STARTUPINFOW startup = {.cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES};
    assert_true(CreatePipe(&startup.hStdInput, &self->input, NULL, 1 << 16) &&
                CreatePipe(&self->streams[CHILD_OUT].pipe, &startup.hStdOutput, NULL, 1 << 16) &&
                CreatePipe(&self->streams[CHILD_ERR].pipe, &startup.hStdError, NULL, 1 << 16));
    HANDLE theirs[] = {startup.hStdInput, startup.hStdOutput, startup.hStdError};
    for (size_t i = 0; i < COUNT_OF(theirs); i++)
        SetHandleInformation(theirs[i], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    const char *const *undo = apply_environment(environment);
    PROCESS_INFORMATION process;
    BOOL started = CreateProcessW(NULL, harness_wide(self->child.command), NULL, NULL, TRUE, DETACHED_PROCESS, NULL,
                                  NULL, &startup, &process);
    DWORD failure = GetLastError();
    apply_environment(undo);
    for (size_t i = 0; i < COUNT_OF(theirs); i++)
        CloseHandle(theirs[i]);
    if (!started)
        fail_msg("cannot start %s: error %lu", self->child.command, failure);

    CloseHandle(process.hThread);
    self->child.process = process.hProcess;
    self->child.pid = process.dwProcessId;
    for (size_t i = 0; i < COUNT_OF(self->streams); i++)
        self->streams[i].thread = CreateThread(NULL, 0, drain, &self->streams[i], 0, NULL);
    self->next = children;
    children = self;
    return &self->child;
}

static void report(struct child *child, const char *problem, const char *file, int line)
{
    struct stream *streams = running(child)->streams;
    AcquireSRWLockExclusive(&lock);
    fprintf(stderr, "%s\n  command: %.2000s\n  stdout: %.4000s\n  stderr: %.4000s\n", problem, child->command,
            buffer_text(&streams[CHILD_OUT].bytes), buffer_text(&streams[CHILD_ERR].bytes));
    ReleaseSRWLockExclusive(&lock);
    _fail(file, line);
}

struct child *child_wait(struct child *child)
{
    struct running_child *self = running(child);
    if (child->out)
        return child;
    HANDLE ends[] = {child->process, self->streams[CHILD_OUT].thread, self->streams[CHILD_ERR].thread};
    if (WaitForMultipleObjects((DWORD)COUNT_OF(ends), ends, TRUE, HARNESS_PATIENCE) == WAIT_TIMEOUT)
        report(child, child_running(child) ? "it did not exit" : "it exited, but its output stayed open", __FILE__,
               __LINE__);
    DWORD code;
    GetExitCodeProcess(child->process, &code);
    child->exit_code = (int)code;
    child->out = buffer_text(&self->streams[CHILD_OUT].bytes);
    child->err = buffer_text(&self->streams[CHILD_ERR].bytes);
    child->json = cJSON_ParseWithOpts(child->out, NULL, true);
    self->error_line = cJSON_Parse(strstr(child->err, "{\"error\""));
    child->error = json_get(self->error_line, "error");
    return child;
}

struct child *child_finish(struct child *child)
{
    child_close_input(child);
    return child_wait(child);
}

void child_write(struct child *child, const char *text)
{
    DWORD written;
    if (!WriteFile(running(child)->input, text, (DWORD)strlen(text), &written, NULL))
        report(child, "its stdin is closed", __FILE__, __LINE__);
}

void child_close_input(struct child *child)
{
    if (running(child)->input)
        CloseHandle(running(child)->input);
    running(child)->input = NULL;
}

const char *child_wait_line(struct child *child, enum child_stream which, const char *part)
{
    struct stream *stream = &running(child)->streams[which];
    int64_t deadline = clock_now() + HARNESS_PATIENCE;
    const char *line = NULL;
    AcquireSRWLockExclusive(&lock);
    while (!line || !strstr(line, part)) {
        const char *start = buffer_text(&stream->bytes) + stream->consumed, *end = strchr(start, '\n');
        line = NULL;
        if (end) {
            stream->consumed += (size_t)(end - start) + 1;
            line = harness_format("%.*s", (int)(end - start) - (end > start && end[-1] == '\r'), start);
        } else if (stream->ended || !SleepConditionVariableSRW(&arrived, &lock, clock_until(deadline), 0)) {
            break;
        }
    }
    ReleaseSRWLockExclusive(&lock);
    if (!line)
        report(child, harness_format("no line with \"%s\" came", part), __FILE__, __LINE__);
    return line;
}

const char *child_read_line(struct child *child, enum child_stream stream)
{
    return child_wait_line(child, stream, "");
}

bool child_running(const struct child *child)
{
    return WaitForSingleObject(child->process, 0) == WAIT_TIMEOUT;
}

void child_kill(struct child *child)
{
    TerminateProcess(child->process, 137);
    WaitForSingleObject(child->process, HARNESS_PATIENCE);
}

static void (*system_function(const wchar_t *module, const char *name))(void)
{
    FARPROC function = GetProcAddress(GetModuleHandleW(module), name);
    assert_true(function != NULL);
    return (void (*)(void))function;
}

void child_suspend(struct child *child)
{
    assert_int_equal(((LONG(NTAPI *)(HANDLE))system_function(L"ntdll", "NtSuspendProcess"))(child->process), 0);
}

void child_resume(struct child *child)
{
    assert_int_equal(((LONG(NTAPI *)(HANDLE))system_function(L"ntdll", "NtResumeProcess"))(child->process), 0);
}

/* A console delivers Ctrl+C by starting a thread at CtrlRoutine. Doing the same reaches this one process only. */
void child_interrupt(struct child *child)
{
    LPTHREAD_START_ROUTINE routine = (LPTHREAD_START_ROUTINE)system_function(L"kernelbase", "CtrlRoutine");
    HANDLE thread = CreateRemoteThread(child->process, NULL, 0, routine, (void *)CTRL_C_EVENT, 0, NULL);
    assert_non_null(thread);
    CloseHandle(thread);
}

void child_release_all(void)
{
    InterlockedExchange(&releasing, true);
    while (children) {
        struct running_child *self = children;
        children = self->next;
        child_kill(&self->child);
        child_close_input(&self->child);
        for (size_t i = 0; i < COUNT_OF(self->streams); i++) {
            struct stream *stream = &self->streams[i];
            /* A grandchild may still hold the other end. */
            while (WaitForSingleObject(stream->thread, 10) == WAIT_TIMEOUT)
                CancelIoEx(stream->pipe, NULL);
            CloseHandle(stream->thread);
            CloseHandle(stream->pipe);
            buffer_free(&stream->bytes);
        }
        CloseHandle(self->child.process);
        cJSON_Delete(self->child.json);
        cJSON_Delete(self->error_line);
        free(self);
    }
    InterlockedExchange(&releasing, false);
}

struct child *child_check_exit(struct child *child, int code, const char *file, int line)
{
    if (child_finish(child)->exit_code != code)
        report(child, harness_format("exit code %d, expected %d", child->exit_code, code), file, line);
    return child;
}

struct child *child_check_error(struct child *child, const char *code, const char *file, int line)
{
    if (!text_equal(json_text(child_finish(child)->error, "code"), code))
        report(child, harness_format("expected the error %s", code), file, line);
    return child_check_exit(child, text_equal(code, "cancelled") ? 130 : 1, file, line);
}

struct child *child_check_contains(struct child *child, enum child_stream stream, const char *part, const char *file,
                                   int line)
{
    child_finish(child);
    if (!strstr(stream == CHILD_OUT ? child->out : child->err, part))
        report(child, harness_format("expected \"%s\" on %s", part, stream == CHILD_OUT ? "stdout" : "stderr"), file,
               line);
    return child;
}
