#include "service/broker/channel.h"

#include "common/base/memory.h"

#include <stdlib.h>

enum {
    READ_SIZE = 64 * 1024,
    LARGEST_KEPT_BUFFER = 256 * 1024
};

struct channel {
    HANDLE loop, in, out;
    const struct channel_events *events; /* NULL once closed */
    void *context;
    struct frame_reader reader;
    struct completion read, write;
    bool reading, writing; /* the kernel or a callback is using the channel, so it may not be freed */
    bool deaf;             /* the other side reads no more */
    bool cut_off;
    DWORD read_at_once;
    struct buffer in_flight, backlog;
};

static void free_if_finished(struct channel *channel)
{
    if (channel->events || channel->reading || channel->writing)
        return;
    frame_reader_free(&channel->reader);
    buffer_free(&channel->in_flight);
    buffer_free(&channel->backlog);
    free(channel);
}

static void start_read(struct channel *channel)
{
    channel->read.overlapped = (OVERLAPPED){0};
    char *room = buffer_reserve(&channel->reader.input, READ_SIZE);
    DWORD size = 0;
    bool done = ReadFile(channel->in, room, READ_SIZE, &size, &channel->read.overlapped);
    if (!done && GetLastError() == ERROR_IO_PENDING)
        return;
    /* Even data that is already there goes through the port, so that a flood cannot starve the others. */
    channel->read_at_once = size;
    channel->cut_off |= !done;
    loop_post(channel->loop, &channel->read);
}

static void deliver_frames(struct channel *channel)
{
    struct frame frame;
    struct error error;
    enum frame_status status;
    while (channel->events && (status = frame_next(&channel->reader, &frame, &error)) != FRAME_INCOMPLETE) {
        if (status == FRAME_BAD) {
            channel->events->refused(channel->context, &error);
        } else {
            channel->events->received(channel->context, &frame);
            cJSON_Delete(frame.message);
        }
    }
}

static void read_done(struct completion *completion, DWORD size, bool succeeded)
{
    struct channel *channel = CONTAINING_RECORD(completion, struct channel, read);
    bool open = succeeded && !channel->cut_off;
    if (open) {
        buffer_commit(&channel->reader.input, size + channel->read_at_once);
        channel->read_at_once = 0;
        deliver_frames(channel);
    }
    if (channel->events && open && !channel->cut_off) {
        start_read(channel);
        return;
    }
    if (channel->events)
        channel->events->ended(channel->context);
    channel->reading = false;
    free_if_finished(channel);
}

static void start_write(struct channel *channel)
{
    if (channel->in_flight.capacity > LARGEST_KEPT_BUFFER)
        buffer_free(&channel->in_flight);
    struct buffer spent = channel->in_flight;
    channel->in_flight = channel->backlog;
    channel->backlog = spent;
    buffer_clear(&channel->backlog);

    channel->write.overlapped = (OVERLAPPED){0};
    if (WriteFile(channel->out, channel->in_flight.data, (DWORD)channel->in_flight.size, NULL,
                  &channel->write.overlapped))
        return;
    channel->writing = GetLastError() == ERROR_IO_PENDING;
    channel->deaf = !channel->writing;
}

static void write_done(struct completion *completion, DWORD size, bool succeeded)
{
    (void)size;
    struct channel *channel = CONTAINING_RECORD(completion, struct channel, write);
    channel->writing = false;
    channel->deaf |= !succeeded;
    if (channel->events && !channel->deaf && channel->backlog.size)
        start_write(channel);
    free_if_finished(channel);
}

struct channel *channel_open(HANDLE loop, HANDLE in, HANDLE out, struct frame_reader reader,
                             const struct channel_events *events, void *context)
{
    struct channel *channel = memory_new(1, sizeof *channel);
    *channel = (struct channel){loop, in, out, events, context, reader, .reading = true};
    channel->read.callback = read_done;
    channel->write.callback = write_done;
    start_read(channel);
    return channel;
}

size_t channel_backlog(const struct channel *channel)
{
    return channel->deaf ? 0 : channel->backlog.size + (channel->writing ? channel->in_flight.size : 0);
}

void channel_send(struct channel *channel, cJSON *message, const void *payload, size_t size)
{
    if (!channel->deaf && channel_backlog(channel) > CHANNEL_BACKLOG_LIMIT) {
        channel->deaf = channel->cut_off = true;
        CancelIoEx(channel->in, NULL);
    }
    if (channel->deaf) {
        cJSON_Delete(message);
        return;
    }
    frame_write(&channel->backlog, message, payload, size);
    if (!channel->writing)
        start_write(channel);
}

void channel_close(struct channel *channel)
{
    if (!channel)
        return;
    /* Closing cancels what is pending. DisconnectNamedPipe would also discard what the client has yet to read. */
    CancelIoEx(channel->in, NULL);
    CancelIoEx(channel->out, NULL);
    CloseHandle(channel->in);
    if (channel->out != channel->in)
        CloseHandle(channel->out);
    channel->events = NULL;
    free_if_finished(channel);
}
