#include "service/finding/items.h"

#include "common/base/text.h"
#include "service/elements/describe.h"
#include "service/elements/select/labels.h"
#include "service/elements/select/sightings.h"
#include "service/finding/misses.h"
#include "service/finding/reader.h"

#include <stdlib.h>

enum {
    MOST_ITEMS = 2000,
    WRAPPER_LEVELS = 4,
    PARTS_OF_AN_ITEM = 16,
    LISTED_ITEMS = 30,
    LISTED_NAME_LENGTH = 40
};

static bool is_item(const struct element *element)
{
    return element_is_row(element) || element->type == CONTROL_MENU_ITEM || element->type == CONTROL_TAB_ITEM;
}

static bool is_wrapper(const struct element *element)
{
    int type = element->type;
    return type == CONTROL_MENU || type == CONTROL_GROUP || type == CONTROL_PANE || type == CONTROL_LIST ||
           type == CONTROL_WINDOW || type == CONTROL_TOOL_BAR;
}

static bool add_items(struct call *call, struct walk *walk, struct element *parent, int levels, struct items *items)
{
    if (!walk_children(walk, parent, MOST_ITEMS, &call->error))
        return false;
    items->is_partial |= parent->children_cut || parent->children_virtual || parent->children_failed;
    for (size_t i = 0; i < parent->children.count; i++) {
        struct element *child = parent->children.items[i];
        /* A Windows Forms tab control is the parent of its page, which is a window. */
        bool is_page = parent->type == CONTROL_TAB && child->handle;
        if (is_item(child) && element_read_state(child, &call->error) && !element_hidden(child))
            element_list_add(&items->list, child);
        else if (is_wrapper(child) && !is_page && levels && !add_items(call, walk, child, levels - 1, items))
            return false;
    }
    return true;
}

bool items_read(struct call *call, struct element *parent, struct items *items)
{
    struct element *fresh = reader_keep(call, element_copy(parent, parent->provider));
    struct walk walk = search_walk(call);
    fresh->parent = parent->parent;
    walk.with_state = true;
    bool read = add_items(call, &walk, fresh, WRAPPER_LEVELS, items);
    walk_end(&walk);
    return read;
}

static bool collect_bar_item(void *items, struct element *element)
{
    bool is_on_a_bar = element->type == CONTROL_MENU_ITEM && !element->in_title_bar && !element->in_rows &&
                       !window_is_transient(element->window);
    for (const struct element *above = element->parent; above; above = above->parent)
        is_on_a_bar &= above->type != CONTROL_MENU_ITEM;
    if (is_on_a_bar && !element_hidden(element))
        element_list_add(&((struct items *)items)->list, element);
    return true;
}

bool items_read_menu_bar(struct call *call, HWND window, struct items *items)
{
    struct element_list deferred = {0};
    struct element *root = reader_root(call, window);
    if (!root)
        return false;
    struct walk walk = search_walk(call);
    walk.deferred = &deferred;
    bool read = walk_run(&walk, root, collect_bar_item, items, &call->error);
    items->is_partial = walk_missed_some(walk.cut);
    for (size_t i = 0; read && i < items->list.count; i++)
        read = element_read_state(items->list.items[i], &call->error);
    walk_end(&walk);
    free((void *)deferred.items);
    return read;
}

/* A WPF item that is bound to an object is named by its ToString() (ItemAutomationPeer.cs). */
bool items_name_as_shown(struct call *call, struct items *items)
{
    struct walk walk = search_walk(call);
    bool read = true;
    for (size_t i = 0; read && i < items->list.count; i++) {
        struct element *item = items->list.items[i];
        struct buffer shown = {0};
        bool shows_name = item->toolkit != TOOLKIT_WPF;
        if (!shows_name)
            read = walk_children(&walk, item, PARTS_OF_AN_ITEM, &call->error);
        for (size_t part = 0; !shows_name && part < item->children.count; part++) {
            const struct element *text = item->children.items[part];
            bool is_caption = text->type == CONTROL_TEXT && *text->name && element_encloses(item, text);
            shows_name = is_caption && label_is_name_of(text->name, item);
            if (is_caption)
                buffer_printf(&shown, "%s%s", shown.size ? " " : "", text->name);
        }
        if (!shows_name && shown.size)
            element_set_text(&item->name, buffer_take(&shown));
        buffer_free(&shown);
    }
    walk_end(&walk);
    return read;
}

static void offer_all(const struct items *items, const char *step, struct selection *selection)
{
    selection_free(selection);
    *selection = (struct selection){.query = {.text = step, .purpose = PURPOSE_PRESS}};
    if (slug_recognize(step))
        selection->query.slug_identity = sightings_of_slug(step).identity;
    for (size_t i = 0; i < items->list.count; i++)
        selection_offer(selection, items->list.items[i]);
}

const char *items_spell(struct call *call, const struct items *items)
{
    struct buffer names = {0};
    for (size_t i = 0; i < items->list.count && i < LISTED_ITEMS; i++) {
        char *name = label_plain(items->list.items[i]);
        describe_add_quoted(&names, "", name, LISTED_NAME_LENGTH);
        free(name);
    }
    buffer_add(&names, items->list.count ? "" : " nothing");
    buffer_add(&names, items->list.count > LISTED_ITEMS || items->is_partial ? " and more" : "");
    return call_own(call, buffer_take(&names));
}

static void fail_no_item(struct call *call, const struct items *items, const char *step, const char *where)
{
    error_set(&call->error, items->is_partial ? ERR_SEARCH_INCOMPLETE : ERR_ELEMENT_NOT_FOUND,
              "There is no '%s' in %s%s. It has:%s", call_one_line(call, step), where,
              items->is_partial ? ", as far as that could be read" : "", items_spell(call, items));
    error_hint(&call->error, "Give the whole name of one.");
    error_selector(&call->error, step);
}

struct element *items_choose(struct call *call, struct items *items, const char *step, const char *where)
{
    struct selection selection = {0};
    struct element *chosen = NULL;
    offer_all(items, step, &selection);
    if (selection.best < RANK_NAME) {
        if (!items_name_as_shown(call, items)) {
            selection_free(&selection);
            return NULL;
        }
        offer_all(items, step, &selection);
    }
    /* What was not read may bear it whole. */
    enum rank lowest = max(selection.best, items->is_partial ? RANK_NAME : RANK_PART);
    struct element_list hits = selection_hits(&selection, lowest);
    select_narrow(&selection.query, &hits);
    if (hits.count == 1)
        chosen = hits.items[0];
    else if (hits.count)
        miss_ambiguous(call, &hits);
    else
        fail_no_item(call, items, step, where);
    free((void *)hits.items);
    selection_free(&selection);
    return chosen;
}

void items_free(struct items *items)
{
    free((void *)items->list.items);
    *items = (struct items){0};
}
