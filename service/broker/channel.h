/* Frames over overlapped pipes, to a client or a worker. It never blocks, and never calls back from a send. */
#pragma once

#include "common/protocol/framing.h"
#include "service/broker/loop.h"

enum {
    CHANNEL_BACKLOG_LIMIT = 96 * 1024 * 1024
};

struct channel;

struct channel_events {
    /* The frame's message is freed afterwards; take from it what you need. */
    void (*received)(void *context, const struct frame *frame);
    void (*refused)(void *context, const struct error *error);

    /* Everything that the other side wrote has been delivered. Call channel_close(). */
    void (*ended)(void *context);
};

/* Takes the pipes, which are attached to `loop` already and may be one and the same. */
struct channel *channel_open(HANDLE loop, HANDLE in, HANDLE out, struct frame_reader reader,
                             const struct channel_events *events, void *context);

/* Takes `message`. A reader that falls CHANNEL_BACKLOG_LIMIT behind is cut off. */
void channel_send(struct channel *channel, cJSON *message, const void *payload, size_t size);
size_t channel_backlog(const struct channel *channel);

/* No event follows. What the pipe has accepted can still be read from the other end. Accepts NULL. */
void channel_close(struct channel *channel);
