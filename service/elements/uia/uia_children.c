/*
 * An element's children. A bulk read is one round trip, but nothing can bound or stop it, and it holds the
 * application's UI thread throughout. So it is used only for a list of children that is seen to end nearby.
 */
#include "service/elements/uia/uia_children.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/win/clock.h"
#include "service/elements/uia/uia_forms_grid.h"
#include "service/elements/uia/uia_late_tree.h"
#include "service/elements/uia/uia_properties.h"
#include "service/elements/uia/uia_recycled_rows.h"
#include "service/elements/uia/uia_requests.h"

#include <stdlib.h>

enum {
    ATTEMPTS = 3,
    RETRY_MS = 20,
    MOST_CELLS_TO_WALK = 2500, /* in a Windows Forms grid, which has an element for each */
    MOST_PARTS_BEFORE_ROWS = 8
};

struct reading {
    struct element *parent;
    const struct children_request *request;
    enum uia_view view;
    enum uia_detail detail;
    size_t known; /* children that an earlier call read */
};

static struct element *wrap(const struct reading *reading, IUIAutomationElement *native)
{
    return uia_wrap(reading->parent->provider, native, reading->detail, reading->parent);
}

static void drop_new_children(struct reading *reading)
{
    struct element_list *children = &reading->parent->children;
    while (children->count > reading->known)
        element_free_tree(children->items[--children->count]);
}

static HRESULT step(const struct reading *reading, const struct element *after, IUIAutomationElement **next)
{
    struct uia *uia = uia_begin(reading->parent->provider, 0);
    IUIAutomationTreeWalker *walker = uia->walkers[reading->view];
    IUIAutomationCacheRequest *cache = uia->requests[reading->view][reading->detail][UIA_ELEMENT];
    if (after)
        return TRACED(IUIAutomationTreeWalker_GetNextSiblingElementBuildCache(walker, after->native, cache, next));
    return TRACED(IUIAutomationTreeWalker_GetFirstChildElementBuildCache(walker, reading->parent->native, cache, next));
}

static HRESULT read_by_steps(struct reading *reading)
{
    struct element *parent = reading->parent;
    struct element_list *children = &parent->children;
    struct element_set seen = {0};
    HRESULT result;
    for (;;) {
        IUIAutomationElement *next = NULL;
        result = step(reading, children->count ? children->items[children->count - 1] : NULL, &next);
        if (FAILED(result) || !next)
            break;
        struct element *child = wrap(reading, next);
        bool spent = children->count >= reading->request->limit || clock_now() >= reading->request->until;
        parent->children_loop = !element_set_add(&seen, child);
        parent->children_cut = spent && !parent->children_loop;
        if (parent->children_loop || parent->children_cut) {
            element_free(child);
            break;
        }
        element_list_add(children, child);
    }
    element_set_free(&seen);
    return result;
}

/* A last child that has no successor and lies within its parent: there cannot be a great many before it. */
static HRESULT ends_nearby(const struct reading *reading, bool *nearby)
{
    const struct reading glance = {.parent = reading->parent, .view = reading->view, .detail = UIA_TO_MATCH};
    struct uia *uia = uia_begin(reading->parent->provider, 0);
    IUIAutomationElement *native = NULL, *beyond = NULL;
    HRESULT result = TRACED(IUIAutomationTreeWalker_GetLastChildElementBuildCache(
        uia->walkers[glance.view], glance.parent->native, uia->requests[glance.view][glance.detail][UIA_ELEMENT],
        &native));
    struct element *last = NULL;
    if (SUCCEEDED(result))
        last = wrap(&glance, native);
    *nearby = last && element_encloses(reading->parent, last) && !(last->offscreen && element_is_row(last));
    if (*nearby)
        result = step(&glance, last, &beyond);
    *nearby = *nearby && SUCCEEDED(result) && !beyond;
    UIA_RELEASE(beyond);
    element_free(last);
    return result;
}

