#include "service/elements/walk.h"

#include "common/protocol/limits.h"
#include "common/win/clock.h"
#include "service/desktop/input.h"

#include <stdlib.h>

const char *walk_cut_name(enum walk_cut cut)
{
    static const char *const names[] = {
        [WALK_CUT_CYCLE] = "cycle",   [WALK_CUT_VIRTUAL] = "virtualized", [WALK_CUT_UNREADABLE] = "unreadable",
        [WALK_CUT_DEPTH] = "depth",   [WALK_CUT_ELEMENTS] = "elements",   [WALK_CUT_TIME] = "time",
        [WALK_CUT_OPAQUE] = "opaque", [WALK_CUT_HUNG] = "not_responding"};
    return names[cut];
}

bool walk_collect(void *context, struct element *element)
{
    element_list_add(context, element);
    return true;
}

void walk_end(struct walk *walk)
{
    element_set_free(&walk->visited);
}

static void note_cut(struct walk *walk, enum walk_cut cut)
{
    if (cut > walk->cut && !(cut == WALK_CUT_DEPTH && walk->depth_was_chosen))
        walk->cut = cut;
}

static bool is_own_ancestor(const struct element *element)
{
    for (const struct element *above = element->parent; above && element->identity; above = above->parent)
        if (above->identity == element->identity)
            return true;
    return false;
}

/* A provider may hand over children that have their own children already. */
static void adopt_from(struct walk *walk, struct element *parent, size_t first)
{
    for (size_t i = first; i < parent->children.count; i++) {
        struct element *child = parent->children.items[i];
        element_adopt(parent, child, i);
        element_list_add(walk->owner, child);
        adopt_from(walk, child, 0);
    }
}

static bool read_children(struct walk *walk, struct element *parent, size_t limit, struct error *error)
{
    if (parent->children_read && (!parent->children_cut || parent->children.count >= limit))
        return true;
    parent->children_cut = parent->kinship == CHILDREN_SOME && limit == 0;
    parent->children_read = true;
    if (parent->kinship == CHILDREN_NONE || parent->children_cut)
        return true;
    if (WaitForSingleObject(walk->cancel_event, 0) == WAIT_OBJECT_0)
        return error_set(error, ERR_CANCELLED, "The command was cancelled.");
    size_t known = parent->children.count;
    struct children_request request = {
        .limit = limit, .until = walk->until, .with_state = walk->with_state, .every_row = parent == walk->whole};
    bool read = parent->provider->ops->children(parent, &request, error);
    adopt_from(walk, parent, known);
    /* This tells a window that is only slow to read from one that hangs. */
    if (!read && error->code == ERR_TARGET_NOT_RESPONDING && input_responds(parent->window, HEALTH_PROBE_MS)) {
        parent->children_cut = true;
        walk->until = 0;
        return true;
    }
    /* A branch that goes away while the tree is being read is no fault. */
    return read || (error->code == ERR_STALE_ELEMENT && parent->parent);
}

/* Leaves *is_long false for a short list, whose rows it reads. */
static bool judge_length(struct walk *walk, struct element *element, bool *is_long, struct error *error)
{
    bool has_rows = element_holds_rows(element) || element->type == CONTROL_COMBO_BOX;
    *is_long = element->type == CONTROL_DOCUMENT || (has_rows && (element->patterns & PATTERN_GRID));
    if (*is_long || !has_rows || element->kinship == CHILDREN_NONE)
        return true;
    if (!element_read_state(element, error))
        return error->code == ERR_STALE_ELEMENT;
    if (!element->scrolls_down && !read_children(walk, element, WALK_SHORT_LIST, error))
        return false;
    *is_long = element->scrolls_down || element->children_cut;
    return true;
}

static void note_what_is_withheld(struct walk *walk, const struct element *parent)
{
    if (parent->children_loop)
        note_cut(walk, WALK_CUT_CYCLE);
    if (parent->children_virtual)
        note_cut(walk, WALK_CUT_VIRTUAL);
    if (parent->children_failed || parent->name_failed)
        note_cut(walk, WALK_CUT_UNREADABLE);
    if (parent->children_opaque)
        note_cut(walk, WALK_CUT_OPAQUE);
}

static void note_what_is_missing(struct walk *walk, struct element *parent, bool at_bottom, size_t room)
{
    parent->has_more = parent->children_cut || (at_bottom && parent->children.count);
    if (parent->has_more && at_bottom)
        note_cut(walk, WALK_CUT_DEPTH);
    else if (parent->has_more)
        note_cut(walk, parent->children.count >= room ? WALK_CUT_ELEMENTS : WALK_CUT_TIME);
    note_what_is_withheld(walk, parent);
    parent->has_more |= parent->children_virtual || parent->children_failed;
}

static bool is_too_late_for(const struct walk *walk, const struct element *parent)
{
    bool unread = parent->kinship != CHILDREN_NONE && (!parent->children_read || parent->children_cut);
    return unread && clock_now() >= walk->until;
}

bool walk_children(struct walk *walk, struct element *parent, size_t limit, struct error *error)
{
    bool late = is_too_late_for(walk, parent);
    if (!late && !read_children(walk, parent, limit, error))
        return false;
    if (late || (parent->children_cut && parent->children.count < limit))
        note_cut(walk, WALK_CUT_TIME);
    note_what_is_withheld(walk, parent);
    return true;
}

/* WPF shows a popup's items twice: in the popup's window, and under the control that owns them. The second tells more.
 */
static bool is_popup(const struct element *child)
{
    return child->toolkit == TOOLKIT_WPF && child->window != child->parent->window;
}

static void push(struct walk *walk, struct element *parent, bool popups, struct element_list *stack)
{
    for (size_t i = parent->children.count; i-- > 0;) {
        struct element *child = parent->children.items[i];
        if (is_popup(child) != popups)
            continue;
        child->depth = parent->depth + 1;
        if (is_own_ancestor(child))
            note_cut(walk, WALK_CUT_CYCLE);
        else
            element_list_add(stack, child);
    }
}

static bool enter(struct walk *walk, struct element *parent, size_t room, struct element_list *stack,
                  struct error *error)
{
    bool at_bottom = parent->depth >= walk->max_depth, is_long = false;
    bool late = is_too_late_for(walk, parent);
    if (walk->deferred && parent->depth > 0 && !late && !judge_length(walk, parent, &is_long, error))
        return false;
    if (is_long) {
        element_list_add(walk->deferred, parent);
        return true;
    }
    if (!late && !read_children(walk, parent, at_bottom ? 0 : room, error))
        return false;
    note_what_is_missing(walk, parent, at_bottom, room);
    if (late && !parent->children_read) {
        parent->has_more = true;
        note_cut(walk, WALK_CUT_TIME);
    }
    if (!at_bottom) {
        push(walk, parent, true, stack);
        push(walk, parent, false, stack);
    }
    return true;
}

bool walk_run(struct walk *walk, struct element *root, walk_visitor *visit, void *context, struct error *error)
{
    struct element_list stack = {0};
    bool walked = true;
    root->depth = 0;
    element_list_add(&stack, root);
    for (size_t room = walk->max_elements; walked && stack.count;) {
        struct element *element = stack.items[--stack.count];
        if (room == 0) {
            element->parent->has_more = true;
            note_cut(walk, WALK_CUT_ELEMENTS);
            continue;
        }
        bool is_new = element_set_add(&walk->visited, element);
        if (is_new && !visit(context, element))
            break;
        if (is_new || element == root)
            walked = enter(walk, element, --room, &stack, error);
    }
    free((void *)stack.items);
    return walked;
}
