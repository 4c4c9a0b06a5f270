/* Every verb, in the order of the help, and where it runs. Whatever an entry lacks fails to link. */
#pragma once

#include "common/verbs/batching.h"
#include "common/verbs/choosing.h"
#include "common/verbs/clipboard.h"
#include "common/verbs/controls.h"
#include "common/verbs/diagnosing.h"
#include "common/verbs/gestures.h"
#include "common/verbs/inspecting.h"
#include "common/verbs/listing.h"
#include "common/verbs/mouse.h"
#include "common/verbs/operator.h"
#include "common/verbs/picking.h"
#include "common/verbs/placing.h"
#include "common/verbs/programs.h"
#include "common/verbs/reading.h"
#include "common/verbs/record.h"
#include "common/verbs/screenshot.h"
#include "common/verbs/scrolling.h"
#include "common/verbs/snapshots.h"
#include "common/verbs/tables.h"
#include "common/verbs/turns.h"
#include "common/verbs/typing.h"
#include "common/verbs/waiting.h"

/* An entry needs its VERB(), and handle_ID() and show_ID() in a worker or the broker, or ID_main() in the client. */
#define VERB_LIST(WORKER, BROKER, CLIENT)                                                                              \
    BROKER(list_windows)                                                                                               \
    BROKER(status)                                                                                                     \
    WORKER(inspect)                                                                                                    \
    WORKER(search)                                                                                                     \
    WORKER(get_property)                                                                                               \
    WORKER(get_value)                                                                                                  \
    WORKER(get_focused)                                                                                                \
    WORKER(table)                                                                                                      \
    WORKER(wait_for)                                                                                                   \
    WORKER(set_value)                                                                                                  \
    WORKER(invoke)                                                                                                     \
    WORKER(menu)                                                                                                       \
    WORKER(select)                                                                                                     \
    WORKER(select_text)                                                                                                \
    WORKER(focus)                                                                                                      \
    WORKER(scroll)                                                                                                     \
    WORKER(scroll_into_view)                                                                                           \
    WORKER(click)                                                                                                      \
    WORKER(hover)                                                                                                      \
    WORKER(drag)                                                                                                       \
    WORKER(send_keys)                                                                                                  \
    WORKER(touch)                                                                                                      \
    WORKER(pen)                                                                                                        \
    WORKER(screenshot)                                                                                                 \
    WORKER(record)                                                                                                     \
    WORKER(launch)                                                                                                     \
    WORKER(close)                                                                                                      \
    WORKER(set_window)                                                                                                 \
    WORKER(choose_file)                                                                                                \
    WORKER(clipboard_get)                                                                                              \
    WORKER(clipboard_set)                                                                                              \
    WORKER(snapshot)                                                                                                   \
    WORKER(act)                                                                                                        \
    BROKER(hold)                                                                                                       \
    BROKER(yield)                                                                                                      \
    CLIENT(batch)                                                                                                      \
    CLIENT(mcp)                                                                                                        \
    CLIENT(doctor)                                                                                                     \
    WORKER(capabilities)                                                                                               \
    BROKER(broker_start)                                                                                               \
    BROKER(broker_status)                                                                                              \
    BROKER(broker_pause)                                                                                               \
    BROKER(broker_resume)                                                                                              \
    BROKER(broker_release)                                                                                             \
    BROKER(broker_cancel)                                                                                              \
    BROKER(broker_config)                                                                                              \
    BROKER(broker_log)                                                                                                 \
    BROKER(broker_trace)                                                                                               \
    BROKER(broker_stats)                                                                                               \
    CLIENT(broker_timeline)                                                                                            \
    BROKER(broker_stop)

/* For the places that a use of VERB_LIST has nothing to say about. */
#define VERB_SKIP(id)

enum verb_index {
#define X(id) VERB_INDEX_##id,
    VERB_LIST(X, X, X)
#undef X
    VERB_COUNT
};

enum verb_place {
    PLACE_WORKER,
    PLACE_BROKER, /* on its one thread, so it may not block */
    PLACE_CLIENT
};

extern const struct verb *const all_verbs[VERB_COUNT];

/* By name, dashed name or alias. NULL if there is none. */
const struct verb *verb_find(const char *name);

/* Whether this is the first word of some verbs' names, as "broker" is. */
bool verb_is_group(const char *word);

/* For a table of handlers made from VERB_LIST. Both take only a verb of the list. */
enum verb_index verb_index(const struct verb *verb);
enum verb_place verb_place(const struct verb *verb);
