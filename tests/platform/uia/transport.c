/* A round trip: the request lies in shared memory, and a sent message runs it on the application's UI thread. */
#include "tests/platform/uia/core.h"

enum {
    SERVED = 1
};

struct exchange {
    struct request request;
    HRESULT result;
    size_t size, released_size;
    char bytes[]; /* the arguments and the numbers of released objects, and then the answer */
};

struct channel {
    HANDLE mapping;
    struct exchange *exchange;
    LPARAM serial;
    WPARAM pid;
    struct channel *next;
};

/* Each side keeps its idle channels; a channel in use belongs to one call. */
static struct channel *client_channels, *server_channels;
static SRWLOCK lock = SRWLOCK_INIT;

static struct releases {
    HWND server;
    struct buffer numbers;
    struct releases *next;
} *untold_releases;

/* Needs the lock. */
static struct buffer *untold_to(HWND server)
{
    struct releases **link = &untold_releases;
    while (*link && (*link)->server != server)
        link = &(*link)->next;
    if (!*link)
        *link = memory_new(1, sizeof **link);
    (*link)->server = server;
    return &(*link)->numbers;
}

void transport_release(struct node node)
{
    if (!node.object || !node_is_remote(node))
        return;
    AcquireSRWLockExclusive(&lock);
    buffer_append(untold_to(node.server), &node.object, sizeof node.object);
    ReleaseSRWLockExclusive(&lock);
}

static void tell_releases(struct exchange *exchange)
{
    AcquireSRWLockExclusive(&lock);
    struct buffer *numbers = untold_to(exchange->request.node.server);
    exchange->released_size = numbers->size;
    memcpy(exchange->bytes + exchange->size, buffer_text(numbers), numbers->size);
    buffer_clear(numbers);
    ReleaseSRWLockExclusive(&lock);
}

static void hold_nodes(const struct value *value, size_t size)
{
    for (const char *end = (const char *)value + size; (const char *)value < end; value = value_next(value)) {
        const struct node *nodes = value_bytes(value);
        bool has_nodes = value->type == VALUE_NODE || value->type == VALUE_NODES;
        for (size_t i = 0; has_nodes && i < value->size / sizeof *nodes; i++)
            if (nodes[i].server == server_window)
                objects_count_holders(nodes[i].object, 1);
    }
}

/* A request that is served inside another releases nothing, since the outer one may be using it. */
static HRESULT answer_and_hold(const struct exchange *exchange, struct buffer *answer)
{
    static int depth;
    const int64_t *released = (const int64_t *)(exchange->bytes + exchange->size);
    depth++;
    for (size_t i = 0; depth == 1 && i < exchange->released_size / sizeof *released; i++)
        objects_count_holders(released[i], -1);
    int64_t first_new = objects_next_number();
    HRESULT result = tree_answer(&exchange->request, (const struct value *)exchange->bytes, answer);
    if (SUCCEEDED(result))
        hold_nodes(value_first(answer), answer->size);
    objects_forget_unheld(first_new);
    depth--;
    return result;
}

static struct channel *open_channel(WPARAM pid, LPARAM serial, bool create)
{
    wchar_t name[80];
    swprintf(name, COUNT_OF(name), L"Local\\uia-stand-in-%llu-%lld", pid, serial);
    HANDLE mapping = create ? CreateFileMappingW(INVALID_HANDLE_VALUE, NULL, PAGE_READWRITE, 0, CHANNEL_SIZE, name)
                            : OpenFileMappingW(FILE_MAP_WRITE, FALSE, name);
    if (!mapping)
        return NULL;
    struct channel *channel = memory_new(1, sizeof *channel);
    *channel = (struct channel){mapping, MapViewOfFile(mapping, FILE_MAP_WRITE, 0, 0, 0), serial, pid, NULL};
    return channel;
}

static void close_channel(struct channel *channel)
{
    UnmapViewOfFile(channel->exchange);
    CloseHandle(channel->mapping);
    free(channel);
}

LRESULT transport_serve(WPARAM pid, LPARAM serial)
{
    struct channel **link = &server_channels, *channel;
    for (int kept = 0; (channel = *link) != NULL && (channel->pid != pid || channel->serial != serial); kept++) {
        if (kept < 8) {
            link = &channel->next;
        } else {
            *link = channel->next;
            close_channel(channel);
        }
    }
    if (channel)
        *link = channel->next;
    else if (!(channel = open_channel(pid, serial, false)))
        return 0;

    struct exchange *exchange = channel->exchange;
    struct buffer answer = {0};
    exchange->result = answer_and_hold(exchange, &answer);
    if (SUCCEEDED(exchange->result) && answer.size > CHANNEL_SIZE - sizeof *exchange)
        exchange->result = E_OUTOFMEMORY;
    exchange->size = SUCCEEDED(exchange->result) ? answer.size : 0;
    memcpy(exchange->bytes, buffer_text(&answer), exchange->size);
    buffer_free(&answer);
    channel->next = server_channels;
    server_channels = channel;
    return SERVED;
}

HRESULT transport_send(HWND window, UINT message, WPARAM wparam, LPARAM lparam, int64_t deadline, LRESULT *result)
{
    *result = 0;
    InterlockedIncrement(&counters->round_trips);
    if (SendMessageTimeoutW(window, message, wparam, lparam, SMTO_BLOCK, clock_until(deadline) + 1,
                            (DWORD_PTR *)result))
        return S_OK;
    return IsWindow(window) ? E_TIMED_OUT : E_GONE;
}

static HRESULT ask_server(const struct request *request, const struct value *arguments, size_t size, struct buffer *out)
{
    static LONG64 opened;
    AcquireSRWLockExclusive(&lock);
    struct channel *channel = client_channels;
    if (channel)
        client_channels = channel->next;
    ReleaseSRWLockExclusive(&lock);
    if (!channel)
        channel = open_channel(GetCurrentProcessId(), clock_now() * 4096 + InterlockedIncrement64(&opened), true);
    if (!channel)
        return E_OUTOFMEMORY;
    struct exchange *exchange = channel->exchange;
    exchange->request = *request;
    exchange->size = size;
    if (size)
        memcpy(exchange->bytes, arguments, size);
    tell_releases(exchange);

    LRESULT served;
    HRESULT result =
        transport_send(request->node.server, WM_APP, channel->pid, channel->serial, request->deadline, &served);
    if (served != SERVED) {
        close_channel(channel); /* The application may still write its answer there. */
        return FAILED(result) ? result : E_GONE;
    }
    result = exchange->result;
    buffer_append(out, exchange->bytes, exchange->size);
    AcquireSRWLockExclusive(&lock);
    channel->next = client_channels;
    client_channels = channel;
    ReleaseSRWLockExclusive(&lock);
    return result;
}

HRESULT transport_ask(const struct request *request, const struct value *arguments, size_t size, struct buffer *out)
{
    /* What lies beside a top-level window is no business of that window's application. */
    struct node node = request->node;
    bool moves_away = (request->operation == OP_WALK || request->operation == OP_STEP) && node_is_window(node) &&
                      request->id <= NavigateDirection_PreviousSibling;
    bool leaves_application = moves_away && GetAncestor(node.window, GA_ROOT) == node.window;
    if (node_is_remote(node) && !leaves_application)
        return ask_server(request, arguments, size, out);
    return tree_answer(request, arguments, out);
}
