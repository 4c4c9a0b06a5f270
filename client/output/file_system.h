/* Files and folders by UTF-8 path, of any length. Except for the first two functions, paths must be full ones. */
#pragma once

#include "common/base/error.h"

#include <windows.h>

enum {
    FILE_UNIQUE_SIZE = 33
};

/* For the caller to free. Fails for what cannot name an ordinary file. */
char *file_full_path(const char *path, struct error *error);

/* The same for a file or a folder that is not ours to write. Only a drive keeps its final backslash. */
char *file_absolute_path(const char *path);

/* Whether a file has this name, as it is or with the extension that a Save dialog may add. */
bool file_name_is_taken(const char *path);

/* 32 random hexadecimal digits. */
void file_unique_name(char name[FILE_UNIQUE_SIZE]);

bool file_exists(const char *path);
bool file_make_parents(const char *path, struct error *error);

/* Makes the parent folders, and proves that file_put() could replace `path`, without touching it. */
bool file_check_writable(const char *path, struct error *error);

/* For writing, while others may read. NULL on failure. */
HANDLE file_open(const char *path, DWORD disposition, struct error *error);

/* One write at `offset`. If it fails, the file is cut back to `intact` bytes. */
bool file_write_at(HANDLE file, const char *path, ULONGLONG offset, const struct buffer *bytes, ULONGLONG intact,
                   struct error *error);

/* A file that is written beside its place, and moved there once it is whole. Starts zeroed, apart from `path`. */
struct file_draft {
    const char *path;
    wchar_t *staging;
    HANDLE file;
    ULONGLONG size;
};

bool file_draft_write(struct file_draft *draft, ULONGLONG offset, const void *bytes, size_t size, struct error *error);
bool file_draft_finish(struct file_draft *draft, bool replace, struct error *error);

/* Always call it at the end. The draft can then begin again. */
void file_draft_discard(struct file_draft *draft);

/* The file appears whole or not at all. Without `replace`, one that is already there is output_exists. */
bool file_put(const char *path, const void *bytes, size_t size, bool replace, struct error *error);

/* Renames a file or a folder, and replaces nothing. */
bool file_move(const char *from, const char *to, struct error *error);

bool file_fail_exists(const char *path, struct error *error);
