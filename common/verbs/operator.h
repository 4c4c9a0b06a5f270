/* The `broker` verbs. */
#pragma once

#include "common/verbs/shared_results.h"

#define FOR_OPERATORS (VERB_OPERATOR | VERB_NO_MCP)

/* clang-format off */
#define BROKER_START_RESULT(FIELD) \
    FIELD(LARGE, pid, ALWAYS) \
    FIELD(TEXT, version, ALWAYS)
VERB_TYPES(broker_start, NO_OPTIONS, BROKER_START_RESULT);
VERB(broker_start, .name = "broker start", .traits = VERB_NO_MCP,
     .help = "Start this session's broker, unless it is running",
     .example = "broker start");

#define COMMAND_FIELDS(FIELD) \
    FIELD(INLINE(shown_owner), who, ALWAYS) \
    FIELD(TEXT, mode, ALWAYS) \
    FIELD(SOME, ticket, MAYBE) \
    FIELD(SOME, target_pid, MAYBE) \
    FIELD(SOME, running_ms, MAYBE) \
    FIELD(TEXT, reason, MAYBE) \
    FIELD(SOME, waited_ms, MAYBE) \
    FIELD(SOME, person_ms, MAYBE)
SHAPE(shown_command, "command", COMMAND_FIELDS);

#define WORKER_FIELDS(FIELD) \
    FIELD(LARGE, pid, ALWAYS) \
    FIELD(LARGE, target_pid, ALWAYS) \
    FIELD(LARGE, generation, ALWAYS) \
    FIELD(TEXT, state, ALWAYS)
SHAPE(shown_worker, "worker", WORKER_FIELDS);

#define BROKER_STATUS_OPTIONS(OPTION, SHARED) \
    OPTION(FLAG, watch, "watch", .traits = OPTION_LIVE, .help = "Show each change until Ctrl+C") \
    OPTION(INTEGER, session, "session", .min = 1, .max = INT_MAX, .traits = OPTION_LOCAL | OPTION_OTHER_SESSION, \
           .help = "Another session's broker (elevated administrators)") \
    OPTION(FLAG, all, "all", .traits = OPTION_LOCAL | OPTION_OTHER_SESSION, \
           .help = "Every session's broker (elevated administrators)")
#define BROKER_STATUS_RESULT(FIELD) \
    FIELD(LARGE, pid, ALWAYS) \
    FIELD(TEXT, version, ALWAYS) \
    FIELD(LARGE, session, ALWAYS) \
    FIELD(LARGE, uptime_ms, ALWAYS) \
    FIELD(FLAG, paused, ALWAYS) \
    FIELD(SOME, pause_left_ms, MAYBE) \
    FIELD(FLAG, person_active, ALWAYS) \
    FIELD(SOME, quiet_in_ms, MAYBE) \
    FIELD(INTEGER, queue_depth, ALWAYS) \
    FIELD(OBJECT(shown_holder), holder, OR_NULL) \
    FIELD(LIST(shown_command), running, ALWAYS) \
    FIELD(LIST(shown_command), waiters, ALWAYS) \
    FIELD(LIST(shown_worker), workers, ALWAYS) \
    FIELD(TEXT, store, MAYBE) \
    FIELD(TEXT, store_problem, MAYBE)
VERB_TYPES(broker_status, BROKER_STATUS_OPTIONS, BROKER_STATUS_RESULT);
VERB(broker_status, .name = "broker status", .traits = FOR_OPERATORS | VERB_ANY_SESSION, .view = VIEW_STATUS,
     .help = "Show the holder, the queue and the workers",
     .example = "broker status");

#define BROKER_PAUSE_OPTIONS(OPTION, SHARED) \
    OPTION(INTEGER, seconds, "for", .min = 1, .max = 604800, .help = "Resume after this many seconds")
#define BROKER_PAUSE_RESULT(FIELD) \
    FIELD(FLAG, paused, ALWAYS) \
    FIELD(INTEGER, still_running, ALWAYS)
