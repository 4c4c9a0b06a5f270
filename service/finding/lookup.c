#include "service/finding/lookup.h"

#include "common/base/text.h"
#include "common/win/clock.h"
#include "service/acting/dialogs.h"
#include "service/elements/describe.h"
#include "service/elements/select/labels.h"
#include "service/elements/select/sightings.h"
#include "service/finding/misses.h"
#include "service/finding/named_cell.h"
#include "service/finding/promotion.h"
#include "service/finding/reader.h"

#include <stdlib.h>

enum {
    MAX_ANCESTORS = 10,
    ANNOTATION_DEPTH = 64
};

struct lookup {
    struct search search;
    bool take_first, shown_only;
};

static struct query query_for(const char *selector, unsigned purpose)
{
    struct query query = {.text = text_blank(selector) ? NULL : selector, .purpose = purpose};
    if (query.text && slug_recognize(selector))
        query.slug_identity = sightings_of_slug(selector).identity;
    return query;
}

static struct query filtered_query(const struct call *call, const char *selector, unsigned purpose)
{
    struct query query = query_for(selector, purpose);
    query.type = control_type_from_name(call->filters.type);
    query.class_name = call->filters.class_name;
    return query;
}

static bool is_among_virtual_rows(const struct element *element)
{
    for (const struct element *above = element->parent; above; above = above->parent)
        if (above->children_virtual)
            return true;
    return false;
}

/* What the search did not reach might match better, and an action must not guess. */
static bool is_a_guess(const struct call *call, const struct search *search, const struct element *hit)
{
    enum rank rank = search->selection.best;
    if (rank == RANK_PART && search->selection.query.text && is_among_virtual_rows(hit))
        return true;
    if (!call->filters.to_act || rank >= RANK_ID)
        return false;
    if (rank == RANK_NAME)
        return walk_missed_some(search->controls_cut) || (walk_missed_some(search->cut) && hit->offscreen);
    return walk_missed_some(search->cut) || (search->rows_unknown && search->selection.query.text);
}

static void drop_hidden(struct element_list *hits)
{
    size_t kept = 0;
    for (size_t i = 0; i < hits->count; i++)
        if (!element_hidden(hits->items[i]))
            hits->items[kept++] = hits->items[i];
    hits->count = kept;
}

static struct element *choose(struct call *call, const struct lookup *lookup, struct element_list *hits)
{
    const struct search *search = &lookup->search;
    enum rank rank = search->selection.best;
    if (lookup->shown_only)
        drop_hidden(hits);
    select_narrow(&search->selection.query, hits);
    /* `winapp ui` reads the first bearer of an AutomationId. */
    bool first_will_do = lookup->take_first || (rank == RANK_ID && !call->filters.to_act);
    if (!hits->count) {
        miss_absent(call, search);
    } else if (hits->count > 1 && (!first_will_do || rank == RANK_SLUG)) {
        miss_ambiguous(call, hits);
    } else if (rank == RANK_RENAMED_SLUG && call->filters.to_act) {
        error_set(&call->error, ERR_STALE_ELEMENT, "The element '%s' has been renamed or replaced.",
                  search->selection.query.text);
        error_hint(&call->error, "If you mean %s, use %s.", arena_quoted(&call->arena, hits->items[0]->name),
                   element_slug(hits->items[0]));
    } else if (is_a_guess(call, search, hits->items[0])) {
        miss_incomplete(call, search, rank == RANK_PART ? hits->items[0] : NULL);
    } else {
        if (hits->count > 1 && !lookup->take_first)
            call_warn(call, "%zu elements have that AutomationId. This is the first.", hits->count);
        return hits->items[0];
    }
    return NULL;
}

static bool is_in_drop_down(const struct element *element)
{
    for (const struct element *above = element->parent; above; above = above->parent)
        if (above->type == CONTROL_COMBO_BOX)
            return true;
    return false;
}

static struct element *resolve(struct call *call, struct lookup *lookup, struct element *scope)
{
    struct search *search = &lookup->search;
    const struct query *query = &search->selection.query;
    bool memorable = query->text && !scope && !query->type && !query->class_name;
    struct element *element = memorable ? reader_recall(call, query->text) : NULL;
    if (element)
        return element;
    struct element_list hits = {0};
    bool searched = search_run(call, scope, search);
    if (searched)
        searched = search_hits(call, search, search->selection.best, &hits);
    /* A row may bear whole what a control bears in part. */
    if (search->skips_insides && search->deferred.count && search->selection.best < RANK_NAME)
        hits.count = 0;
    bool is_sole = hits.count == 1 && search->selection.best >= RANK_ID && !walk_missed_some(search->cut);
    if (searched)
        element = choose(call, lookup, &hits);
    if (searched && !element)
        error_selector(&call->error, miss_spell_query(query));
    if (element && query->text)
        sightings_note_name(query->text, (struct sighting){element->identity, element->in_rows});
    if (element && memorable && is_sole && element->window == call->target.window && !is_in_drop_down(element))
        reader_remember(call, query->text, element);
    free((void *)hits.items);
    search_free(search);
    return element;
}

