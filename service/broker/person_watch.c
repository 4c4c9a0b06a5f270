#include "service/broker/person_watch.h"

#include "service/desktop/board.h"
#include "service/desktop/input_listener.h"
#include "service/desktop/presence.h"

void person_watch_report(struct broker *broker, int64_t now)
{
    turns_note_person(&broker->turns, board()->person_seen, now);
}

void person_watch_look(struct broker *broker, int64_t now)
{
    turns_note_person(&broker->turns, presence_look(), now);
}

void person_watch_close(struct broker *broker)
{
    input_listener_stop(broker->input_listener);
    broker->input_listener = NULL;
}

int64_t person_watch_tend(struct broker *broker, int64_t now)
{
    bool is_needed = false;
    for (const struct turn_command *command = broker->turns.commands; command; command = command->next)
        is_needed |=
            command->needs_foreground && (command->state == TURN_RUNNING || !broker->turns.record.paused_until);
    /* It stays for a grace, so that the commands of a burst share one. */
    if (is_needed)
        broker->listen_until = TURN_NEVER;
    else if (broker->listen_until == TURN_NEVER)
        broker->listen_until = now + TURN_GRACE_MS;

    if (!broker->turns.limits.quiet_ms || broker->listen_until <= now) {
        person_watch_close(broker);
        return TURN_NEVER;
    }
    if (!broker->input_listener)
        broker->input_listener = input_listener_start(broker->options.watchdogs && !IsDebuggerPresent());
    return broker->listen_until;
}
