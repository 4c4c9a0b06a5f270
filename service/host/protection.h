/* Whether a program is safe to run as LocalSystem: whoever can replace it, or put a DLL beside it, owns the machine. */
#pragma once

#include "common/base/error.h"

#include <windows.h>

enum protected_part {
    PART_CONTENT,  /* the program and its folder, where nothing may be written */
    PART_ANCESTOR, /* a folder above those, which may gain entries but not be swapped */
    PART_ROOT      /* the same, except that nobody can delete or rename it */
};

/*
 * False if anyone but the system, the administrators and `also_trusted` (a SID, or NULL) can change an object that
 * has this descriptor. `name` is for the message.
 */
bool protection_check_descriptor(PSECURITY_DESCRIPTOR descriptor, enum protected_part part, const char *also_trusted,
                                 const char *name, struct error *error);

/* Checks a file, given as "C:\...", and every folder above it. */
bool protection_check_path(const wchar_t *path, const char *also_trusted, struct error *error);
