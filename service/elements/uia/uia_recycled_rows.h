/*
 * A WPF grid hands the visuals of a row that leaves the view to one that enters it. Unless a client listens for events
 * meanwhile, a row and its cells keep the children that they had before. Those now show another row, somewhere else,
 * or are hidden and so seem absent (AutomationPeer.cs, UpdateSubtree).
 */
#pragma once

#include "service/elements/element.h"

enum row_content {
    CONTENT_OWN,
    CONTENT_FOREIGN,
    CONTENT_IN_DOUBT /* it shows nothing, which may be true */
};

/* Judges by its children, which must have been read. Any element but a WPF grid's row or cell has its own. */
enum row_content uia_judge_content(const struct element *element);

/*
 * Has WPF bring the grid that holds `element` up to date, and sets *is_renewed if its children are worth reading
 * again. That takes a scroll too small to see, so it may fail with needs_exclusive_turn.
 */
bool uia_renew_rows(struct element *element, bool *is_renewed, struct error *error);
