/* UTF-8 text, the only encoding inside the programs. */
#pragma once

#include "common/base/buffer.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    TEXT_INVALID = 0x110000
};

/* Both return memory for the caller to free. text_copy(NULL) is NULL. */
char *text_copy(const char *text);
char *text_format(const char *format, ...) PRINTF_LIKE(1, 2);

/* NULL equals only NULL. */
bool text_equal(const char *a, const char *b);
bool text_empty(const char *text);
bool text_blank(const char *text);
bool text_starts_with(const char *text, const char *prefix);

/* What follows the last slash or backslash, within `path`. */
const char *text_file_name(const char *path);

/* For keywords: only ASCII letters fold. An application's text is compared with common/win/wide.h. */
bool text_is_word(const char *text, const char *word);

/* Returns the code point at `*cursor`, or TEXT_INVALID for one malformed byte, and moves past it. */
uint32_t text_next(const char **cursor);

/* What follows that many characters, or the end of a shorter text. */
const char *text_skip(const char *text, size_t characters);
bool text_valid(const char *text);
size_t text_utf16_length(const char *text);

/* For tables; it does not resist an attacker. */
uint64_t text_hash(const char *text, uint64_t seed);

/* Drops a character that a fixed-size copy left incomplete at the end. */
void text_mend_end(char *text);

/* False for a control character, and for one that would break a line or reorder what follows. */
bool text_is_printable(uint32_t point);

/* What looks like a space, or like nothing, and is no ASCII space: a no-break space, for one. */
bool text_is_unusual_space(uint32_t point);
bool text_is_curly_double_quote(uint32_t point);

/* Within double quotes, it reaches us as one unchanged argument through cmd, PowerShell, bash and a batch. */
bool text_can_be_pasted(const char *text);

/* Appends `text` as one line of at most `limit` characters, with its control characters made visible. */
void text_add_line(struct buffer *out, const char *text, size_t limit);

/* The same in double quotes. A quote within is doubled, so the text cannot pass for what follows it. */
void text_add_quoted(struct buffer *out, const char *text, size_t limit);

/* In quotes, unless every shell takes it for one word. */
void text_add_selector(struct buffer *out, const char *selector);

/* The whole string must be the number: decimal, with no grouping. */
bool text_to_integer(const char *text, int64_t *value);
bool text_to_real(const char *text, double *value);
