/* Names as a person reads them, and the field that a label stands beside. Both are pure. */
#pragma once

#include "service/elements/element.h"

/* Whether `text` is the element's whole name. Case, mnemonic marks, a shortcut and a final ... or : do not count. */
bool label_is_name_of(const char *text, const struct element *element);

/* Its name without those things, for the caller to free. */
char *label_plain(const struct element *element);

/* The same number for any two texts that label_is_name_of() would take for one name. */
uint64_t label_key(const char *text);

/* The field among its siblings that this element labels, or NULL. */
struct element *label_field(const struct element *label);

/* Whether it says something of its own, as "Total: 5" and "3 left" do. */
bool label_has_a_value(const struct element *label);

/* The reverse of label_field(). */
struct element *label_of(const struct element *field);

/* Whether a field bears the name of a distant label, while the layout pairs one of the two with something else. */
bool label_misnames(const struct element *field);

bool label_may_have_one(const struct element *element);
