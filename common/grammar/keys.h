/* The grammar of `send-keys`, and the combinations that real input refuses. Keys are Windows virtual-key codes. */
#pragma once

#include "common/base/error.h"

#include <stdint.h>

enum {
    KEYS_MAX_HELD = 6
};

/* A run of text, or one chord. */
struct key_action {
    char *text; /* NULL for a chord; every line break is one CR */
    uint8_t held[KEYS_MAX_HELD];
    int held_count;
    uint8_t key; /* 0 until the target's keyboard layout has been asked for `character` */
    uint32_t character;
};

struct keys {
    struct key_action *actions;
    size_t count, capacity;
};

/* `keys` needs keys_free() only after success. */
bool keys_parse(const char *source, bool verbatim, struct keys *keys, struct error *error);
void keys_free(struct keys *keys);

/* "ctrl+shift", for a click. It fills only the chord's held keys, and NULL gives none. */
bool keys_parse_modifiers(const char *source, struct key_action *chord, struct error *error);

bool keys_is_extended(uint8_t key);
bool keys_holds(const struct key_action *chord, uint8_t key);

/* The name of the first combination that Windows itself would act on, or NULL. */
const char *keys_system_combination(const struct keys *keys);

/* What each transport refuses, before anything is sent. */
bool keys_check_real(const struct keys *keys, bool allow_system_keys, struct error *error);
bool keys_check_posted(const struct keys *keys, struct error *error);
