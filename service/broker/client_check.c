#include "service/broker/client_check.h"

#include "common/win/token.h"

#include <stdlib.h>

/* Gives the token that really opened the pipe, but only after a read (Microsoft, "ImpersonateNamedPipeClient"). */
static bool read_pipe_token(HANDLE pipe, struct token_facts *facts)
{
    HANDLE token = NULL;
    if (!ImpersonateNamedPipeClient(pipe))
        return false;
    bool opened = OpenThreadToken(GetCurrentThread(), TOKEN_QUERY, TRUE, &token);
    if (!RevertToSelf())
        abort();
    if (!opened)
        return false;
    bool read = token_read(token, facts);
    CloseHandle(token);
    return read;
}

enum admission client_check(const struct connection *connection, struct error *error)
{
    struct token_facts facts;
    if (!read_pipe_token(connection->pipe, &facts)) {
        error_set(error, ERR_ACCESS_DENIED, "The broker cannot read this client's token.");
        error_hint(error, "Open the pipe with SECURITY_IDENTIFICATION.");
        return ADMIT_NOBODY;
    }
    enum admission admission = admission_of_client(token_own(), &facts, error);
    if (admission == ADMIT_NOBODY)
        return admission;
    if (!token_read_process(connection->pid, &facts))
        return admission;
    /* A sandbox's first thread may briefly wear a stronger token than its process. */
    if (admission_sandboxed(&facts)) {
        admission_fail_sandboxed(error);
        return ADMIT_NOBODY;
    }
    return admission;
}