VERB_TYPES(broker_pause, BROKER_PAUSE_OPTIONS, BROKER_PAUSE_RESULT);
VERB(broker_pause, .name = "broker pause", .traits = VERB_NO_MCP,
     .help = "Give the desktop to the person: no new turn or mutation starts",
     .example = "broker pause --for 1");

#define BROKER_RESUME_RESULT(FIELD) \
    FIELD(FLAG, paused, ALWAYS) \
    FIELD(FLAG, was_paused, UNSENT)
VERB_TYPES(broker_resume, NO_OPTIONS, BROKER_RESUME_RESULT);
VERB(broker_resume, .name = "broker resume", .traits = VERB_NO_MCP,
     .help = "End a pause",
     .example = "broker resume");

#define BROKER_RELEASE_RESULT(FIELD) \
    FIELD(FLAG, released, ALWAYS) \
    FIELD(FLAG, settling, ALWAYS)
VERB_TYPES(broker_release, NO_OPTIONS, BROKER_RELEASE_RESULT);
VERB(broker_release, .name = "broker release", .traits = FOR_OPERATORS,
     .help = "End the holder's turn once its running command has settled",
     .example = "broker release");

#define BROKER_CANCEL_OPTIONS(OPTION, SHARED) \
    OPTION(LARGE, ticket, "ticket", .min = 1, .max = 9e15, .traits = NEEDED, .help = "From broker status")
#define BROKER_CANCEL_RESULT(FIELD) \
    FIELD(LARGE, ticket, ALWAYS) \
    FIELD(FLAG, settling, ALWAYS)
VERB_TYPES(broker_cancel, BROKER_CANCEL_OPTIONS, BROKER_CANCEL_RESULT);
VERB(broker_cancel, .name = "broker cancel", .traits = FOR_OPERATORS,
     .help = "Cancel a waiting or running command",
     .example = "broker cancel TICKET");

#define BROKER_CONFIG_OPTIONS(OPTION, SHARED) \
    OPTION(WORD, key, "key", .words = "person-quiet-ms|max-turn-sec", .traits = OPTION_POSITIONAL, \
           .help = "How long actions wait after a person's input, or how long a turn may keep others waiting") \
    OPTION(INTEGER, value, "value", .max = 600000, .traits = OPTION_POSITIONAL, .help = "Its new value; 0 turns it off")
#define BROKER_CONFIG_RESULT(FIELD) \
    FIELD(LARGE, person_quiet_ms, ALWAYS) \
    FIELD(LARGE, max_turn_sec, ALWAYS)
VERB_TYPES(broker_config, BROKER_CONFIG_OPTIONS, BROKER_CONFIG_RESULT);
VERB(broker_config, .name = "broker config", .traits = VERB_NO_MCP,
     .help = "Show the settings, or change one",
     .example = "broker config max-turn-sec 120");

#define JOURNAL_ENTRY_FIELDS(FIELD) \
    FIELD(LARGE, sequence, ALWAYS) \
    FIELD(TEXT, time, ALWAYS) \
    FIELD(LARGE, time_ms, ALWAYS) \
    FIELD(TEXT, event, ALWAYS) \
    FIELD(SOME, owner, MAYBE) \
    FIELD(TEXT, owner_kind, MAYBE) \
    FIELD(TEXT, verb, MAYBE) \
    FIELD(TEXT, mode, MAYBE) \
    FIELD(TEXT, action, MAYBE) \
    FIELD(SOME, ticket, MAYBE) \
    FIELD(SOME, turn, MAYBE) \
    FIELD(SOME, pid, MAYBE) \
    FIELD(SOME, target_pid, MAYBE) \
    FIELD(SOME, waited_ms, MAYBE) \
    FIELD(SOME, person_ms, MAYBE) \
    FIELD(SOME, duration_ms, MAYBE) \
    FIELD(SOME, queue_depth, MAYBE) \
    FIELD(SOME, turn_age_ms, MAYBE) \
    FIELD(TEXT, outcome, MAYBE) \
    FIELD(TEXT, error, MAYBE) \
    FIELD(TEXT, cause, MAYBE)
