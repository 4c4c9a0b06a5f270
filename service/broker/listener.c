#include "service/broker/listener.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/win/endpoint.h"
#include "common/win/token.h"
#include "common/win/wide.h"
#include "service/broker/conversation.h"
#include "service/broker/loop.h"

#include <sddl.h>
#include <stdlib.h>

enum {
    PIPE_BUFFER_SIZE = 256 * 1024,
    RETRY_MS = 100
};

struct listener {
    struct completion accept;
    struct broker *broker;
    wchar_t name[ENDPOINT_NAME_SIZE];
    SECURITY_ATTRIBUTES security;
    HANDLE pipe; /* the instance on offer */
};

static bool offer(struct listener *listener, DWORD flags)
{
    HANDLE pipe = CreateNamedPipeW(listener->name, PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | flags,
                                   PIPE_TYPE_BYTE | PIPE_REJECT_REMOTE_CLIENTS, PIPE_UNLIMITED_INSTANCES,
                                   PIPE_BUFFER_SIZE, PIPE_BUFFER_SIZE, 0, &listener->security);
    if (pipe == INVALID_HANDLE_VALUE)
        return false;
    if (!loop_attach(listener->broker->loop, pipe)) {
        CloseHandle(pipe);
        return false;
    }
    listener->pipe = pipe;
    listener->accept.overlapped = (OVERLAPPED){0};
    /* A client that got in first, or has come and gone, is reported as an error and queues no completion. */
    if (ConnectNamedPipe(pipe, &listener->accept.overlapped) || GetLastError() != ERROR_IO_PENDING)
        loop_post(listener->broker->loop, &listener->accept);
    return true;
}

static void accepted(struct completion *completion, DWORD size, bool succeeded)
{
    (void)size;
    (void)succeeded;
    struct listener *listener = CONTAINING_RECORD(completion, struct listener, accept);
    HANDLE pipe = listener->pipe;
    listener->pipe = NULL;
    /* The next instance comes first: with none open, anyone could take the name. */
    offer(listener, 0);
    conversation_open(listener->broker, pipe);
}

/*
 * A suspended client of a dead broker keeps the pipe's name alive. This process has won the election, so it may add
 * to that name, but only if the name is this user's: a squatter's would keep the squatter's access rules.
 */
static bool join_leftover_name(struct listener *listener)
{
    if (!offer(listener, 0))
        return false;
    if (token_owns_object(token_own()->user, listener->pipe))
        return true;
    SetLastError(ERROR_ACCESS_DENIED);
    return false;
}

static bool offer_first(struct listener *listener)
{
    if (offer(listener, FILE_FLAG_FIRST_PIPE_INSTANCE))
        return true;
    if (GetLastError() != ERROR_ACCESS_DENIED)
        return false;
    return join_leftover_name(listener);
}

bool listener_open(struct broker *broker, struct error *error)
{
    const struct token_facts *self = token_own();
    struct listener *listener = broker->listener = memory_new(1, sizeof *listener);
    *listener = (struct listener){.accept.callback = accepted, .broker = broker};
    listener->security.nLength = sizeof listener->security;
    endpoint_pipe_name(self->user, self->session, listener->name);

    /* Administrators may read and write, for `broker status`, but not add instances (0x4). */
    char *rules = text_format("O:%sD:P(A;;FA;;;%s)(A;;0x12019b;;;BA)", self->user, self->user);
    wchar_t *wide_rules = wide_from_text(rules);
    bool opened = ConvertStringSecurityDescriptorToSecurityDescriptorW(wide_rules, SDDL_REVISION_1,
                                                                       &listener->security.lpSecurityDescriptor, NULL);
    if (opened)
        opened = offer_first(listener);
    if (!opened)
        wide_fail(error, ERR_COORDINATION_UNAVAILABLE, GetLastError(), "Cannot create the broker's pipe");
    free(wide_rules);
    free(rules);
    return opened;
}

int64_t listener_tend(struct broker *broker, int64_t now)
{
    if (!broker->listener->pipe)
        offer(broker->listener, 0);
    return broker->listener->pipe ? TURN_NEVER : now + RETRY_MS;
}

void listener_close(struct broker *broker)
{
    /* The listener itself stays allocated: the kernel has yet to write the cancelled accept's status into it. */
    if (broker->listener && broker->listener->pipe)
        CloseHandle(broker->listener->pipe);
}
