/* The selected text of a field or a document. */
#pragma once

#include "service/acting/person.h"

/* For the caller to free. */
bool text_selection_read(struct call *call, struct element *element, char **text);

/* Gives the element the focus, and selects request.text in it. An occurrence of 0 means that there must be only one. */
enum outcome text_selection_make(struct person *person, struct element *element, struct action_request request,
                                 int *count);
