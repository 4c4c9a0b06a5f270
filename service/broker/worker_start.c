#include "service/broker/worker_start.h"

#include "common/base/memory.h"
#include "common/win/spawn.h"
#include "common/win/trace.h"
#include "service/digest.h"

#include <stdlib.h>
#include <wchar.h>

enum {
    PIPE_BUFFER_SIZE = 1024 * 1024
};

struct start {
    struct completion completion;
    HANDLE loop;
    int (*thread_main)(HANDLE in, HANDLE out);
    void (*done)(void *context, const struct started_worker *started);
    void *context;
    struct started_worker result;
};

struct thread_start {
    int (*main)(HANDLE in, HANDLE out);
    HANDLE ends[2];
};

static void close_handle(HANDLE handle)
{
    if (handle && handle != INVALID_HANDLE_VALUE)
        CloseHandle(handle);
}

/* Anonymous pipes cannot be overlapped, so this is a named one whose only instance we take ourselves. */
static bool make_pipe(HANDLE loop, bool to_worker, HANDLE *ours, HANDLE *theirs)
{
    unsigned long long unique;
    wchar_t name[64];
    digest_random(&unique, sizeof unique);
    swprintf(name, COUNT_OF(name), L"\\\\.\\pipe\\winapp-worker-%016llx", unique);
    DWORD access = (to_worker ? PIPE_ACCESS_OUTBOUND : PIPE_ACCESS_INBOUND) | FILE_FLAG_OVERLAPPED;
    *ours = CreateNamedPipeW(name, access | FILE_FLAG_FIRST_PIPE_INSTANCE, PIPE_REJECT_REMOTE_CLIENTS, 1,
                             PIPE_BUFFER_SIZE, PIPE_BUFFER_SIZE, 0, NULL);
    if (*ours == INVALID_HANDLE_VALUE)
        return false;
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    *theirs = CreateFileW(name, to_worker ? GENERIC_READ : GENERIC_WRITE, 0, &inherited, OPEN_EXISTING, 0, NULL);
    if (*theirs == INVALID_HANDLE_VALUE)
        return false;
    return loop_attach(loop, *ours);
}

static HANDLE make_job(void)
{
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {0};
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    HANDLE job = CreateJobObjectW(NULL, NULL);
    if (job && !SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits)) {
        CloseHandle(job);
        return NULL;
    }
    return job;
}

/* The process is born inside its job, so there is no instant at which the broker's death would orphan it. */
static void start_process(struct started_worker *result, HANDLE ends[2])
{
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 2, 0, &size);
    STARTUPINFOEXW startup = {.lpAttributeList = memory_new(size, 1)};
    startup.StartupInfo = (STARTUPINFOW){sizeof startup, .dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK,
                                         .hStdInput = ends[0], .hStdOutput = ends[1]};
    wchar_t *path = spawn_sibling_path(L"winapp-broker.exe");
    wchar_t command_line[] = L"winapp-broker helper --for-broker";
    PROCESS_INFORMATION process;

    LPPROC_THREAD_ATTRIBUTE_LIST list = startup.lpAttributeList;
    result->job = make_job();
    bool has_list = InitializeProcThreadAttributeList(list, 2, 0, &size);
    bool going = has_list && result->job;
    if (going)
        going =
            UpdateProcThreadAttribute(list, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, ends, 2 * sizeof(HANDLE), NULL, NULL);
    if (going)
        going = UpdateProcThreadAttribute(list, 0, PROC_THREAD_ATTRIBUTE_JOB_LIST, &result->job, sizeof(HANDLE), NULL,
                                          NULL);
    if (going)
        going = CreateProcessW(path, command_line, NULL, NULL, TRUE, EXTENDED_STARTUPINFO_PRESENT | DETACHED_PROCESS,
                               NULL, NULL, &startup.StartupInfo, &process);
    if (going) {
        CloseHandle(process.hThread);
        result->exit = process.hProcess;
        result->process = (struct process_id){process.dwProcessId, process_start_time(process.hProcess)};
    }
    if (has_list)
        DeleteProcThreadAttributeList(list);
    free(startup.lpAttributeList);
    free(path);
}

static DWORD WINAPI run_thread(void *context)
{
    struct thread_start start = *(struct thread_start *)context;
    free(context);
    return (DWORD)start.main(start.ends[0], start.ends[1]);
}

static void start_thread(struct start *start, HANDLE ends[2])
{
    struct thread_start *thread = memory_new(1, sizeof *thread);
    *thread = (struct thread_start){start->thread_main, {ends[0], ends[1]}};
    start->result.exit = CreateThread(NULL, 0, run_thread, thread, 0, NULL);
    start->result.process.pid = GetCurrentProcessId();
    if (start->result.exit)
        ends[0] = ends[1] = NULL;
    else
        free(thread);
}

static void CALLBACK run_start(PTP_CALLBACK_INSTANCE instance, void *context)
{
    (void)instance;
    struct start *start = context;
    HANDLE ends[2] = {NULL, NULL};
    bool has_pipes = make_pipe(start->loop, true, &start->result.to_worker, &ends[0]);
    if (has_pipes)
        has_pipes = make_pipe(start->loop, false, &start->result.from_worker, &ends[1]);
    if (has_pipes) {
        if (start->thread_main)
            start_thread(start, ends);
        else
            start_process(&start->result, ends);
    }
    if (!start->result.exit)
        trace("failed: Cannot start a worker: %lu", GetLastError());
    close_handle(ends[0]);
    close_handle(ends[1]);
    loop_post(start->loop, &start->completion);
}

static void finish_start(struct completion *completion, DWORD size, bool succeeded)
{
    (void)size;
    (void)succeeded;
    struct start *start = CONTAINING_RECORD(completion, struct start, completion);
    if (!start->result.exit) {
        close_handle(start->result.to_worker);
        close_handle(start->result.from_worker);
        close_handle(start->result.job);
    }
    start->done(start->context, start->result.exit ? &start->result : NULL);
    free(start);
}

void worker_start(HANDLE loop, int (*thread_main)(HANDLE in, HANDLE out),
                  void (*done)(void *context, const struct started_worker *started), void *context)
{
    struct start *start = memory_new(1, sizeof *start);
    *start = (struct start){.completion.callback = finish_start, loop, thread_main, done, context};
    if (!TrySubmitThreadpoolCallback(run_start, start, NULL))
        loop_post(loop, &start->completion);
}
