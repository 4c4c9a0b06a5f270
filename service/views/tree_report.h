/* A window's tree or its brief view, whole or as what has changed since this owner last saw it. */
#pragma once

#include "service/views/view.h"

/* NULL on failure. */
const struct tree_report *tree_report_read(struct call *call, const struct view_options *options, bool as_diff);

/* For a diff that chooses no view: whether the last one was brief, or if there was none, whether text is wanted. */
bool tree_report_goes_on_brief(struct call *call);

/* --diff on a mutation, before it acts: finds what to compare with, and looks now if the owner has not. */
bool tree_report_prepare(struct call *call);

/* The action has succeeded, so this cannot fail: it says what it could not see. */
const struct tree_report *tree_report_effect(struct call *call);
