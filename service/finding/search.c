#include "service/finding/search.h"

#include "common/base/text.h"
#include "common/win/clock.h"
#include "service/finding/reader.h"

#include <stdlib.h>

enum {
    /* FindItemByProperty makes a peer for each item in one call, 0.16 ms each (ItemsControlAutomationPeer.cs). */
    MOST_WPF_ROWS_TO_ASK = 1200,
    MOST_HITS_TO_JUDGE = 200
};

struct walk search_walk(struct call *call)
{
    return (struct walk){.max_depth = WALK_MAX_DEPTH,
                         .max_elements = WALK_MAX_ELEMENTS,
                         .until = reader_walk_deadline(call),
                         .owner = &call->kept,
                         .cancel_event = call->cancel_event};
}

void search_free(struct search *search)
{
    selection_free(&search->selection);
    walk_end(&search->walk);
    free((void *)search->deferred.items);
    free((void *)search->holders.items);
    free((void *)search->captioned.items);
}

static bool read_state_unless_gone(struct element *element, struct error *error)
{
    return element_read_state(element, error) || error->code == ERR_STALE_ELEMENT;
}

bool search_hits(struct call *call, const struct search *search, enum rank lowest, struct element_list *hits)
{
    *hits = selection_hits(&search->selection, lowest);
    /* So many are ambiguous whatever their state. */
    if (hits->count > MOST_HITS_TO_JUDGE && !search->exhaustive)
        return true;
    for (size_t i = 0; i < hits->count && i < MOST_HITS_TO_JUDGE; i++) {
        struct element *hit = hits->items[i];
        if (!read_state_unless_gone(hit, &call->error))
            return false;
        for (struct element *above = hit->parent; above && hit->offscreen; above = above->parent)
            if (!read_state_unless_gone(above, &call->error))
                return false;
    }
    return true;
}

static bool offer(void *context, struct element *element)
{
    struct search *search = context;
    struct error unread;
    const struct query *query = &search->selection.query;
    if (query->by_value || (query->type == CONTROL_EDIT && element->type == CONTROL_DOCUMENT))
        element_read_state(element, &unread);
    if (element_holds_rows(element) || element_is_row(element) || element->type == CONTROL_COMBO_BOX)
        element_list_add(&search->holders, element);
    if (element_value_is_caption(element) && !element->has_state)
        element_list_add(&search->captioned, element);
    selection_offer(&search->selection, element);
    return search->selection.best != RANK_SLUG || !search->selection.query.slug_identity;
}

/* Whether reading on could not change the answer. Part of a name never settles it, since a row may bear it whole. */
static bool settled(struct call *call, const struct search *search)
{
    const struct selection *selection = &search->selection;
    if (selection->best != RANK_NAME || search->exhaustive)
        return selection->best == RANK_SLUG || (selection->best == RANK_ID && !search->exhaustive);
    struct element_list hits;
    bool served = false;
    bool read = search_hits(call, search, RANK_NAME, &hits);
    for (size_t i = 0; read && i < hits.count; i++)
        served |= !element_hidden(hits.items[i]) &&
                  (!selection->query.purpose || select_serves(&selection->query, hits.items[i]));
    free((void *)hits.items);
    return served;
}

static bool walk_from(struct call *call, struct search *search, struct element *root, bool among_controls)
{
    search->walk.deferred = among_controls ? &search->deferred : NULL;
    search->walk.cut = WALK_WHOLE;
    bool walked = walk_run(&search->walk, root, offer, search, &call->error);
    search->cut = max(search->cut, search->walk.cut);
    if (among_controls)
        search->controls_cut = max(search->controls_cut, search->walk.cut);
    return walked;
}

static struct element *in_view(struct call *call, struct element *element, bool raw)
{
    if (!element || element->raw == raw)
        return element;
    struct element *twin = reader_keep(call, element_copy(element, element->provider));
    twin->raw = raw;
    twin->parent = element->parent;
    return twin;
}

/* A mutation stays with the window that was chosen for it: the process's other main windows may be other agents'. */
static bool may_search(const struct call *call, HWND other)
{
    HWND own = call->target.window;
    if (window_is_transient(other))
        return GetWindowThreadProcessId(other, NULL) == GetWindowThreadProcessId(own, NULL) ||
               !call->target.is_explicit;
    if (call->target.is_explicit)
        return false;
    return !(call->verb->traits & VERB_MUTATES) || !window_is_main(window_family(other)) ||
           window_family(other) == window_family(own) || window_family(other) == call->target.family ||
           window_blocking_dialog(own) == window_family(other);
}

static bool is_enough(struct call *call, const struct search *search)
{
    return search->exhaustive || !search->selection.query.text ? search->selection.count > 0 : settled(call, search);
}

