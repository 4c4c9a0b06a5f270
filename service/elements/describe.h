/* An element's value and properties, as users get them. */
#pragma once

#include "service/elements/element.h"

enum {
    DESCRIBED_CHOICES = 20,
    VALUE_MAX_CHARACTERS = 4 * 1024 * 1024,
    VALUE_START_CHARACTERS = 512,
    LISTED_TEXT_MAX_BYTES = 16 * 1024
};

#define DESCRIBED_MASK "********"

/* What get-value gives, for the caller to free; *value is NULL if there is nothing. */
bool describe_value(struct element *element, char **value, struct error *error);

/* What a field, a document, a list or a slider holds, and at most the start of that. *value is NULL for other kinds. */
bool describe_content(struct element *element, char **value, struct error *error);

/* The text that a cell or an item shows, from its state and its descendants'. For the caller to free. */
char *describe_shown_text(const struct element *element);

/* Drops, in place, what the Text pattern adds to a document's text. */
void describe_trim_document(char *text, const struct element *element);

/* What get-property gives: all, or only `only`. NULL on failure. */
cJSON *describe_properties(struct element *element, const char *only, struct error *error);

/* The element's value, or a fixed mask for a password. */
const char *describe_masked_value(const struct element *element);

/* Appends a space, `label` and the text in quotes, on one line of at most `limit` characters. */
void describe_add_quoted(struct buffer *out, const char *label, const char *text, size_t limit);

/* Fails with action_refused, and lists what a list or a drop-down offers. */
bool describe_fail_no_choice(struct element *control, const struct element_list *choices, struct error *error);
