/* A connection to the broker. */
#pragma once

#include "common/protocol/framing.h"

#include <windows.h>

/* Starts zeroed, and is closed again after link_close(). */
struct link {
    HANDLE pipe;
    OVERLAPPED read, write;
    bool reading;
    struct frame_reader reader;
    cJSON *hello;
    int64_t mark; /* see "resend" in docs/protocol.md */
    int64_t last_id;

    /* Set these to reach another session's broker, as an administrator. */
    const char *foreign_user;
    uint32_t foreign_session;
};

enum link_wait {
    LINK_FRAME,
    LINK_INTERRUPTED,
    LINK_ENDED
};

/* Connects, checks who is serving, and says hello. Starts a broker if there is none and `may_start`. */
bool link_open(struct link *link, bool may_start, struct error *error);

/* Takes an overlapped pipe that is open already, and checks nothing. */
void link_adopt(struct link *link, HANDLE pipe);
void link_close(struct link *link);

/* Fails with broker_incompatible. */
bool link_check_protocol(const struct link *link, struct error *error);

/* Takes `message`. False if the broker has gone. */
bool link_send(struct link *link, cJSON *message);

/* `interrupt` may be NULL. Running out of time counts as an interruption. */
enum link_wait link_receive(struct link *link, HANDLE interrupt, DWORD timeout_ms, struct frame *frame);