static bool search_controls(struct call *call, struct element *scope, struct search *search, bool raw)
{
    struct element *root = in_view(call, scope ? scope : reader_root(call, call->target.window), raw);
    search->selection.query.scope = root;
    search->walk.whole = scope ? root : NULL;
    if (!root || !walk_from(call, search, root, true))
        return false;
    if (scope || is_enough(call, search))
        return true;
    struct window_list others = windows_beside(call->target.window, call->target.process.pid);
    bool searched = true;
    for (size_t i = 0; searched && i < others.count && !is_enough(call, search); i++) {
        if (!may_search(call, others.items[i]))
            continue;
        if (reader_hangs_alone(call, others.items[i])) {
            search->cut = max(search->cut, WALK_CUT_HUNG);
            search->controls_cut = max(search->controls_cut, WALK_CUT_HUNG);
            continue;
        }
        root = in_view(call, reader_root(call, others.items[i]), raw);
        search->selection.query.scope = root;
        /* Menus and tooltips close at any time. */
        searched = root != NULL;
        if (root)
            searched = walk_from(call, search, root, true);
        searched |= call->error.code == ERR_STALE_ELEMENT;
    }
    window_list_free(&others);
    return searched;
}

static bool search_deferred(struct call *call, struct search *search)
{
    /* Filters alone mean a control where there is one, but a page's fields are controls too. */
    bool skips_rows = !search->selection.query.text && search->selection.count && !search->exhaustive;
    for (size_t i = 0; i < search->deferred.count && search->selection.best != RANK_SLUG; i++) {
        struct element *container = search->deferred.items[i];
        bool is_document = container->type == CONTROL_DOCUMENT;
        if ((skips_rows || search->controls_only) && !is_document)
            continue;
        if (!walk_from(call, search, container, false))
            return false;
    }
    return true;
}

/* Each caption costs a round trip, so they are read only when no name has matched. */
static bool search_captions(struct call *call, struct search *search)
{
    const char *text = search->selection.query.text;
    if (!text || slug_recognize(text) || search->selection.best >= RANK_NAME)
        return true;
    for (size_t i = 0; i < search->captioned.count; i++) {
        if (clock_now() >= search->walk.until) {
            search->cut = max(search->cut, WALK_CUT_TIME);
            break;
        }
        if (!read_state_unless_gone(search->captioned.items[i], &call->error))
            return false;
        selection_offer(&search->selection, search->captioned.items[i]);
    }
    return true;
}

static bool says_only(const struct element *element, const char *name)
{
    for (size_t i = 0; i < element->children.count; i++) {
        const struct element *child = element->children.items[i];
        if ((*child->name && !text_equal(child->name, name)) || !says_only(child, name))
            return false;
    }
    return true;
}

/* A container knows its rows by name only. Going by those in view, is that all that they say? */
static bool rows_are_plain(const struct element *container)
{
    for (size_t i = 0; i < container->children.count; i++) {
        const struct element *child = container->children.items[i];
        if (child->type == CONTROL_GROUP || (element_is_row(child) && !says_only(child, child->name)))
            return false;
    }
    return true;
}

static bool ask_for_rows(struct call *call, struct search *search, struct element *container)
{
    const char *text = search->selection.query.text;
    struct element_list items = {0};
    bool asked = container->provider->ops->find_virtual(container, text, &items, &call->error);
    for (size_t i = 0; i < items.count; i++) {
        struct element *item = reader_keep(call, items.items[i]);
        element_adopt(container, item, container->children.count + i);
        item->selector = call_own(call, text_copy(text));
        selection_offer(&search->selection, item);
    }
    free((void *)items.items);
    return asked;
}

static bool search_rows_out_of_view(struct call *call, const struct element *scope, struct search *search)
{
    const char *text = search->selection.query.text;
    bool wanted = text && !slug_recognize(text) && search->selection.best < RANK_NAME;
    for (size_t i = 0; i < search->holders.count; i++) {
        struct element *container = search->holders.items[i];
        if (!container->children_virtual)
            continue;
        bool has_cells = element_is_row(container) && container->type != CONTROL_TREE_ITEM;
        bool too_long = container->toolkit == TOOLKIT_WPF && container->row_count > MOST_WPF_ROWS_TO_ASK;
        bool asks =
            wanted && !has_cells && (container->patterns & PATTERN_ITEM_CONTAINER) && (!too_long || container == scope);
        if (asks && !ask_for_rows(call, search, container))
            return false;
        search->rows_unknown |= !asks || !rows_are_plain(container);
    }
    return true;
}

static bool search_insides(struct call *call, const struct element *scope, struct search *search)
{
    int64_t began = clock_now();
    bool searched = search_deferred(call, search);
    if (searched)
        searched = search_captions(call, search);
    if (searched && !search->controls_only)
        searched = search_rows_out_of_view(call, scope, search);
    if (search->deferred.count)
        call->scan_ms = some(call->scan_ms.value + clock_now() - began);
    return searched;
}

bool search_run(struct call *call, struct element *scope, struct search *search)
{
    bool raw = call->filters.raw;
    search->walk = search_walk(call);
    search->walk.with_state = search->selection.query.by_value;
    if (!search_controls(call, scope, search, raw))
        return false;
    if (settled(call, search))
        return true;
    if (search->skips_insides && search->deferred.count) {
        search->cut = max(search->cut, WALK_CUT_TIME);
        return true;
    }
    if (!search_insides(call, scope, search))
        return false;
    if (search->selection.count || raw || !call->provider->ops->has_raw_view || walk_missed_some(search->controls_cut))
        return true;
    /* Text inside a control's template is outside the control view (microsoft/WinAppDriver#1249). */
    walk_end(&search->walk);
    search->walk.until = reader_walk_deadline(call);
    return search_controls(call, scope, search, true);
}