static bool find_scope(struct call *call, struct element **scope)
{
    const char *root = call->filters.root;
    *scope = NULL;
    if (!reader_provider(call, NULL))
        return false;
    if (!root)
        return true;
    struct lookup lookup = {.search.selection.query = query_for(root, PURPOSE_LOOK)};
    *scope = resolve(call, &lookup, NULL);
    return *scope != NULL;
}

/* This only scrolls, so a later failure still leaves the action itself refused. */
static bool realize(struct call *call, struct element *element)
{
    if (!(element->patterns & PATTERN_VIRTUALIZED))
        return true;
    if (element_act(element, &(struct action_request){.action = ACTION_REALIZE}, &call->error) != DELIVERY_DONE)
        return false;
    return element_refresh(element, &call->error);
}

static struct element *make_ready(struct call *call, struct element *element)
{
    if (!element || !element_read_state(element, &call->error))
        return NULL;
    if (!call->filters.to_act)
        return element;
    if (!dialogs_check_clear(call, element->window))
        return NULL;
    if (realize(call, element))
        return element;
    return NULL;
}

/* Leaves *found NULL if nothing is named. */
static bool find_named(struct call *call, struct lookup *lookup, struct element **found)
{
    const struct query *query = &lookup->search.selection.query;
    if (!find_scope(call, found))
        return false;
    if (!query->text && !query->type && !query->class_name)
        return true;
    *found = resolve(call, lookup, *found);
    return *found != NULL;
}

static struct element *find_table(struct call *call, struct lookup *lookup)
{
    struct element *named;
    lookup->search.selection.query.purpose = PURPOSE_LIST;
    if (!find_named(call, lookup, &named) || (named && !element_read_state(named, &call->error)))
        return NULL;
    return named_cell_find_table(call, named);
}

static struct element *look_up(struct call *call, struct lookup *lookup)
{
    enum purpose purpose = (enum purpose)lookup->search.selection.query.purpose;
    struct element *found = NULL;
    if (!call->filters.row)
        return find_named(call, lookup, &found) ? make_ready(call, found) : NULL;
    struct element *table = make_ready(call, find_table(call, lookup));
    int64_t began = clock_now();
    if (table)
        found = named_cell_find(call, table, purpose);
    call->scan_ms = some(clock_now() - began);
    if (!found && !*call->error.selector)
        error_selector(&call->error, call->filters.row);
    return found;
}

struct element *lookup_table(struct call *call, const char *selector)
{
    return find_table(call, &(struct lookup){.search.selection.query = filtered_query(call, selector, PURPOSE_LIST)});
}

struct element *lookup_element(struct call *call, const char *selector, enum purpose purpose)
{
    return look_up(call, &(struct lookup){.search.selection.query = filtered_query(call, selector, purpose)});
}

struct element *lookup_first(struct call *call, const char *selector)
{
    struct lookup lookup = {.search.selection.query = filtered_query(call, selector, PURPOSE_LOOK)};
    const struct query *query = &lookup.search.selection.query;
    lookup.take_first = !query->type && !query->class_name && !call->filters.root;
    return look_up(call, &lookup);
}

struct element *lookup_shown(struct call *call, const char *selector, struct lookup_wish wish)
{
    enum purpose purpose = wish.any && !call->filters.row ? PURPOSE_LOOK : PURPOSE_READ;
    struct lookup lookup = {.search.selection.query = filtered_query(call, selector, purpose),
                            .take_first = wish.any,
                            .shown_only = !wish.hidden_too};
    lookup.search.skips_insides = wish.skips_insides;
    if (wish.skips_insides && call->filters.row) {
        error_set(&call->error, ERR_SEARCH_INCOMPLETE, "The rows were not read this time.");
        return NULL;
    }
    /* Rows that are out of view do not keep a control, such as a progress label, from being gone. */
    if (wish.expects_gone && !text_blank(selector)) {
        struct sighting last = slug_recognize(selector) ? sightings_of_slug(selector) : sightings_of_name(selector);
        lookup.search.controls_only = last.identity && !last.in_rows;
    }
    return look_up(call, &lookup);
}

static void keep_choices(struct element_list *elements, struct element *list)
{
    size_t kept = 0;
    for (size_t i = 0; i < elements->count; i++) {
        struct element *item = elements->items[i];
        while (item && item != list && item->type != CONTROL_LIST_ITEM)
            item = item->parent;
        if (item && item != list && (!kept || elements->items[kept - 1] != item))
            elements->items[kept++] = item;
    }
    elements->count = kept;
}

/* An item that is bound to an object is named after the object's type, and shows its text in a child. */
static void fail_no_choice(struct call *call, struct element *list)
{
    struct element_list items = {0};
    struct walk walk = search_walk(call);
    walk.until = 0;
    walk_run(&walk, list, walk_collect, &items, &call->error);
    keep_choices(&items, list);
    for (size_t i = 0; i < items.count; i++) {
        const struct element_list *inside = &items.items[i]->children;
        if (inside->count == 1 && *inside->items[0]->name)
            items.items[i] = inside->items[0];
    }
    describe_fail_no_choice(list, &items, &call->error);
    walk_end(&walk);
    free((void *)items.items);
}