/* Takes the array. */
static void append_all(const struct reading *reading, struct element *parent, IUIAutomationElementArray *array)
{
    for (int i = 0, count = uia_length(array); i < count; i++) {
        IUIAutomationElement *native = uia_item(array, i);
        if (native)
            element_list_add(&parent->children, uia_wrap(parent->provider, native, reading->detail, parent));
    }
    UIA_RELEASE(array);
}

static void take_cached_children(const struct reading *reading, struct element *parent, IUIAutomationElement *native)
{
    IUIAutomationElementArray *children = NULL;
    if (FAILED(TRACED(IUIAutomationElement_GetCachedChildren(native, &children))))
        return;
    parent->children_read = true;
    append_all(reading, parent, children);
}

/* One more round trip reads the insides of all the buttons, labels and the like, which mostly have none. */
static void read_insides_of_small_controls(const struct reading *reading)
{
    struct element_list small_ones = {0};
    IUIAutomationElementArray *found = NULL;
    for (size_t i = 0; i < reading->parent->children.count; i++)
        if (uia_is_small_control(reading->parent->children.items[i]->type))
            element_list_add(&small_ones, reading->parent->children.items[i]);
    struct uia *uia = uia_begin(reading->parent->provider, 0);
    if (small_ones.count > 1)
        TRACED(IUIAutomationElement_FindAllBuildCache(
            (IUIAutomationElement *)reading->parent->native, TreeScope_Children, uia->small_controls[reading->view],
            uia->requests[reading->view][reading->detail][UIA_CHILDREN], &found));
    bool unchanged = (size_t)uia_length(found) == small_ones.count;
    for (size_t i = 0; unchanged && i < small_ones.count; i++) {
        IUIAutomationElement *native = uia_item(found, (int)i);
        if (native)
            take_cached_children(reading, small_ones.items[i], native);
        UIA_RELEASE(native);
    }
    UIA_RELEASE(found);
    free((void *)small_ones.items);
}

static HRESULT read_in_bulk(struct reading *reading)
{
    IUIAutomationElementArray *found = NULL;
    struct element *parent = reading->parent;
    struct uia *uia = uia_begin(parent->provider, 0);
    HRESULT result = TRACED(IUIAutomationElement_FindAllBuildCache(
        (IUIAutomationElement *)parent->native, TreeScope_Children, uia->views[reading->view],
        uia->requests[reading->view][reading->detail][UIA_ELEMENT], &found));
    if (FAILED(result))
        return result;
    append_all(reading, parent, found);
    read_insides_of_small_controls(reading);
    return S_OK;
}

/* Windows' own has no class, and holds only the system menu and a few buttons. An application's may hold anything. */
static bool is_system_title_bar(const struct element *element)
{
    return element->type == CONTROL_TITLE_BAR && !*element->class_name && element->parent && element->parent->handle;
}

static void take_cached_subtree(const struct reading *reading, struct element *parent, IUIAutomationElement *native)
{
    take_cached_children(reading, parent, native);
    for (size_t i = 0; i < parent->children.count; i++)
        take_cached_subtree(reading, parent->children.items[i], parent->children.items[i]->native);
}

static HRESULT read_subtree(struct reading *reading)
{
    IUIAutomationElement *cached = NULL;
    struct element *parent = reading->parent;
    struct uia *uia = uia_begin(parent->provider, 0);
    HRESULT result = TRACED(IUIAutomationElement_BuildUpdatedCache(
        (IUIAutomationElement *)parent->native, uia->requests[reading->view][reading->detail][UIA_SUBTREE], &cached));
    if (!cached)
        return FAILED(result) ? result : UIA_ELEMENT_GONE;
    take_cached_subtree(reading, parent, cached);
    UIA_RELEASE(cached);
    return S_OK;
}

static bool is_timeout(HRESULT result)
{
    return result == UIA_TIMED_OUT || result == HRESULT_FROM_WIN32(ERROR_TIMEOUT);
}