SHAPE(shown_entry, "journalEntry", JOURNAL_ENTRY_FIELDS);

#define BROKER_LOG_OPTIONS(OPTION, SHARED) \
    OPTION(FLAG, follow, "follow", .alias = 'f', .traits = OPTION_LIVE, .help = "Show new entries until Ctrl+C") \
    OPTION(INTEGER, last, "last", .alias = 'n', .max = INT_MAX, .traits = OPTION_HISTORY, \
           .help = "Only the newest entries")
#define BROKER_LOG_RESULT(FIELD) FIELD(LIST(shown_entry), entries, ALWAYS)
VERB_TYPES(broker_log, BROKER_LOG_OPTIONS, BROKER_LOG_RESULT);
VERB(broker_log, .name = "broker log", .traits = VERB_NO_MCP, .view = VIEW_JOURNAL,
     .help = "Show the journal of commands, worker kills and restarts",
     .example = "broker log --last 20");

VERB_TYPES(broker_trace, NO_OPTIONS, NO_FIELDS);
VERB(broker_trace, .name = "broker trace", .traits = VERB_LIVE | VERB_NO_MCP, .view = VIEW_TRACE,
     .help = "Show what the broker and its workers are doing, until Ctrl+C",
     .example = "broker trace");

#define BROKER_STATS_RESULT(FIELD) \
    FIELD(LARGE, commands, ALWAYS) \
    FIELD(MAP, events, ALWAYS) \
    FIELD(MAP, verbs, ALWAYS) \
    FIELD(MAP, modes, ALWAYS) \
    FIELD(MAP, owner_kinds, ALWAYS) \
    FIELD(MAP, actions, ALWAYS) \
    FIELD(MAP, outcomes, ALWAYS) \
    FIELD(MAP, errors, ALWAYS) \
    FIELD(MAP, wait_ms, ALWAYS) \
    FIELD(MAP, person_ms, ALWAYS) \
    FIELD(MAP, queue_depth, ALWAYS) \
    FIELD(MAP, turn_age_ms, ALWAYS)
VERB_TYPES(broker_stats, NO_OPTIONS, BROKER_STATS_RESULT);
VERB(broker_stats, .name = "broker stats", .traits = VERB_NO_MCP, .view = VIEW_STATISTICS,
     .help = "Count the journal's commands by outcome, wait, queue depth and turn age",
     .example = "broker stats");

#define BROKER_TIMELINE_OPTIONS(OPTION, SHARED) \
    OPTION(TEXT, output, "output", .alias = 'o', .traits = OPTION_REQUIRED, .help = "The file to write") \
    OPTION(INTEGER, last, "last", .alias = 'n', .min = 1, .max = INT_MAX, .fallback = "500", \
           .help = "Only the newest entries")
#define BROKER_TIMELINE_RESULT(FIELD) \
    FIELD(TEXT, path, ALWAYS) \
    FIELD(INTEGER, owners, ALWAYS)
VERB_TYPES(broker_timeline, BROKER_TIMELINE_OPTIONS, BROKER_TIMELINE_RESULT);
VERB(broker_timeline, .name = "broker timeline", .traits = VERB_NO_MCP,
     .help = "Draw the journal as an SVG, with a lane per owner",
     .example = "broker timeline -o turns.svg");

#define BROKER_STOP_RESULT(FIELD) \
    FIELD(LARGE, pid, ALWAYS) \
    FIELD(FLAG, stopped, ALWAYS)
VERB_TYPES(broker_stop, NO_OPTIONS, BROKER_STOP_RESULT);
VERB(broker_stop, .name = "broker stop", .traits = FOR_OPERATORS | VERB_STOPS_BROKER,
     .help = "Fail the waiters, let running commands settle, and exit",
     .example = "broker stop");
/* clang-format on */
