/* Why a lookup has no one answer, or a result is not whole, and the way out. */
#pragma once

#include "service/finding/search.h"

const char *miss_spell_query(const struct query *query);

/* Each sets call->error. `partial` is a match on part of a name that was not accepted, or NULL. */
void miss_ambiguous(struct call *call, const struct element_list *hits);
void miss_incomplete(struct call *call, const struct search *search, struct element *partial);
void miss_absent(struct call *call, const struct search *search);

/* Says why a walk stopped short and how to go on, and warns of it. NULL if it did not. */
const struct truncation *miss_report_cut(struct call *call, enum walk_cut cut);

/* The same for a reason of the caller's own. */
const struct truncation *miss_report(struct call *call, const char *reason, const char *hint);
