/* The one error record. A function that can fail returns false (or NULL) and fills it. */
#pragma once

#include "common/base/buffer.h"

#include <stdbool.h>

/* The names are what users match on; docs/errors.md explains each. */
#define ERROR_CODES(X)                                                                                                 \
    X(INTERNAL, "internal_error")                                                                                      \
    X(INVALID_ARGUMENTS, "invalid_arguments")                                                                          \
    X(MISSING_APP, "missing_app")                                                                                      \
    X(MISSING_SELECTOR, "missing_selector")                                                                            \
    X(INVALID_OWNER, "invalid_ui_owner_id")                                                                            \
    X(INVALID_REQUEST, "invalid_request")                                                                              \
    X(REQUEST_TOO_LARGE, "request_too_large")                                                                          \
    X(APP_NOT_FOUND, "app_not_found")                                                                                  \
    X(AMBIGUOUS_APP, "ambiguous_app")                                                                                  \
    X(ELEMENT_NOT_FOUND, "element_not_found")                                                                          \
    X(AMBIGUOUS_SELECTOR, "ambiguous_selector")                                                                        \
    X(SEARCH_INCOMPLETE, "search_incomplete")                                                                          \
    X(STALE_ELEMENT, "stale_element")                                                                                  \
    X(READ_FAILED, "read_failed")                                                                                      \
    X(TABLE_CHANGED, "table_changed")                                                                                  \
    X(STALE_SNAPSHOT, "stale_snapshot")                                                                                \
    X(UNKNOWN_TOKEN, "unknown_token")                                                                                  \
    X(PATTERN_UNSUPPORTED, "pattern_unsupported")                                                                      \
    X(ELEMENT_DISABLED, "element_disabled")                                                                            \
    X(ELEMENT_HIDDEN, "element_hidden")                                                                                \
    X(BLOCKED_BY_DIALOG, "blocked_by_dialog")                                                                          \
    X(ACTION_REFUSED, "action_refused")                                                                                \
    X(FOCUS_NOT_ACQUIRED, "focus_not_acquired")                                                                        \
    X(PROVIDER_UNAVAILABLE, "provider_unavailable")                                                                    \
    X(ZERO_SIZE_ELEMENT, "zero_size_element")                                                                          \
    X(TARGET_MOVED, "target_moved")                                                                                    \
    X(TARGET_COVERED, "target_covered")                                                                                \
    X(TARGET_ELEVATED, "target_elevated")                                                                              \
    X(FOREGROUND_NOT_TARGET, "foreground_not_target")                                                                  \
    X(NO_INTERACTIVE_DESKTOP, "no_interactive_desktop")                                                                \
    X(NO_TARGET, "no_target")                                                                                          \
    X(INJECTION_UNSUPPORTED, "injection_unsupported")                                                                  \
    X(LAUNCH_FAILED, "launch_failed")                                                                                  \
    X(CLOSE_BLOCKED, "close_blocked")                                                                                  \
    X(NO_FILE_DIALOG, "no_file_dialog")                                                                                \
    X(FILE_NOT_ACCEPTED, "file_not_accepted")                                                                          \
    X(CLIPBOARD_UNAVAILABLE, "clipboard_unavailable")                                                                  \
    X(CAPTURE_UNAVAILABLE, "capture_unavailable")                                                                      \
    X(ENCODER_UNAVAILABLE, "encoder_unavailable")                                                                      \
    X(OUTPUT_EXISTS, "output_exists")                                                                                  \
    X(OUTPUT_UNWRITABLE, "output_unwritable")                                                                          \
    X(FRAME_OUTPUT_FAILED, "frame_output_failed")                                                                      \
    X(PARTIAL_OUTPUT, "partial_output")                                                                                \
    X(TARGET_NOT_RESPONDING, "target_not_responding")                                                                  \
    X(WORKER_UNAVAILABLE, "worker_unavailable")                                                                        \
    X(OUTCOME_UNKNOWN, "outcome_unknown")                                                                              \
    X(CANCELLED, "cancelled")                                                                                          \
    X(QUEUE_FULL, "queue_capacity_exceeded")                                                                           \
    X(QUEUE_TIMEOUT, "queue_timeout")                                                                                  \
    X(TURN_BUSY, "ui_turn_busy")                                                                                       \
    X(TURN_INTERRUPTED, "turn_interrupted")                                                                            \
    X(USER_ACTIVE, "user_active")                                                                                      \
    X(COORDINATION_UNAVAILABLE, "desktop_coordination_unavailable")                                                    \
    X(BROKER_NOT_RUNNING, "broker_not_running")                                                                        \
    X(BROKER_INCOMPATIBLE, "broker_incompatible")                                                                      \
    X(TOO_MANY_CONNECTIONS, "too_many_connections")                                                                    \
    X(CLIENT_SANDBOXED, "client_sandboxed")                                                                            \
    X(ACCESS_DENIED, "access_denied")                                                                                  \
    X(TICKET_NOT_FOUND, "ticket_not_found")                                                                            \
    X(NEEDS_EXCLUSIVE, "needs_exclusive_turn")

enum error_code {
    ERR_NONE,
#define X(name, text) ERR_##name,
    ERROR_CODES(X)
#undef X
};

enum {
    ERROR_MAX_SUGGESTIONS = 2
};

struct error {
    enum error_code code;
    unsigned long native; /* a Win32 error or an HRESULT, where there is one */
    char message[2048];
    char hint[320];
    char selector[320];
    const char *suggestions[ERROR_MAX_SUGGESTIONS]; /* names from the table of verbs, for an unknown one */
};

/* All three return false. error_set() starts the record afresh; the other two add to it. */
bool error_set(struct error *error, enum error_code code, const char *format, ...) PRINTF_LIKE(3, 4);
bool error_reword(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3); /* keeps all but the message */
bool error_hint(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);
bool error_selector(struct error *error, const char *selector);

const char *error_name(enum error_code code);

/* ERR_INTERNAL for a name that this version does not know. */
enum error_code error_from_name(const char *name);
