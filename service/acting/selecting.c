#include "service/acting/selecting.h"

#include "common/base/text.h"
#include "common/win/clock.h"
#include "service/acting/pressing.h"
#include "service/finding/items.h"
#include "service/finding/lookup.h"
#include "service/finding/named_cell.h"

enum {
    FILLING_MS = 3000, /* for a node that loads its children as it opens */
    POLL_MS = 25,
    LEVELS_UP_TO_ROW = 3
};

static void close_table(struct selecting *selecting, bool put_back)
{
    if (selecting->table.call)
        table_close(&selecting->table, put_back);
    selecting->table.call = NULL;
}

static bool open_table(struct selecting *selecting, struct element *container)
{
    if (selecting->table.call && element_same(selecting->table.sheet.container, container))
        return true;
    close_table(selecting, false);
    return table_open(selecting->person->call, container, TABLE_WHOLE, &selecting->table);
}

/* "Part=bolt" names its column, and any other text may be in any. */
static void make_test(struct table *table, const char *step, struct table_test *test)
{
    struct condition condition;
    struct error not_a_condition;
    bool names_column = table->sheet.has_headers;
    if (names_column)
        names_column = condition_parse(&table->call->arena, step, &condition, &not_a_condition);
    if (names_column && table_make_test(table, &condition, test))
        return;
    table_want_all(table, true);
    *test = (struct table_test){TABLE_ANY_COLUMN, step};
}

static bool find_rows(struct selecting *selecting, struct element *container, const struct texts *names,
                      struct choice *choices)
{
    struct arena *arena = &selecting->person->call->arena;
    struct table_test *tests = arena_new(arena, names->count, sizeof *tests);
    int *rows = arena_new(arena, names->count, sizeof *rows);
    if (!open_table(selecting, container))
        return false;
    table_want_all(&selecting->table, false);
    for (size_t i = 0; i < names->count; i++)
        make_test(&selecting->table, names->items[i], &tests[i]);
    if (!named_cell_find_rows(&selecting->table, tests, names->count, rows))
        return false;
    for (size_t i = 0; i < names->count; i++)
        choices[i] = (struct choice){.row = rows[i], .test = tests[i], .name = names->items[i]};
    return true;
}

static bool await_items(struct call *call, struct element *parent, bool was_just_opened, struct items *items)
{
    for (int64_t until = clock_now() + FILLING_MS;;) {
        if (!items_read(call, parent, items))
            return false;
        if (items->list.count || !was_just_opened || clock_now() >= until)
            return true;
        if (!call_sleep(call, POLL_MS))
            return false;
    }
}

static bool find_item(struct selecting *selecting, struct element *parent, const char *step, const char *where,
                      bool was_just_opened, struct choice *choice)
{
    struct call *call = selecting->person->call;
    struct items items = {0};
    *choice = (struct choice){0};
    bool read = await_items(call, parent, was_just_opened, &items);
    if (read)
        choice->element = items_choose(call, &items, step, where);
    bool may_be_out_of_view = read && !choice->element && call->error.code == ERR_SEARCH_INCOMPLETE;
    items_free(&items);
    if (may_be_out_of_view)
        return find_rows(selecting, parent, &(struct texts){&step, 1}, choice);
    if (choice->element)
        choice->name = arena_text(&call->arena, choice->element->name);
    return choice->element != NULL;
}

/* The expander alone is pressed, which selects nothing. */
static bool expand(struct selecting *selecting, struct element *node)
{
    struct call *call = selecting->person->call;
    if (!action_check_usable(call, node) || !person_turn_to(selecting->person, node))
        return false;
    enum outcome outcome = action_perform(call, node, &(struct action_request){.action = ACTION_EXPAND}, WAY_PATTERN);
    if (outcome != OUTCOME_REFUSED)
        element_list_add(&selecting->expanded, node);
    return outcome == OUTCOME_VERIFIED || outcome == OUTCOME_DELIVERED;
}

static bool has_columns(struct selecting *selecting, bool *answer)
{
    const struct element *container = selecting->container;
    *answer = false;
    if (!element_holds_rows(container) || container->type == CONTROL_TREE)
        return true;
    if (!open_table(selecting, selecting->container))
        return false;
    *answer = selecting->table.sheet.column_count > 1 || container->type == CONTROL_DATA_GRID ||
              container->type == CONTROL_TABLE;
    return true;
}

