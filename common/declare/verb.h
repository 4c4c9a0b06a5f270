/* A verb's row. Parsing, validation on both sides of the pipe, scheduling, help, schemas and MCP tools all read it. */
#pragma once

#include "common/declare/shape.h"

#include <stddef.h>
#include <stdint.h>

/* In rising strength. */
enum verb_mode {
    MODE_NONE, /* takes no part in turns */
    MODE_OBSERVE,
    MODE_SHARED,
    MODE_EXCLUSIVE
};

enum option_type {
    OPTION_FLAG,
    OPTION_TEXT,
    OPTION_INTEGER,
    OPTION_REAL,
    OPTION_WORD,   /* one of `words` */
    OPTION_HANDLE, /* decimal, hexadecimal after 0x, or one of RECALL_WORDS */
    OPTION_LIST    /* text that may repeat */
};

enum option_trait {
    OPTION_POSITIONAL = 1 << 0,
    OPTION_REQUIRED = 1 << 1,
    OPTION_LOCAL = 1 << 2,        /* the client acts on it, and never sends it */
    OPTION_DURATION = 1 << 3,     /* milliseconds that the caller asked for, which extend the deadline */
    OPTION_EXCLUSIVE = 1 << 4,    /* giving it makes the command DesktopExclusive */
    OPTION_FROM_STDIN = 1 << 5,   /* --stdin supplies it */
    OPTION_NO_MCP = 1 << 6,       /* left out of the MCP tool list, which is sent to a model on every turn */
    OPTION_READS_STDIN = 1 << 7,  /* the flag that fills the OPTION_FROM_STDIN option */
    OPTION_TYPED = 1 << 8,        /* text to type: its length extends the deadline, and from --stdin it is not echoed */
    OPTION_AFTER_FILTER = 1 << 9, /* gets a lone argument when a filter stands in for the selector */
    OPTION_PINS_WORKER = 1 << 10, /* starts with the generation of the only worker that can run the command */
    OPTION_PROGRAM = 1 << 11,     /* a command line, which the client starts when the worker asks */
    OPTION_TIME_LIMIT = 1 << 12,  /* without it, or at 0, the command runs until it is stopped */
    OPTION_LIVE = 1 << 13,        /* giving it makes the command a live view, as VERB_LIVE does */
    OPTION_HISTORY = 1 << 14,     /* how many past entries a live view starts with */
    OPTION_OTHER_SESSION = 1 << 15, /* giving it addresses the brokers of other sessions */
    OPTION_MCP_DEFAULT = 1 << 16,   /* a flag that is on over MCP, unless an OPTION_OTHER_VIEW one is given */
    OPTION_OTHER_VIEW = 1 << 17,
    OPTION_STREAMED_FILE = 1 << 18,  /* the client writes the data that the worker sends to this path */
    OPTION_NO_TARGET = 1 << 19,      /* giving it does away with --app and --window */
    OPTION_TARGET_PRESENT = 1 << 20, /* with it, a VERB_AWAITS_TARGET verb does not wait for its application */
    OPTION_PATH = 1 << 21,           /* the client makes it a full path, and says whether a file is there if asked */
    OPTION_BEYOND_APP = 1 << 22      /* giving it reaches other programs than the target */
};

/* There are hundreds of these in the client, which must stay small, so the members are ordered to need no padding. */
struct option {
    const char *name; /* as typed after "--"; its JSON key is the camelCase form */
    enum option_type type;
    uint16_t offset, given_offset; /* in the verb's struct of arguments; 0 for the latter if it is not noted */
    const char *help;
    const char *short_help; /* in the MCP tool list, which repeats it for every tool; else `help` */
    const char *fallback;   /* the default, spelled as on the command line */
    const char *words;      /* "up|down" */
    double max;
    int min;
    unsigned traits;
    unsigned listed_with; /* if set, that list has it only for a verb with this trait */
    char alias;
    bool is_large;
};

#define RECALL_WORDS "last|opened"

/* A window by its handle, or as one that the broker remembers for the owner. */
struct window_argument {
    void *handle;
    enum window_recall {
        RECALL_NOTHING,
        RECALL_LAST,
        RECALL_OPENED
    } recall;
};

/* The first member of every verb's arguments. What the verb does not take stays zero. */
struct common_args {
    const char *app, *provider;
    struct window_argument window;
    const char *selector, *root, *type, *class_name, *row, *column;
    const char *at, *path, *action;
    const char *owner;
    const cJSON *fence; /* no option: it comes with the request, as in service/desktop/fence.h */
    int queue_timeout, request_timeout;
    bool relative;
    bool background, raw, diff, from_stdin, if_uninterrupted;
    bool json, quiet, verbose;
};

#define COMMON(member) .offset = offsetof(struct common_args, member)

/* What a worker resolves before the handler starts. service/worker/resolve.c does it. */
enum verb_target {
    TARGET_OWN,         /* nothing: the handler has a target of its own making, or none */
    TARGET_WINDOW,      /* the window alone */
    TARGET_MAIN_WINDOW, /* under --app, the application's window even while one of its dialogs is in front */
    TARGET_ELEMENT,
    TARGET_ELEMENT_IF_NAMED, /* no element if coordinates are given, or no selector is */
    TARGET_TABLE,            /* the grid or list that is named, or else the only one */
    TARGET_READABLE,         /* these four prefer, among matches, an element that suits their purpose */
    TARGET_PRESSABLE,
    TARGET_CONTAINER,
    TARGET_FILLABLE
};

