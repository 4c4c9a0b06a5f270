/* One running command, as its handler sees it. */
#pragma once

#include "common/protocol/outcome.h"
#include "common/verbs/shared_results.h"
#include "service/desktop/target.h"
#include "service/elements/element.h"

struct call;
struct comparison;
struct reader;
struct snapshots;

/* Where a call's notifications go. Takes `params`. */
typedef void call_sink(struct call *call, const char *method, cJSON *params, const void *bytes, size_t size);

/* What the broker says about a command, beside its arguments. */
struct envelope {
    const char *owner;
    long long generation; /* of this worker */
    int64_t began;        /* by clock_now(); an earlier worker may have had the command first */
    enum verb_mode needed_mode, granted_mode;
    bool needs_foreground;
    bool was_hung, in_modal_call;
    bool is_resumed;        /* another worker has had it before */
    bool clipboard_changed; /* the owner is to be told that it is no longer what the owner left there */
    bool wants_text, wants_json;
};

/* What every lookup of a call keeps to. */
struct filters {
    const char *provider, *root, *type, *class_name, *row, *column;
    bool raw;
    bool to_act; /* nothing may be guessed, and the element must be within reach */
};

/* Times by clock_now(). Between the two, call_wake_event() resumes the call at once. */
struct parking {
    int64_t not_before, until;
};

struct call {
    const struct verb *verb;
    const struct common_args *args; /* the start of the verb's own struct */
    struct envelope envelope;
    struct filters filters;
    struct target target;    /* resolved after the wait, for verbs that have VERB_APP */
    struct element *element; /* what the row's kind of target has found, if anything */
    int64_t deadline;        /* by clock_now() */
    HANDLE cancel_event;     /* manual reset */
    struct arena arena;      /* freed when the call ends */

    struct error error;
    struct failure failure; /* joins the error */

    /* If a handler leaves this alone: delivered on success; on failure, unknown after call_commit(), else refused. */
    enum outcome outcome;
    bool unsuccessful; /* an ordinary result that exits 1, such as an empty search */
    bool retire;       /* a thread is stuck in the application: replace this worker before the turn moves on */

    /* To wait without a thread, a handler sets both and returns true. It is called again, with no element in hand. */
    struct parking parking;
    void *state;

    /* The rest is not for handlers. */
    void *result;
    struct remarks remarks;
    const char *target_note;
    bool for_broker;
    struct snapshots *snapshots;
    const char *name_before;       /* of `element`, in a mutation */
    struct comparison *comparison; /* for --diff */
    call_sink *sink;
    volatile LONG phase;
    int desktop_depth;
    SRWLOCK lock; /* of the next four, which the control thread also uses */
    cJSON *arriving_answer;
    struct buffer answer_bytes; /* what came after the answer */
    int question;
    HANDLE wake_event;
    HANDLE answer_event;
    cJSON *answer;
    struct window_list earlier_windows, hung_windows;
    bool watches_windows;
    struct reader *reader; /* lent for as long as the call runs without parking */
    struct provider *provider;
    struct element_list kept, roots;
    size_t fetched;
    struct some scan_ms; /* spent inside grids, long lists and documents, if any was entered */
};

/* Adds to the result's `warnings`, once. The text output shows them on standard error. */
void call_warn(struct call *call, const char *format, ...) PRINTF_LIKE(2, 3);

/* An application's text made safe for one line of a terminal. Lives as long as the call. */
const char *call_one_line(struct call *call, const char *text);

/* Frees `text` when the call ends, and returns it. */
const char *call_own(struct call *call, char *text);

/* An automatic-reset event that resumes the call while it is parked. */
HANDLE call_wake_event(struct call *call);

/*
 * Call immediately before the first step that changes the application. One atomic flag decides between this and a
 * cancel: false means `cancelled` or `user_active`, and nothing may be done.
 */
bool call_commit(struct call *call);

/* True once the caller has cancelled or gone; sets call->error. After a commit that is reported as unknown. */
bool call_cancelled(struct call *call);

/* For work that is long only because it is much: each call gives it its whole --request-timeout again. */
void call_note_progress(struct call *call);

/* False, as call_cancelled(), if it was cut short. */
bool call_sleep(struct call *call, unsigned long ms);

/* call_sleep() for a pause within a gesture, which a person cuts short too. */
bool call_rest(struct call *call, unsigned long ms);

/* Adds to the error how far a gesture or a text got, in `parts` such as "moves". Returns false. */
bool call_fail_midway(struct call *call, size_t sent, size_t total, const char *parts);

/*
 * The desktop lock, for the moments that touch foreground, focus, input or the screen. Entering also checks that
 * the target is still the same window. It nests, and is left for the handler when the call ends.
 */
bool call_enter_desktop(struct call *call);
void call_leave_desktop(struct call *call);

/* False if the command runs as Observe: return false at once, and it starts again under an exclusive turn. */
bool call_require_turn(struct call *call);

/* The command has done with the desktop, and only waits: other owners may have their turns meanwhile. */
void call_step_aside(struct call *call);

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

/* For the code that runs handlers. The call takes `answer`. */
void call_take_answer(struct call *call, cJSON *answer, const void *bytes, size_t size);
bool call_cancel(struct call *call); /* true if that came before the commit */
bool call_committed(const struct call *call);
void call_leave_desktop_wholly(struct call *call);

/* OUTCOME_NONE for a verb that changes nothing. It may turn the error into outcome_unknown. */
enum outcome call_settle_outcome(struct call *call, bool succeeded);
void call_release(struct call *call);
