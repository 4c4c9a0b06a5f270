#include "common/win/admission.h"

#include "common/base/text.h"

bool admission_sandboxed(const struct token_facts *token)
{
    return token->restricted || token->app_container || token->integrity < INTEGRITY_MEDIUM;
}

bool admission_fail_sandboxed(struct error *error)
{
    error_set(error, ERR_CLIENT_SANDBOXED, "This process is sandboxed, so it may not drive the desktop.");
    return error_hint(error, "Run 'winapp-ui mcp' outside the sandbox, and let the agent call its tools.");
}

static bool administrator(const struct token_facts *token)
{
    return token->elevated && token->integrity >= INTEGRITY_HIGH;
}

static bool same_desktop(const struct token_facts *a, const struct token_facts *b)
{
    return text_equal(a->user, b->user) && a->session == b->session;
}

enum admission admission_of_client(const struct token_facts *broker, const struct token_facts *client,
                                   struct error *error)
{
    if (admission_sandboxed(client)) {
        admission_fail_sandboxed(error);
        return ADMIT_NOBODY;
    }
    if (!same_desktop(broker, client)) {
        error_set(error, ERR_ACCESS_DENIED, "This broker serves another user or session.");
        error_hint(error, "An elevated administrator may run 'broker status', and nothing else.");
        return administrator(client) ? ADMIT_STATUS_ONLY : ADMIT_NOBODY;
    }
    if (client->integrity < broker->integrity) {
        error_set(error, ERR_ACCESS_DENIED, "The broker runs at a higher integrity level than this process.");
        error_hint(error, "Run 'winapp-ui broker stop' from an elevated prompt, then try again.");
        return ADMIT_NOBODY;
    }
    return ADMIT_FULLY;
}

bool admission_of_server(const struct token_facts *client, const struct token_facts *server, struct error *error)
{
    if (same_desktop(client, server) && !admission_sandboxed(server))
        return true;
    error_set(error, ERR_COORDINATION_UNAVAILABLE,
              "The broker's pipe is held by a process of another user or session, or by a sandboxed one.");
    return error_hint(error, "Nothing was sent to it. End that process, then try again.");
}

bool admission_may_see_others(const struct token_facts *token, struct error *error)
{
    if (administrator(token))
        return true;
    error_set(error, ERR_ACCESS_DENIED, "Only an elevated administrator may read another session's queue.");
    return error_hint(error, "Run this from an elevated prompt.");
}

bool admission_may_start_broker(const struct token_facts *token, struct error *error)
{
    if (admission_sandboxed(token))
        return admission_fail_sandboxed(error);
    if (token->session != 0)
        return true;
    error_set(error, ERR_COORDINATION_UNAVAILABLE, "Session 0, where services and SSH logons run, has no desktop.");
    return error_hint(error, "Run this in a logged-on user's session. From here, try 'broker status --all'.");
}
