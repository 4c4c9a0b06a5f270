#include "service/acting/own_point.h"

#include "common/base/memory.h"
#include "service/desktop/foreground.h"
#include "service/desktop/input.h"
#include "service/elements/select/labels.h"
#include "service/finding/lookup.h"
#include "service/finding/reader.h"

enum {
    MAX_LEVELS = 64,
    TREE_LINE = 8 /* pixels down into a tree node's own line */
};

enum verdict {
    VERDICT_ANOTHERS,
    VERDICT_UNCLAIMED, /* nothing that takes a press was hit: the hit test is coarse, or met a watermark */
    VERDICT_OWN
};

static struct point centre_of(const RECT *box)
{
    return (struct point){box->left + (box->right - box->left) / 2, box->top + (box->bottom - box->top) / 2};
}

static HWND window_at(struct point point)
{
    return GetAncestor(WindowFromPoint((POINT){point.x, point.y}), GA_ROOT);
}

static bool is_popup_of(HWND window, const struct element *element)
{
    return window != element->window && window_pid(window) == window_pid(element->window) &&
           window_is_transient(window);
}

static bool is_above(struct call *call, const struct element *candidate, struct element *element)
{
    for (int level = 0; element && level < MAX_LEVELS; level++) {
        if (!lookup_parent(call, element, &element))
            return false;
        if (element && element_same(element, candidate))
            return true;
    }
    return false;
}

static bool takes_presses(const struct element *element)
{
    return element->type != CONTROL_TEXT && (element_interactive(element) || label_may_have_one(element) ||
                                             element->type == CONTROL_SCROLL_BAR || element->in_title_bar);
}

/* An MDI child, or a form within a form, takes every press on it. */
static bool is_inner_window(const struct element *element)
{
    return element->handle != element->window &&
           (element->type == CONTROL_WINDOW || foreground_is_mdi_child(element->handle));
}

/* A press on a row's check box, or on a tree node's child, is no press on the row. */
static bool is_a_control_within(const struct element *inner, const struct element *outer)
{
    bool is_item = element_is_row(outer) || outer->type == CONTROL_TAB_ITEM || outer->type == CONTROL_MENU_ITEM;
    bool is_cell = outer->type == CONTROL_DATA_ITEM || inner->type == CONTROL_EDIT;
    return is_item && control_type(inner->type)->interactive && !(is_cell && inner->parent == outer);
}

static enum verdict judge(struct call *call, struct element *element, struct point point)
{
    HWND window = window_at(point);
    bool in_popup = is_popup_of(window, element);
    /* A hit test asks whichever application is at the point, and another one may be hung. */
    if (window != element->window && !in_popup)
        return VERDICT_ANOTHERS;
    struct element *hit = NULL;
    element->provider->ops->at_point(element, (POINT){point.x, point.y}, &hit, &call->error);
    bool is_claimed = in_popup, is_within_a_control = false;
    reader_keep(call, hit);
    for (int level = 0; hit && level < MAX_LEVELS; level++) {
        if (element_same(hit, element))
            return is_within_a_control ? VERDICT_ANOTHERS : VERDICT_OWN;
        /* Most hits are on a caption, whose parent settles it. */
        if ((level > 0 || hit->type != CONTROL_TEXT) && is_above(call, hit, element))
            break;
        is_claimed |= takes_presses(hit) || is_inner_window(hit);
        is_within_a_control |= is_a_control_within(hit, element);
        if (!lookup_parent(call, hit, &hit))
            break;
    }
    return is_claimed ? VERDICT_ANOTHERS : VERDICT_UNCLAIMED;
}

bool own_point_holds(struct call *call, struct element *element, struct point point)
{
    return judge(call, element, point) != VERDICT_ANOTHERS;
}

/* What its scrolling ancestors leave of it. Sets *in_popup if it hangs under a control that draws it in a popup. */
static RECT visible_part(struct call *call, struct element *element, bool *in_popup)
{
    RECT part = element->bounds;
    struct element *above = element;
    *in_popup = false;
    for (int level = 0; level < MAX_LEVELS; level++) {
        if (!lookup_parent(call, above, &above) || !above)
            break;
        if (above->type == CONTROL_COMBO_BOX || above->type == CONTROL_MENU_ITEM) {
            *in_popup = !element_encloses(above, element) && element->window == above->window;
            break;
        }
        if (above->scrolls_across || above->scrolls_down || element_holds_rows(above))
            IntersectRect(&part, &part, &above->bounds);
    }
    return part;
}

static bool fail_out_of_view(struct call *call, struct element *element)
{
    error_set(&call->error, ERR_TARGET_COVERED, "Element %s is scrolled out of view or hidden.",
              element_mention(element));
    return error_hint(&call->error, "Use scroll-into-view first, or use invoke.");
}

/* An expanded tree node's bounds take in its children (uiauto-automation-element-propids). */
static size_t list_candidates(const struct element *element, const RECT *part, struct point candidates[])
{
    struct point centre = centre_of(part);
    long width = part->right - part->left, height = part->bottom - part->top;
    size_t count = 0;
    candidates[count++] = centre;
    for (long across = 24; element->type == CONTROL_TREE_ITEM && across < width && count < 4; across += 12)
        candidates[count++] = (struct point){part->left + across, part->top + min(TREE_LINE, height / 2)};
    candidates[count++] = (struct point){part->left + min(width / 4, 12), centre.y};
    for (int corner = 0; corner < 4; corner++)
        candidates[count++] = (struct point){part->left + width * (corner % 2 ? 7 : 1) / 8,
                                             part->top + height * (corner / 2 ? 7 : 1) / 8};
    return count;
}

static bool search_within(struct call *call, struct element *element, struct point *point)
{
    struct point candidates[10];
    bool in_popup, has_fallback = false;
    RECT part = visible_part(call, element, &in_popup);
    if (IsRectEmpty(&part))
        return fail_out_of_view(call, element);
    for (size_t i = 0, count = list_candidates(element, &part, candidates); i < count; i++) {
        enum verdict verdict = judge(call, element, candidates[i]);
        if (verdict == VERDICT_OWN || (verdict == VERDICT_UNCLAIMED && !has_fallback && !in_popup)) {
            *point = candidates[i];
            has_fallback = true;
        }
        if (verdict == VERDICT_OWN || (has_fallback && element->type != CONTROL_TREE_ITEM))
            break;
    }
    if (has_fallback)
        return true;
    error_set(&call->error, ERR_TARGET_COVERED, "Other elements lie over all of %s, and would get the input.",
              element_mention(element));
    return error_hint(&call->error, "Close or scroll away what covers it, or use invoke.");
}

bool own_point_find(struct call *call, struct element *element, struct point *point, HWND *window)
{
    if (element->offscreen)
        return fail_out_of_view(call, element);
    struct point centre = centre_of(&element->bounds);
    HWND there = window_at(centre);
    struct error in_the_way = {ERR_NONE};
    /* This raises the element's window, if that helps. */
    if (there != element->window && !is_popup_of(there, element) && input_check_reachable(centre, &in_the_way))
        foreground_check_point(element->window, (POINT){centre.x, centre.y}, &in_the_way);
    *point = centre;
    if (judge(call, element, centre) != VERDICT_OWN && !search_within(call, element, point)) {
        if (in_the_way.code)
            call->error = in_the_way;
        return false;
    }
    *window = window_at(*point);
    return true;
}

HWND own_point_window(struct call *call, struct element *element)
{
    struct point centre = centre_of(&element->bounds);
    HWND there = window_at(centre);
    if (is_popup_of(there, element) && judge(call, element, centre) == VERDICT_OWN)
        return there;
    return element->window;
}
