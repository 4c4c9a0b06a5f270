/* One running command, as its handler sees it. */
#pragma once

#include "common/base/json.h"
#include "common/protocol/outcome.h"
#include "common/verbs/verb.h"
#include "service/desktop/target.h"
#include "service/elements/element.h"

struct call;
struct reader;
struct worker;

/* Where a call's notifications go. Takes `params`. */
typedef void call_sink(struct call *call, const char *method, cJSON *params, const void *bytes, size_t size);

struct call {
    const struct verb *verb;
    cJSON *args;          /* validated, with the table's defaults filled in */
    enum verb_mode mode;  /* as granted */
    struct target target; /* resolved after the wait, for verbs that have VERB_APP */
    int64_t deadline;     /* by clock_now() */
    HANDLE cancel_event;  /* manual reset */

    cJSON *result; /* an object for the handler to fill. On failure its members join the error. */
    struct error error;

    /* If a handler leaves this alone: delivered on success; on failure, unknown after call_commit(), else refused. */
    enum outcome outcome;
    bool unsuccessful; /* an ordinary result that exits 1, such as an empty search */
    bool retire;       /* a thread is stuck in the application: replace this worker before the turn moves on */

    /* The rest belongs to service/worker/. */
    struct worker *worker;
    struct reader *reader; /* of the thread that runs it */
    cJSON *request;
    call_sink *sink;
    void *sink_context;
    bool wants_text, wants_json;
    volatile LONG phase;
    int desktop_depth;
    SRWLOCK lock; /* of the next two, which the control thread also writes */
    cJSON *arriving_answer;
    int question;
    HANDLE answer_event;
    cJSON *answer;
    cJSON *lists;
    size_t listed;
    struct buffer owned; /* pointers to free */
    struct window_list earlier_windows;
    bool watches_windows;
    struct provider *provider;
    struct element_list kept, roots;
};

/* Returns false with call->error filled. */
typedef bool call_handler(struct call *call);

/* Lines of the text output: data, information (dropped by --quiet), and warnings (for stderr). */
void call_print(struct call *call, const char *format, ...) PRINTF_LIKE(2, 3);
void call_note(struct call *call, const char *format, ...) PRINTF_LIKE(2, 3);
void call_warn(struct call *call, const char *format, ...) PRINTF_LIKE(2, 3);

/* An ordinary result that exits 1, with this line for stderr. */
void call_complain(struct call *call, const char *format, ...) PRINTF_LIKE(2, 3);

/* An application's text made safe for one line of a terminal. Lives as long as the call. */
const char *call_one_line(struct call *call, const char *text);

/* Frees `text` when the call ends, and returns it. */
const char *call_own(struct call *call, char *text);

/* Streams one more item of the result's array `list`, which the handler sets to [] to fix its place. Takes `item`. */
void call_add_item(struct call *call, const char *list, cJSON *item);

/*
 * Call immediately before the first step that changes the application. One atomic flag decides between this and a
 * cancel: false means `cancelled`, and nothing may be done.
 */
bool call_commit(struct call *call);

/* True once the caller has cancelled or gone; sets call->error. After a commit that is reported as unknown. */
bool call_cancelled(struct call *call);

/* False, as call_cancelled(), if it was cut short. */
bool call_sleep(struct call *call, unsigned long ms);

/*
 * The desktop lock, for the moments that touch foreground, focus, input or the screen. Entering also checks that
 * the target is still the same window. It nests, and is left for the handler when the call ends.
 */
bool call_enter_desktop(struct call *call);
void call_leave_desktop(struct call *call);

/* False if the command runs as Observe: return false at once, and it starts again under an exclusive turn. */
bool call_require_turn(struct call *call);

/*
 * Asks the client, and takes `params`. The answer lives until the next question; NULL on timeout or cancel.
 * The client answers "launch" through client/transport/launch.h.
 */
const cJSON *call_ask(struct call *call, const char *topic, cJSON *params, unsigned long timeout_ms);

/* Has the client pass its right to set the foreground window on to this process. Waits 250 ms at most. */
void call_ask_for_foreground(struct call *call);

/*
 * Before pressing anything that stays down, has the broker store `held` (taken; name no typed text in it). If the
 * call does not then end in this worker, the broker or its successor passes it to handle_release() in another.
 * NULL says that everything is up again. False means that it could not be stored: do not press.
 */
bool call_hold_input(struct call *call, cJSON *held);

/* Streams bytes (1 MiB at most each time, maybe none) to client/output/output_files.h, with `about` (taken). */
void call_send_data(struct call *call, cJSON *about, const void *bytes, size_t size);

/* For the code that runs handlers. The call takes `request` and `answer`. */
void call_init(struct call *call, const struct verb *verb, cJSON *request, call_sink *sink, void *context);
void call_set_target(struct call *call, const struct target *target);
void call_take_answer(struct call *call, cJSON *answer);
bool call_cancel(struct call *call); /* true if that came before the commit */
bool call_committed(const struct call *call);

/* Flushes the lists and gives the reply: {"value", ...} or {"error"}, as docs/protocol.md has it. */
cJSON *call_conclude(struct call *call, bool succeeded);
void call_release(struct call *call);
