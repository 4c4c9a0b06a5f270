#include "service/broker/settings.h"

#include "common/base/text.h"
#include "common/win/clock.h"
#include "service/broker/ledger.h"
#include "service/broker/local_call.h"
#include "service/desktop/board.h"

enum {
    DEFAULT_QUIET_MS = 2000
};

static const char quiet_key[] = "person-quiet-ms", max_turn_key[] = "max-turn-sec";

void settings_load(struct broker *broker)
{
    struct database *database = &broker->ledger.database;
    struct turn_limits limits = {.quiet_ms = store_read_setting(database, quiet_key, DEFAULT_QUIET_MS),
                                 .max_turn_ms = store_read_setting(database, max_turn_key, 0) * 1000};
    board()->quiet_ms = (LONG)limits.quiet_ms;
    turns_set_limits(&broker->turns, limits, clock_now());
}

static bool change(struct broker *broker, const char *key, int value, struct error *error)
{
    struct database *database = &broker->ledger.database;
    if (database->refusal.code) {
        *error = database->refusal;
        return false;
    }
    store_write_setting(database, key, value);
    ledger_note(broker, "configured", key);
    if (!ledger_commit(broker, error))
        return false;
    settings_load(broker);
    return true;
}

bool handle_broker_config(struct local_call *call, const struct broker_config_args *args,
                          struct broker_config_result *result)
{
    const struct turn_limits *limits = &call->broker->turns.limits;
    if (args->given.value && !args->key)
        return error_set(&call->error, ERR_INVALID_ARGUMENTS, "A value needs the key that it is for.");
    if (args->given.value && !change(call->broker, args->key, args->value, &call->error))
        return false;
    *result =
        (struct broker_config_result){.person_quiet_ms = limits->quiet_ms, .max_turn_sec = limits->max_turn_ms / 1000};
    return true;
}

static void show_setting(const struct broker_config_args *args, const char *key, long long value, struct lines *out)
{
    if (!args->key || text_equal(args->key, key))
        lines_data(out, "%s %lld%s", key, value, value ? "" : " (off)");
}

void show_broker_config(const struct broker_config_args *args, const struct broker_config_result *result,
                        struct lines *out)
{
    show_setting(args, quiet_key, result->person_quiet_ms, out);
    show_setting(args, max_turn_key, result->max_turn_sec, out);
}
