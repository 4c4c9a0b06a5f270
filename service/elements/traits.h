/* What can be said of an element from what has been read of it and of its ancestors. */
#pragma once

#include "service/elements/element_data.h"

bool element_invokable(const struct element *element);
bool element_interactive(const struct element *element);
bool element_holds_rows(const struct element *element);
bool element_is_row(const struct element *element);
bool element_is_whole_row(const struct element *element);   /* of a grid too, and not one of its cells */
bool element_is_placeholder(const struct element *element); /* of an item that has not been drawn */
bool element_is_furniture(const struct element *element);   /* a list's or a row's header, grip or expander */
bool element_is_fitting(const struct element *element); /* a part of a title bar, a scroll bar or a compound field */
bool element_is_area(const struct element *element);    /* its children are things of their own, and not its parts */
bool element_is_date_picker(const struct element *element); /* the classic control */
bool element_value_is_caption(const struct element *element);
bool element_encloses(const struct element *outer, const struct element *inner);
bool element_has_lasting_id(const struct element *element); /* no row number, hash code or window handle */

/* Invisible, and not merely scrolled away or minimized. Needs the state of its ancestors. */
bool element_hidden(const struct element *element);
