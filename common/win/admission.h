/* Who may talk to whom, as pure functions of token facts. */
#pragma once

#include "common/base/error.h"

#include <stdint.h>

enum {
    SID_TEXT_SIZE = 192,
    INTEGRITY_MEDIUM = 0x2000,
    INTEGRITY_HIGH = 0x3000
};

struct token_facts {
    char user[SID_TEXT_SIZE];
    uint32_t session;
    uint32_t integrity;
    bool restricted, app_container, elevated;
};

enum admission {
    ADMIT_NOBODY,
    ADMIT_STATUS_ONLY,
    ADMIT_FULLY
};

bool admission_sandboxed(const struct token_facts *token);
bool admission_fail_sandboxed(struct error *error);

/* `error` says why, for anything short of ADMIT_FULLY. */
enum admission admission_of_client(const struct token_facts *broker, const struct token_facts *client,
                                   struct error *error);
bool admission_of_server(const struct token_facts *client, const struct token_facts *server, struct error *error);
bool admission_may_see_others(const struct token_facts *token, struct error *error);
bool admission_may_start_broker(const struct token_facts *token, struct error *error);
