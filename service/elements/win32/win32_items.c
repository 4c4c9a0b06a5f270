#include "service/elements/win32/win32_items.h"

#include "common/base/memory.h"
#include "common/win/clock.h"

void win32_stamp(struct element *item, int64_t mark)
{
    uint32_t stamp = (uint32_t)(mark ^ mark >> 32);
    for (const char *at = item->name; *at; at++)
        stamp = (stamp ^ (unsigned char)*at) * 16777619u;
    node_of(item)->stamp = stamp;
}

/* An item that is hidden or gone is left with no type. */
bool win32_describe_item(struct link *link, struct element *item, bool enabled)
{
    struct node *node = node_of(item);
    item->type = node->kind->type;
    item->patterns = node->kind->patterns;
    item->enabled = true;
    item->kinship = node->kind->add_items ? CHILDREN_UNKNOWN : CHILDREN_NONE;
    item->bounds = (RECT){0};
    node->kind->describe(link, item);
    item->enabled &= enabled;
    item->offscreen = win32_out_of_view(item);
    item->minimized = item->offscreen && IsIconic(item->window);
    item->focusable = item->enabled && (item->patterns & PATTERN_SELECTION_ITEM);
    int runtime_id[] = {RUNTIME_ID_WINDOW, HandleToLong(node->window), RUNTIME_ID_ITEM,
                        (int)node->index,  (int)node->column,          (int)node->stamp};
    element_set_runtime_id(item, runtime_id, COUNT_OF(runtime_id));
    return item->type && !link->failed;
}

struct element *win32_read_item(struct link *link, const struct element *kin, const struct node *place)
{
    const struct node *near_by = node_of(kin);
    struct node *node = win32_copy_node((void *)place);
    node->window = near_by->window;
    node->style = near_by->style;
    node->columns = near_by->columns;
    node->view = near_by->is_item || place->accessible ? near_by->view : near_by->inner;
    node->is_item = true;
    struct element *item = element_new(kin->provider, node);
    item->window = kin->window;
    item->toolkit = kin->toolkit;
    if (win32_describe_item(link, item, kin->enabled))
        return item;
    element_free(item);
    return NULL;
}

struct element *win32_read_selected_item(struct link *link, struct element *control)
{
    struct node *node = node_of(control);
    if (!node->kind->selected)
        return NULL;
    int64_t index = node->kind->selected(link, control);
    if (index < 0)
        return NULL;
    node->inner = win32_view_inside(node->window, node->view);
    return win32_read_item(link, control, &(struct node){.kind = node->kind->item, .index = index});
}

bool brood_has_room(struct link *link, struct brood *brood)
{
    if (brood->children->count >= brood->limit || clock_now() >= brood->until)
        brood->parent->children_cut = true;
    return !link->failed && !brood->parent->children_cut;
}

void brood_add(struct link *link, struct brood *brood, const struct node *place)
{
    struct element *item = win32_read_item(link, brood->parent, place);
    if (item)
        element_list_add(brood->children, item);
}

void brood_add_range(struct link *link, struct brood *brood, int64_t first, int64_t end)
{
    for (int64_t i = first; i < end && brood_has_room(link, brood); i++)
        brood_add(link, brood, &(struct node){.kind = node_of(brood->parent)->kind->item, .index = i});
}

void brood_add_rows(struct link *link, struct brood *brood, int64_t count, int64_t top, int64_t shown)
{
    if (count <= WHOLE_LIST_ROWS) {
        brood_add_range(link, brood, 0, count);
        return;
    }
    brood_add_range(link, brood, top, min(count, top + min(shown, WHOLE_LIST_ROWS)));
    brood->parent->children_virtual = true;
    brood->parent->row_count = (int)count;
}
