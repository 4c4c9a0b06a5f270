/* Slugs such as btn-save-1a2b: a type prefix, a name, and a hash of the runtime id. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    SLUG_SIZE = 32
};

uint16_t slug_hash(const int *runtime_id, size_t count);
void slug_format(int type, const char *automation_id, const char *name, uint16_t hash, char slug[SLUG_SIZE]);
/* Adds four more digits, for an element whose slug another has. */
void slug_lengthen(char slug[SLUG_SIZE], uint16_t more);

bool slug_recognize(const char *selector);
bool slug_is_long(const char *slug);

enum slug_match {
    SLUG_DIFFERS,
    SLUG_NAMESAKE, /* the same type and name, but another element */
    SLUG_RENAMED,  /* the same type and hash, but another name */
    SLUG_SAME
};

/* Both must be slugs of one length. One typed without a name matches on type and hash alone. */
enum slug_match slug_compare(const char *typed, const char *actual);