/* S_FALSE if the children may be too many for one request. */
static HRESULT read_at_once(struct reading *reading)
{
    struct element *parent = reading->parent;
    bool may_be_long = element_holds_rows(parent) || parent->type == CONTROL_COMBO_BOX ||
                       parent->type == CONTROL_DOCUMENT || parent->type == CONTROL_TREE_ITEM;
    if (may_be_long || uia_is_small_control(parent->type) || parent->in_rows || reading->known ||
        reading->request->limit == 0)
        return S_FALSE;
    if (is_system_title_bar(parent))
        return read_subtree(reading);
    bool nearby;
    HRESULT result = ends_nearby(reading, &nearby);
    if (nearby)
        return read_in_bulk(reading);
    return FAILED(result) ? result : S_FALSE;
}

/* Bulk reads fail with a passing E_FAIL, or because one child went meanwhile (trycua/cua#1881, FlaUI/FlaUI#415). */
static HRESULT read_patiently(struct reading *reading)
{
    HRESULT result = read_at_once(reading);
    if (result == S_OK || is_timeout(result))
        return result;
    for (int attempt = 1;; attempt++) {
        result = read_by_steps(reading);
        if (SUCCEEDED(result) || is_timeout(result) || attempt == ATTEMPTS)
            return result;
        drop_new_children(reading);
        Sleep(RETRY_MS);
    }
}

static int current_number(const struct element *element, PROPERTYID property)
{
    return uia_current_number(element->provider, element->native, property);
}

static bool is_too_long_to_walk(struct element *grid, const struct children_request *request)
{
    if (grid->toolkit != TOOLKIT_FORMS || !(grid->patterns & PATTERN_GRID) || grid->type == CONTROL_LIST ||
        request->every_row || grid->children.count || !request->limit)
        return false;
    int rows = current_number(grid, UIA_GridRowCountPropertyId);
    if ((int64_t)rows * current_number(grid, UIA_GridColumnCountPropertyId) <= MOST_CELLS_TO_WALK)
        return false;
    grid->row_count = rows;
    return true;
}

/* Its scroll bars, its editor and its headers come first. Each step along its rows costs as much as they are many. */
static bool read_long_grid(struct reading *reading, struct error *error)
{
    struct element *grid = reading->parent;
    struct element_list rows = {0};
    uint64_t first_row = 0;
    bool read = forms_grid_read_view(grid, &rows, &first_row, error);
    for (const struct element *last = NULL; read && grid->children.count < MOST_PARTS_BEFORE_ROWS;) {
        IUIAutomationElement *native = NULL;
        read = uia_check(step(reading, last, &native), error);
        struct element *part = wrap(reading, native);
        if (!part || part->identity == first_row) {
            element_free(part);
            break;
        }
        element_list_add(&grid->children, part);
        last = part;
    }
    for (size_t i = 0; i < rows.count; i++)
        element_list_add(&grid->children, rows.items[i]);
    free((void *)rows.items);
    grid->children_virtual = true;
    return read;
}

static size_t count_content(const struct element *parent, const struct element **first)
{
    size_t count = 0;
    for (size_t i = parent->children.count; i-- > 0;) {
        const struct element *child = parent->children.items[i];
        bool is_content = element_is_row(parent) && parent->type != CONTROL_TREE_ITEM
                              ? !element_is_furniture(child)
                              : element_is_row(child) || child->type == CONTROL_GROUP;
        if (is_content) {
            *first = child;
            count++;
        }
    }
    return count;
}