static bool follow_path(struct selecting *selecting, const char *path, struct choice *choice)
{
    struct call *call = selecting->person->call;
    struct texts steps;
    struct element *parent = selecting->container;
    bool is_tree = parent->type == CONTROL_TREE || parent->type == CONTROL_TREE_ITEM;
    /* Messages select a classic list's items as a person's click does, and its patterns may not. */
    if (!is_tree && selecting->table.call)
        parent = selecting->table.sheet.container;
    if (is_tree && !path_parse(&call->arena, path, &steps, &call->error))
        return false;
    if (!is_tree)
        steps = (struct texts){&path, 1};
    for (size_t i = 0; i < steps.count; i++) {
        bool opens = i > 0 && (parent->patterns & PATTERN_EXPAND) && parent->expand == EXPAND_COLLAPSED;
        const char *where =
            i ? arena_format(&call->arena, "'%s'", path_spell(&call->arena, &steps, i)) : element_slug(parent);
        if (opens && !expand(selecting, parent))
            return false;
        if (!find_item(selecting, parent, steps.items[i], where, opens, choice))
            return false;
        if (is_tree)
            parent = selecting_reach(selecting, choice);
        if (!parent)
            return false;
    }
    return true;
}

bool selecting_find(struct selecting *selecting, const struct texts *paths, struct choice *choices)
{
    bool is_grid;
    if (!has_columns(selecting, &is_grid))
        return false;
    if (is_grid && !slug_recognize(paths->items[0]))
        return find_rows(selecting, selecting->container, paths, choices);
    for (size_t i = 0; i < paths->count; i++)
        if (!follow_path(selecting, paths->items[i], &choices[i]))
            return false;
    return true;
}

struct element *selecting_reach(struct selecting *selecting, struct choice *choice)
{
    struct call *call = selecting->person->call;
    struct error stays_out_of_view;
    if (!choice->element) {
        if (!named_cell_return_to(&selecting->table, &choice->test, choice->row))
            return NULL;
        choice->element = named_cell_element(&selecting->table, SHEET_WHOLE_ROW);
    }
    struct element *item = choice->element;
    if (item && item->offscreen && (item->patterns & PATTERN_SCROLL_ITEM))
        element_act(item, &(struct action_request){.action = ACTION_SCROLL_INTO_VIEW}, &stays_out_of_view);
    if (item && element_refresh(item, &call->error))
        return item;
    return NULL;
}

enum outcome selecting_apply(struct person *person, struct element *item, enum action action)
{
    struct call *call = person->call;
    if (!(item->patterns & PATTERN_SELECTION_ITEM)) {
        error_set(&call->error, ERR_PATTERN_UNSUPPORTED, "%s cannot be selected.", element_mention(item));
        error_hint(&call->error, "Use click, with --modifiers ctrl to add to a selection.");
        return OUTCOME_REFUSED;
    }
    if (action == ACTION_SELECT)
        return pressing_do(person, item, action);
    if (item->selected == (action == ACTION_ADD_TO_SELECTION))
        return OUTCOME_VERIFIED;
    /* The focus alone would select the item, in place of the others. */
    if (!action_check_usable(call, item) || !person_turn_to(person, item))
        return OUTCOME_REFUSED;
    return action_perform(call, item, &(struct action_request){.action = action}, WAY_PATTERN);
}

void selecting_end(struct selecting *selecting, bool put_back)
{
    const struct call *call = selecting->person->call;
    struct element_list *expanded = &selecting->expanded;
    struct error stays_open;
    close_table(selecting, put_back);
    bool may_collapse = put_back && !call->retire && call->error.code != ERR_TARGET_NOT_RESPONDING &&
                        call->error.code != ERR_USER_ACTIVE;
    for (size_t i = expanded->count; may_collapse && i-- > 0;)
        element_act(expanded->items[i], &(struct action_request){.action = ACTION_COLLAPSE}, &stays_open);
    free((void *)expanded->items);
}

bool selecting_include_row_of(struct person *person, struct element *element, bool *has_selected)
{
    struct call *call = person->call;
    struct element *row = element->in_rows ? element : NULL;
    for (int level = 0; row && level <= LEVELS_UP_TO_ROW && !element_is_whole_row(row); level++)
        if (!lookup_parent(call, row, &row))
            return false;
    if (!row || !element_is_whole_row(row))
        return true;
    row->is_grid_row = true;
    if (!element_refresh(row, &call->error))
        return false;
    if (row->selected || !(row->patterns & PATTERN_SELECTION_ITEM))
        return true;
    enum outcome outcome = pressing_do(person, row, ACTION_SELECT);
    *has_selected = outcome != OUTCOME_REFUSED;
    return outcome == OUTCOME_VERIFIED || outcome == OUTCOME_DELIVERED;
}
