/* Measures what only a client on the pipe itself can: handoff, the cost of a queue, idle CPU and memory. Prints JSON.
 */
#include "client/transport/link.h"
#include "common/base/memory.h"
#include "common/base/text.h"

#include <psapi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <winternl.h>

enum {
    MAX_WAITERS = 64,
    SAMPLES = 200,
    IDLE_MS = 3000
};

static struct link links[MAX_WAITERS + 1];

static double now_ms(void)
{
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return 1000.0 * (double)ticks.QuadPart / (double)rate.QuadPart;
}

static void send_verb(int owner, const char *verb)
{
    static int count;
    bool hold = text_equal(verb, "hold");
    char *text = text_format(
        "{\"verb\":\"%s\",\"mode\":\"%s\",\"requestId\":\"%lu-%d\",\"args\":{%s\"owner\":\"probe-%d\"}}", verb,
        hold ? "TurnShared" : "None", GetCurrentProcessId(), ++count, hold ? "\"for\":300," : "", owner);
    link_send(&links[owner], rpc_request(1, "run", cJSON_Parse(text)));
    free(text);
}

/* A NULL `method` waits for the reply. */
static void await(int owner, const char *method)
{
    for (bool arrived = false; !arrived;) {
        struct frame frame;
        if (link_receive(&links[owner], NULL, 60000, &frame) != LINK_FRAME || json_has(frame.message, "error"))
            exit(1);
        arrived = text_equal(json_text(frame.message, "method"), method);
        cJSON_Delete(frame.message);
    }
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *samples)
{
    qsort(samples, SAMPLES, sizeof *samples, compare);
    return samples[SAMPLES / 2];
}

static void join_queue(int owner)
{
    send_verb(owner, "hold");
    await(owner, "queued");
}

/* The owners go round, so the queue keeps its length. A yield by someone who holds nothing is the no-op. */
static void measure_handoff(cJSON *result, int waiters)
{
    double handoffs[SAMPLES], trips[SAMPLES];
    int holder = 0;
    send_verb(holder, "hold");
    await(holder, NULL);
    for (int owner = 1; owner <= waiters; owner++)
        join_queue(owner);
    for (int i = 0; i < SAMPLES + waiters; i++) {
        int next = (holder + 1) % (waiters + 1);
        double began = now_ms();
        send_verb(holder, "yield");
        await(next, "started");
        handoffs[i % SAMPLES] = now_ms() - began;
        await(next, NULL);
        await(holder, NULL);

        began = now_ms();
        send_verb(holder, "yield");
        await(holder, NULL);
        trips[i % SAMPLES] = now_ms() - began;
        if (i < SAMPLES)
            join_queue(holder);
        holder = next;
    }
    send_verb(holder, "yield");
    await(holder, NULL);
    json_set_integer(result, "waiters", waiters);
    json_set_real(result, "handoffMs", median(handoffs));
    json_set_real(result, "noOpMs", median(trips));
}

static double median_no_op(void)
{
    double trips[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        double began = now_ms();
        send_verb(0, "yield");
        await(0, NULL);
        trips[i] = now_ms() - began;
    }
    return median(trips);
}

/* A quarter each: silent, stopped in mid-line, never reading its replies, and past the size limit. */
static double slowdown_beside_rude_clients(void)
{
    static char flood[FRAME_REQUEST_LIMIT + 1];
    double usual = median_no_op();
    DWORD written;
    memset(flood, 'x', sizeof flood);
    for (int owner = 1; owner <= MAX_WAITERS; owner++) {
        for (int i = 0; owner % 4 == 1 && i < 3000; i++)
            send_verb(owner, "yield");
        struct link *link = &links[owner];
        if (owner % 4 >= 2 && !WriteFile(link->pipe, flood, owner % 4 == 2 ? 10 : sizeof flood, NULL, &link->write))
            GetOverlappedResult(link->pipe, &link->write, &written, TRUE);
    }
    Sleep(IDLE_MS / 3);
    return median_no_op() / usual;
}

static double processor_ms(HANDLE process)
{
    FILETIME created, exited, kernel, user;
    GetProcessTimes(process, &created, &exited, &kernel, &user);
    return ((double)kernel.dwLowDateTime + user.dwLowDateTime) / 10000;
}

/* Wine's other counts give the size of the handle table, and not how much of it is in use. */
static int count_handles(DWORD pid)
{
    enum {
        SYSTEM_EXTENDED_HANDLE_INFORMATION = 64,
        MOST_HANDLES = 1000000
    };
    struct {
        ULONG_PTR count, reserved;
        struct {
            ULONG_PTR object, pid, value, details[2];
        } handles[MOST_HANDLES];
    } *table = memory_new(1, sizeof *table);
    int count = 0;
    NtQuerySystemInformation((SYSTEM_INFORMATION_CLASS)SYSTEM_EXTENDED_HANDLE_INFORMATION, table, sizeof *table, NULL);
    for (size_t i = 0; i < table->count; i++)
        count += table->handles[i].pid == pid;
    free(table);
    return count;
}

static cJSON *describe_process(DWORD pid)
{
    PROCESS_MEMORY_COUNTERS memory = {sizeof memory};
    HANDLE process = OpenProcess(PROCESS_QUERY_INFORMATION | PROCESS_VM_READ, FALSE, pid);
    K32GetProcessMemoryInfo(process, &memory, sizeof memory);
    CloseHandle(process);

    static char table[4 * 1024 * 1024];
    cJSON *json = cJSON_CreateObject();
    NtQuerySystemInformation(SystemProcessInformation, table, sizeof table, NULL);
    for (const SYSTEM_PROCESS_INFORMATION *entry = (void *)table;;
         entry = (const void *)((const char *)entry + entry->NextEntryOffset)) {
        if ((uintptr_t)entry->UniqueProcessId == pid) {
            json_set_integer(json, "threads", entry->NumberOfThreads);
        }
        if (!entry->NextEntryOffset)
            break;
    }
    json_set_integer(json, "handles", count_handles(pid));
    json_set_real(json, "megabytes", (double)memory.WorkingSetSize / 1e6);
    return json;
}

static cJSON *measure_turns(void)
{
    struct error error;
    for (size_t i = 0; i < COUNT_OF(links); i++)
        if (!link_open(&links[i], true, &error))
            exit(1);
    cJSON *result = cJSON_CreateObject(), *handoffs = json_set(result, "handoffs", cJSON_CreateArray());
    measure_handoff(json_add_object(handoffs), 1);
    measure_handoff(json_add_object(handoffs), 6);
    measure_handoff(json_add_object(handoffs), MAX_WAITERS);

    HANDLE broker = OpenProcess(PROCESS_QUERY_INFORMATION, FALSE, (DWORD)json_integer(links[0].hello, "pid"));
    Sleep(IDLE_MS / 6);
    double before = processor_ms(broker);
    Sleep(IDLE_MS);
    json_set_real(result, "idleCpuMs", processor_ms(broker) - before);
    CloseHandle(broker);
    json_set_real(result, "rudeSlowdown", slowdown_beside_rude_clients());
    return result;
}

/* With a PID, describes that process instead. */
int main(int count, char **words)
{
    struct buffer text = {0};
    json_write(&text, count > 1 ? describe_process(strtoul(words[1], NULL, 10)) : measure_turns(), JSON_COMPACT);
    puts(text.data);
    buffer_free(&text);
    return 0;
}
