/* send-keys. */
#pragma once

#include "common/base/text.h"
#include "common/grammar/keys.h"
#include "common/verbs/shared_results.h"

/* clang-format off */
#define SEND_KEYS_OPTIONS(OPTION, SHARED) \
    OPTION(TEXT, keys, "keys", .traits = NEEDED | OPTION_FROM_STDIN | OPTION_TYPED, \
           .help = "Words, key names, chords and text=LITERAL") \
    SHARED(target) \
    OPTION(WORD, via, "via", .words = "post-message|send-input", \
           .help = "How keys travel (whichever the window heeds)") \
    OPTION(FLAG, verbatim, "verbatim", .help = "Type it all as literal text") \
    OPTION(FLAG, allow_system_keys, "allow-system-keys", .traits = OPTION_BEYOND_APP, \
           .help = "Allow chords such as alt+tab") \
    SHARED(stdin)
#define SEND_KEYS_RESULT(FIELD) \
    FIELD(TEXT, keys, MAYBE) \
    FIELD(WORD("post-message|send-input"), via, ALWAYS) \
    FIELD(INTEGER, action_count, ALWAYS) \
    FIELD(TEXT, target, MAYBE) \
    FIELD(HANDLE, hwnd, ALWAYS) \
    FIELD(TEXTS, warnings, ALWAYS) /* `winapp ui` has this even when there are none */
VERB_TYPES(send_keys, SEND_KEYS_OPTIONS, SEND_KEYS_RESULT);
/* clang-format on */

static inline bool check_send_keys(const void *given, struct error *error)
{
    const struct send_keys_args *args = given;
    struct keys keys;
    if (args->common.selector && text_blank(args->common.selector))
        return error_set(error, ERR_INVALID_ARGUMENTS, "--target needs a selector.");
    if (!keys_parse(args->keys, args->verbatim, &keys, error)) {
        /* The parser's message quotes the word, which may be part of a secret. */
        if (args->common.from_stdin && !text_blank(args->keys)) {
            error_reword(error, "A word on standard input looks like a key combination or a vk= code, and is none.");
            error_hint(error, "Add --verbatim to type it all as text.");
        }
        return false;
    }
    bool allowed = true;
    if (text_equal(args->via, "send-input"))
        allowed = keys_check_real(&keys, args->allow_system_keys, error);
    else if (args->via)
        allowed = keys_check_posted(&keys, error);
    keys_free(&keys);
    return allowed;
}

/* clang-format off */
VERB(send_keys, .name = "send-keys", .mode = MODE_EXCLUSIVE, .traits = VERB_APP | MUTATION | VERB_LISTS_DIFF,
     .target = TARGET_ELEMENT_IF_NAMED, .check = check_send_keys,
     .help = "Type text and keys, such as \"ctrl+a hello enter\"",
     .example = "send-keys \"ctrl+a hello enter\" -a notepad --via send-input --owner agent-1");
/* clang-format on */
