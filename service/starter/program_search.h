/* From the word that a person would type into Run or Start, to the thing that it names. */
#pragma once

#include "common/base/arena.h"

enum program_kind {
    PROGRAM_EXECUTABLE,
    PROGRAM_BATCH_FILE,
    PROGRAM_PACKAGED,  /* `target` is its AppUserModelID */
    PROGRAM_SHELL_ITEM /* a document, a folder, a URI, or a shortcut that only the shell can follow */
};

struct program {
    enum program_kind kind;
    const char *target;
    const char *name;      /* of the process that will show it, where that is known */
    const char *arguments; /* a shortcut's own, as they go on a command line */
    const char *folder;    /* a shortcut's own */
    const char *path;      /* folders that App Paths puts before PATH */
    bool has_console, takes_arguments;
};

/* Needs COM. */
bool program_find(const char *word, struct program *program, struct arena *arena, struct error *error);
