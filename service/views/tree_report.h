/* A window's tree, whole or as what has changed since this owner last saw it. */
#pragma once

#include "service/views/view.h"

/* NULL on failure. */
const struct tree_report *tree_report_read(struct call *call, const struct view_options *options, bool as_diff);

/* --diff on a mutation. The action has succeeded, so this cannot fail: it says what it could not see. */
const struct tree_report *tree_report_effect(struct call *call);