enum verb_trait {
    VERB_APP = 1 << 0,            /* needs --app or --window */
    VERB_SELECTOR = 1 << 1,       /* needs a selector, or --type or --class-name in its place */
    VERB_FILTERS = 1 << 2,        /* takes --root, --type and --class-name */
    VERB_MUTATES = 1 << 3,        /* may change an application, and reports `outcome` */
    VERB_CAPTURES = 1 << 4,       /* works on a window that does not respond */
    VERB_RECORDS = 1 << 5,        /* has a worker of its own, and no deadline */
    VERB_NEVER_REPEATED = 1 << 6, /* the store hears of it before a worker does, and it is dispatched once */
    VERB_OPERATOR = 1 << 7,       /* starts no broker */
    VERB_NO_MCP = 1 << 8,
    VERB_VALUES_FIRST = 1 << 9,     /* its values are checked before its app and selector */
    VERB_ROOT_ALONE = 1 << 10,      /* --root needs no selector beside it */
    VERB_LEAVES_SNAPSHOT = 1 << 11, /* its worker is then the last to make room for another */
    VERB_ENDS_TURN = 1 << 12,       /* has an owner, though it takes no turn */
    VERB_RUNS_STEPS = 1 << 13,      /* over MCP, its arguments are other tools' calls */
    VERB_LIVE = 1 << 14,            /* shows events as they come until it is cancelled, and has no result */
    VERB_ANY_SESSION = 1 << 15,     /* open to an administrator from another session */
    VERB_STOPS_BROKER = 1 << 16,    /* works across protocol versions, and returns once the broker has gone */
    VERB_RELEASES_INPUT = 1 << 17,  /* lets go of what a lost command left pressed */
    VERB_ACCEPTS_HUNG = 1 << 18,    /* is let through to a window that has stopped responding */
    VERB_AWAITS_TARGET = 1 << 19,   /* under --app, waits out its duration for an application that is not there yet */
    VERB_CLIPBOARD = 1 << 20,       /* reads the clipboard, or with VERB_MUTATES replaces it */
    VERB_RARE = 1 << 21,            /* a tool that can be called, but is left out of the MCP tool list */
    VERB_LISTS_CELLS = 1 << 22,     /* these three put options that many verbs take into its entry in that list */
    VERB_LISTS_FILTERS = 1 << 23,
    VERB_LISTS_DIFF = 1 << 24,
    VERB_TAKES_FOREGROUND = 1 << 27 /* as every exclusive command does */
};

/* How the client shows a result as text. */
enum verb_view {
    VIEW_LINES, /* the handler has sent the lines */
    VIEW_STATUS,
    VIEW_JOURNAL,
    VIEW_STATISTICS,
    VIEW_TRACE
};

struct verb {
    const char *name; /* one word, or a group's and its own, as in "broker stop" */
    const char *alias;
    enum verb_mode mode;
    unsigned traits;
    enum verb_target target;
    enum verb_view view;
    const char *array_name; /* of a result that is a bare array, where an object must hold it */
    const char *help;
    const char *example;
    bool (*check)(const void *args, struct error *error); /* rules between options */

    /* VERB() fills these. */
    const struct option *(*options)(void); /* ends at one without a name */
    size_t args_size;
    const struct shape *result;
};

/* Its name where a space may not be, as in an MCP tool's. */
const char *verb_dashed_name(const struct verb *verb, char name[KEY_SIZE]);

/* The verb's own options, then those that its traits bring. NULL past the last. */
const struct option *verb_option(const struct verb *verb, size_t index);

const char *option_key(const struct option *option, char key[KEY_SIZE]);

/* The first of the verb's own options that has this trait, or NULL. */
const struct option *verb_option_with(const struct verb *verb, enum option_trait trait);

/* The value given for one of the verb's own options that has this trait, or NULL. A false flag is not given. */
const cJSON *verb_given(const struct verb *verb, const cJSON *args, enum option_trait trait);

bool verb_needs_target(const struct verb *verb, const cJSON *args);
bool verb_awaits_target(const struct verb *verb, const cJSON *args);
/* Whether the MCP tool list shows it. */
bool verb_lists_option(const struct verb *verb, const struct option *option);

bool verb_changes_a_window(const struct verb *verb);
bool verb_has_owner(const struct verb *verb);
bool verb_is_live(const struct verb *verb, const cJSON *args);
bool verb_runs_until_stopped(const struct verb *verb, const cJSON *args);

/* The weakest mode that these arguments may run in. */
enum verb_mode verb_mode(const struct verb *verb, const cJSON *args);
const char *verb_mode_name(enum verb_mode mode);
bool verb_mode_from_name(const char *name, enum verb_mode *mode);

/* The milliseconds that the caller asked the verb to take. */
int64_t verb_duration(const struct verb *verb, const cJSON *args);