/* The name is left out, since it may have come from standard input. */
static void fail_choice_unseen(struct call *call, struct element *list)
{
    error_set(&call->error, ERR_SEARCH_INCOMPLETE,
              "No item in view in %s has that name, and the others could not be read.", element_slug(list));
    error_hint(&call->error, "%s, and try again: scroll %s --direction down",
               list->type == CONTROL_COMBO_BOX ? "Open it with invoke, bring the item into view"
                                               : "Bring the item into view",
               element_slug(list));
}

struct element *lookup_choice(struct call *call, struct element *list, const char *name)
{
    struct element *fresh = reader_keep(call, element_copy(list, list->provider)), *choice = NULL;
    struct search search = {.selection.query = {.text = name}, .exhaustive = true};
    struct element_list hits = {0};
    bool searched = search_run(call, fresh, &search);
    if (searched)
        searched = search_hits(call, &search, RANK_NAME, &hits);
    keep_choices(&hits, fresh);
    if (searched && hits.count == 1)
        choice = make_ready(call, hits.items[0]);
    else if (searched && hits.count)
        miss_ambiguous(call, &hits);
    else if (searched && (search.rows_unknown || walk_missed_some(search.cut)))
        fail_choice_unseen(call, list);
    else if (searched)
        fail_no_choice(call, fresh);
    free((void *)hits.items);
    search_free(&search);
    return choice;
}

bool lookup_all(struct call *call, const char *selector, size_t limit, struct element_list *matches,
                const struct truncation **cut)
{
    struct element *scope;
    if (call->filters.row) {
        struct element *cell = lookup_element(call, selector, PURPOSE_READ);
        if (cell)
            element_list_add(matches, cell);
        return cell || call->error.code == ERR_ELEMENT_NOT_FOUND;
    }
    struct search search = {.selection.query = filtered_query(call, selector, PURPOSE_LOOK), .exhaustive = true};
    search.selection.query.by_value = search.selection.query.text != NULL;
    bool found = find_scope(call, &scope);
    if (found)
        found = search_run(call, scope, &search);
    enum rank best = search.selection.best;
    if (found)
        found = search_hits(call, &search, best >= RANK_ID ? best : RANK_RENAMED_SLUG, matches);
    if (found) {
        drop_hidden(matches);
        matches->count = min(matches->count, limit);
        bool is_whole = search.cut == WALK_CUT_CYCLE || (search.cut == WALK_CUT_VIRTUAL && best >= RANK_ID);
        *cut = miss_report_cut(call, is_whole ? WALK_WHOLE : search.cut);
        promote_selectors(call, matches);
    }
    search_free(&search);
    return found;
}

static bool collect_interactive(void *list, struct element *element)
{
    if (element_interactive(element) && !element->offscreen && !IsRectEmpty(&element->bounds))
        element_list_add(list, element);
    return true;
}

bool lookup_interactive(struct call *call, HWND window, struct element_list *found, const struct truncation **cut)
{
    struct element *root = reader_root(call, window);
    if (!root)
        return false;
    struct walk walk = search_walk(call);
    walk.max_depth = ANNOTATION_DEPTH;
    walk.with_state = true;
    bool walked = walk_run(&walk, root, collect_interactive, found, &call->error);
    walk_end(&walk);
    if (walked) {
        if (walk_missed_some(walk.cut))
            *cut = miss_report_cut(call, walk.cut);
        promote_selectors(call, found);
    }
    return walked;
}

bool lookup_parent(struct call *call, struct element *element, struct element **parent)
{
    if (!element->parent && element->handle != element->window) {
        if (!element->provider->ops->parent(element, &element->parent, &call->error))
            return false;
        reader_keep(call, element->parent);
    }
    *parent = element->parent;
    if (!*parent)
        return true;
    return element_read_state(*parent, &call->error);
}

bool lookup_ancestor(struct call *call, struct element *element, int type, int levels, struct element **ancestor)
{
    *ancestor = NULL;
    for (int level = 0; element && level < levels && !*ancestor; level++) {
        if (!lookup_parent(call, element, &element))
            return false;
        if (element && element->type == type)
            *ancestor = element;
    }
    return true;
}

/* A WPF tab is the parent of its whole page, and an expander of all that it shows (TabItemAutomationPeer.cs). */
static bool is_caption_of(const struct element *outer, const struct element *inner)
{
    if (outer->type == CONTROL_GROUP && !(outer->patterns & PATTERN_INVOKE))
        return label_is_name_of(inner->name, outer);
    return element_encloses(outer, inner);
}

bool lookup_invokable_ancestor(struct call *call, struct element *element, struct element **ancestor)
{
    struct element *above = element;
    *ancestor = NULL;
    for (int level = 0; level < MAX_ANCESTORS; level++) {
        if (!lookup_parent(call, above, &above))
            return false;
        if (!above || above->handle == above->window)
            break;
        if (above->patterns & PATTERNS_INVOKABLE) {
            *ancestor = is_caption_of(above, element) ? above : NULL;
            break;
        }
    }
    return true;
}
