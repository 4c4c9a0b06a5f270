/* From a selector to elements, for one call. Whatever these return is freed when the call ends. */
#pragma once

#include "service/finding/search.h"

/*
 * The one element that `selector` and the call's filters name, with its state. `selector` may be NULL beside a filter.
 * With --row it is a row or a cell of that element.
 * For an action, an item of a virtualized list is realized, and an element behind a modal dialog is refused.
 */
struct element *lookup_element(struct call *call, const char *selector, enum purpose purpose);

/* The grid or the list that is named or lies within what is named. With no name, it is the window's only one. */
struct element *lookup_table(struct call *call, const char *selector);

/* As lookup_element(), but takes the first of several matches, as inspect and screenshot do. */
struct element *lookup_first(struct call *call, const char *selector);

struct lookup_wish {
    bool any; /* several matches are as good as one */
    bool expects_gone, hidden_too;
    bool skips_insides; /* as in a search */
};

/* For a wait, to which a hidden element is absent. */
struct element *lookup_shown(struct call *call, const char *selector, struct lookup_wish wish);

/* Up to `limit` matches, with promoted selectors. The caller frees matches->items. */
bool lookup_all(struct call *call, const char *selector, size_t limit, struct element_list *matches,
                const struct truncation **cut);

/* The item of a list or an open drop-down that has this whole name. An error lists the choices. */
struct element *lookup_choice(struct call *call, struct element *list, const char *name);

/* The interactive elements on screen in `window`, with promoted selectors. The caller frees found->items. */
bool lookup_interactive(struct call *call, HWND window, struct element_list *found, const struct truncation **cut);

/* The element's parent, with its state, or NULL at its window. False on failure. */
bool lookup_parent(struct call *call, struct element *element, struct element **parent);

/* The nearest ancestor of that type within `levels`, or NULL. False on failure. */
bool lookup_ancestor(struct call *call, struct element *element, int type, int levels, struct element **ancestor);

/* The invokable ancestor whose caption or content this element is, or NULL. False on failure. */
bool lookup_invokable_ancestor(struct call *call, struct element *element, struct element **ancestor);