/* A container that can virtualize has ItemContainer ("Working with Virtualized Items"). Its counts say if it does. */
static void note_virtualization(struct element *parent)
{
    struct error unread;
    const struct element *first = NULL, *grid = parent->parent;
    size_t shown = count_content(parent, &first);
    if (!shown || parent->children_cut)
        return;
    if (grid && grid->column_count && element_is_row(parent)) {
        parent->children_virtual = shown < (size_t)grid->column_count;
        return;
    }
    bool has_items =
        element_holds_rows(parent) || parent->type == CONTROL_COMBO_BOX || parent->type == CONTROL_TREE_ITEM;
    if (!has_items)
        return;
    if (!element_read_state(parent, &unread))
        return;
    if (!(parent->patterns & PATTERN_ITEM_CONTAINER))
        return;
    if (parent->patterns & PATTERN_GRID) {
        parent->row_count = current_number(parent, UIA_GridRowCountPropertyId);
        parent->column_count = parent->scrolls_across ? current_number(parent, UIA_GridColumnCountPropertyId) : 0;
    } else if (element_is_row(first)) {
        parent->row_count = current_number(first, UIA_SIZE_OF_SET);
    }
    if (parent->row_count > 0 && element_is_row(first))
        parent->children_virtual = shown < (size_t)parent->row_count;
    else
        parent->children_virtual = parent->scrolls_down || parent->scrolls_across;
}

/* The cell of a text column bears its text itself, so the element inside adds nothing. */
static bool tells_its_own_text(struct element *cell)
{
    struct error unread;
    bool holds_only_text = cell->children.count == 1 && cell->children.items[0]->type == CONTROL_TEXT;
    if (element_is_row(cell) || (cell->children.count && !holds_only_text))
        return false;
    if (!element_read_state(cell, &unread))
        return false;
    return *cell->value && text_equal(cell->value, cell->name);
}

static bool has_hidden_content(const struct reading *reading)
{
    struct reading raw = {.parent = reading->parent, .view = UIA_RAW_VIEW, .detail = UIA_TO_MATCH};
    IUIAutomationElement *first = NULL;
    step(&raw, NULL, &first);
    UIA_RELEASE(first);
    return first != NULL;
}

/* What belongs to another row is never given as this one's. */
static bool replace_recycled_content(struct reading *reading, struct error *error)
{
    struct element *parent = reading->parent;
    enum row_content content = uia_judge_content(parent);
    if (content == CONTENT_OWN || parent->children_cut || reading->known)
        return true;
    if (content == CONTENT_IN_DOUBT && !has_hidden_content(reading))
        return true;
    bool is_needless = tells_its_own_text(parent), is_renewed = false, asked = true;
    if (!is_needless)
        asked = uia_renew_rows(parent, &is_renewed, error);
    if (content == CONTENT_FOREIGN || is_renewed)
        drop_new_children(reading);
    if (is_renewed)
        return uia_check(read_patiently(reading), error);
    parent->children_failed |= content == CONTENT_FOREIGN && !is_needless;
    return asked;
}

bool uia_read_children(struct element *parent, const struct children_request *request, struct error *error)
{
    struct reading reading = {.parent = parent,
                              .request = request,
                              .view = parent->raw ? UIA_RAW_VIEW : UIA_CONTROL_VIEW,
                              .detail = request->with_state ? UIA_WITH_STATE : UIA_TO_MATCH,
                              .known = parent->children.count};
    if (is_too_long_to_walk(parent, request))
        return read_long_grid(&reading, error);
    parent->children_failed = !uia_await_page(parent, request->until);
    HRESULT result = read_patiently(&reading);
    if (SUCCEEDED(result) && uia_may_fill_late(parent)) {
        int64_t patience = min(request->until, clock_now() + LATE_TREE_MS);
        while (SUCCEEDED(result) && uia_shows_only_its_frame(parent) && clock_now() < patience) {
            Sleep(LATE_TREE_POLL_MS);
            drop_new_children(&reading);
            result = read_patiently(&reading);
        }
    }
    if (SUCCEEDED(result)) {
        if (!replace_recycled_content(&reading, error))
            return false;
        note_virtualization(parent);
        return true;
    }
    if (is_timeout(result))
        return uia_fail(result, error);
    /* Unless the parent itself has gone, what is missing must not pass for absent. */
    bool refreshed = element_refresh(parent, error);
    parent->children_failed = refreshed || error->code != ERR_STALE_ELEMENT;
    return parent->children_failed;
}
