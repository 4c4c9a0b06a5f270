/*
 * The macros that the files of common/verbs/ are written in. Each list of options or fields is expanded twice: into
 * a struct wherever it is included, and into a table in common/verbs/list.c, which includes tables.h first.
 */
#pragma once

#include "common/declare/verb.h"

#include <limits.h>
#include <stddef.h>

/* clang-format off */

/* The kinds of option: the C type of each, and its part of the row. */
#define OPTION_TYPE_FLAG bool
#define OPTION_TYPE_TEXT const char *
#define OPTION_TYPE_WORD const char *
#define OPTION_TYPE_INTEGER int
#define OPTION_TYPE_LARGE long long
#define OPTION_TYPE_REAL double
#define OPTION_TYPE_LIST const cJSON *
#define OPTION_LARGE OPTION_INTEGER, .is_large = true

#define OPTION_MEMBER(kind, member, ...) OPTION_TYPE_##kind member;
#define OPTION_GIVEN(kind, member, ...) bool member;
#define OPTION_ROW(kind, member, spelling, ...) \
    {.name = spelling, .type = OPTION_##kind, .offset = offsetof(outer, member), \
     .given_offset = offsetof(outer, given.member), __VA_ARGS__},
#define SHARED_ROW(member) SHARED_ROW_##member,
#define SHARED_SKIP(member)

/* The options that code outside a verb's own files reads. A verb that takes one lists it as SHARED(member). */
#define SHARED_ROW_selector {"selector", OPTION_TEXT, COMMON(selector), .traits = OPTION_POSITIONAL, \
                             .help = "Slug, AutomationId, name or label", .short_help = "From inspect"}
#define SHARED_ROW_target {"target", OPTION_TEXT, COMMON(selector), .help = "Focus this element first"}
#define SHARED_ROW_on {"on", OPTION_TEXT, COMMON(selector), .help = "Use this element's context menu"}
#define SHARED_ROW_at {"at", OPTION_TEXT, COMMON(at), .help = "Screen point x,y in place of a selector"}
#define SHARED_ROW_path {"path", OPTION_TEXT, COMMON(path), .help = "Screen points, \"x,y x,y\""}
#define SHARED_ROW_relative {"relative", OPTION_FLAG, COMMON(relative), \
                             .help = "Points count from the corner of the window's screenshot"}
#define SHARED_ROW_action {"action", OPTION_WORD, COMMON(action), .help = "Do exactly this", \
                           .words = "invoke|select|toggle|toggle-on|toggle-off|expand|collapse"}
#define SHARED_ROW_background {"background", OPTION_FLAG, COMMON(background), .traits = OPTION_NO_MCP, \
                               .help = "Leave the foreground and the focus alone"}
#define SHARED_ROW_raw {"raw", OPTION_FLAG, COMMON(raw), .traits = OPTION_NO_MCP | OPTION_OTHER_VIEW, \
                        .help = "Also the elements outside the control view"}
#define SHARED_ROW_stdin {"stdin", OPTION_FLAG, COMMON(from_stdin), .help = "Read the text from standard input", \
                          .traits = OPTION_READS_STDIN | OPTION_NO_MCP}
#define SHARED_ROW_app_filter {"app", OPTION_TEXT, COMMON(app), .alias = 'a', \
                               .help = "Only this process name, executable path, window title or PID"}
#define SHARED_ROW_yielding_owner {"owner", OPTION_TEXT, COMMON(owner), .traits = OPTION_NO_MCP, \
                                   .help = "Whose turn; else WINAPP_UI_OWNER_ID, else the parent process"}
#define SHARED_ROW_steps_owner {"owner", OPTION_TEXT, COMMON(owner), .help = "The owner of each step that names none"}

/* The kinds of field. */
#define FIELD_TYPE_TEXT const char *
#define FIELD_TYPE_FILLED const char *
#define FIELD_TYPE_WORD(choices) const char *
#define FIELD_TYPE_FLAG bool
#define FIELD_TYPE_INTEGER int
#define FIELD_TYPE_LARGE long long
#define FIELD_TYPE_SOME struct some
#define FIELD_TYPE_REAL double
#define FIELD_TYPE_HANDLE void *
#define FIELD_TYPE_TEXTS struct texts
#define FIELD_TYPE_INTEGERS struct integers
#define FIELD_TYPE_OBJECT(id) const struct id *
#define FIELD_TYPE_INLINE(id) const struct id *
#define FIELD_TYPE_LIST(id) struct id##_list
#define FIELD_TYPE_ERROR const struct error *
#define FIELD_TYPE_MAP const cJSON *
#define FIELD_TYPE_MAPS const cJSON *
#define FIELD_WORD(choices) FIELD_TEXT, .words = (choices)
#define FIELD_OBJECT(id) FIELD_OBJECT, .shape = &id##_shape
#define FIELD_INLINE(id) FIELD_INLINE, .shape = &id##_shape
#define FIELD_LIST(id) FIELD_LIST, .shape = &id##_shape

#define FIELD_MEMBER(kind, member, field_traits) FIELD_TYPE_##kind member;
#define FIELD_ROW(kind, member, field_traits) \
    {.name = #member, .offset = offsetof(outer, member), .traits = (field_traits), .type = FIELD_##kind},

#define SHAPE_TABLE(id, definition, FIELDS) extern const struct shape id##_shape
#define OPTION_TABLE(id, OPTIONS)
#define VERB(id, ...) extern const struct verb id##_verb

/* Declares struct ID, struct ID_list and ID_shape. `definition` names it in the schema. */
#define SHAPE(id, definition, FIELDS) \
    extern const struct shape id##_shape; \
    struct id##_list { \
        struct id *items; \
        size_t count; \
    }; \
    struct id { \
        FIELDS(FIELD_MEMBER) \
    }; \
    SHAPE_TABLE(id, definition, FIELDS)

/* Declares struct ID_args and struct ID_result. `given` tells a value that the caller gave from a default. */
#define VERB_TYPES(id, OPTIONS, FIELDS) \
    struct id##_args { \
        struct common_args common; \
        OPTIONS(OPTION_MEMBER, SHARED_SKIP) \
        struct { \
            bool nothing; /* C has no empty struct */ \
            OPTIONS(OPTION_GIVEN, SHARED_SKIP) \
        } given; \
    }; \
    OPTION_TABLE(id, OPTIONS) \
    SHAPE(id##_result, NULL, FIELDS)

#define NO_OPTIONS(OPTION, SHARED)
#define ONLY_SELECTOR(OPTION, SHARED) SHARED(selector)
#define NO_FIELDS(FIELD) FIELD(FLAG, nothing, UNSENT)

#define NEEDED (OPTION_POSITIONAL | OPTION_REQUIRED)
#define ON_ELEMENT (VERB_APP | VERB_SELECTOR | VERB_FILTERS)
#define MUTATION (VERB_MUTATES | VERB_NEVER_REPEATED)

/* clang-format on */
