#include "service/views/brief.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "service/elements/describe.h"
#include "service/elements/select/labels.h"
#include "service/finding/reader.h"
#include "service/views/brief_line.h"
#include "service/views/brief_rows.h"
#include "service/views/brief_selectors.h"
#include "service/views/brief_worth.h"

#include <stdlib.h>

enum {
    WHOLE_LIST = 12,   /* items */
    WHOLE_BRANCH = 30, /* of a tree, or the choices of an open drop-down */
    SAMPLE_ITEMS = 5,  /* of a longer list */
    CHOSEN_LIST = 200, /* when the list itself was asked for */
    TITLE_LENGTH = 120,
    PARTS_OF_A_BUTTON = 8,
    DEEPEST = 256
};

struct briefing {
    struct call *call;
    struct view *view;
    const struct view *earlier;
    struct element *start; /* what a selector chose */
    struct walk walk;
    struct element_list read;
    struct element_list owners; /* of each line; NULL for a heading or a row */
    size_t capacity;
};

/* Where an element's line goes. */
struct place {
    const struct element *above;
    int depth, level;
    size_t group_items; /* inside a list, how many items of each group get a line */
};

static size_t add_line(struct briefing *briefing, struct brief_line line, struct element *owner)
{
    struct brief_line_list *lines = &briefing->view->lines;
    lines->items = memory_grow(lines->items, lines->count, &briefing->capacity, sizeof line);
    lines->items[lines->count] = line;
    element_list_add(&briefing->owners, owner);
    return lines->count++;
}

static bool has_items(const struct element *element)
{
    return element_holds_rows(element) || element->type == CONTROL_TREE_ITEM || element->type == CONTROL_COMBO_BOX;
}

static size_t most_items(const struct briefing *briefing, const struct element *list, const struct element *above)
{
    if (list == briefing->start)
        return CHOSEN_LIST;
    bool is_drop_down = list->type == CONTROL_COMBO_BOX || (above && above->type == CONTROL_COMBO_BOX);
    return is_drop_down || list->type == CONTROL_TREE || list->type == CONTROL_TREE_ITEM ? WHOLE_BRANCH : WHOLE_LIST;
}

/* A WPF ItemsControl wraps any content in items that cannot be selected, and that content is the window's controls. */
static bool is_mere_wrapper(const struct element *element)
{
    bool has_no_use = !(element->patterns & (PATTERNS_INVOKABLE | PATTERN_SELECTION | PATTERN_GRID));
    return element->toolkit == TOOLKIT_WPF && has_no_use &&
           (element->type == CONTROL_LIST || element->type == CONTROL_DATA_ITEM);
}

static bool read_children(struct briefing *briefing, struct element *parent, size_t limit)
{
    size_t budget = briefing->walk.max_elements - min(briefing->read.count, briefing->walk.max_elements);
    if (!walk_children(&briefing->walk, parent, min(limit, budget), &briefing->call->error))
        return false;
    if (parent->children_cut && budget < limit)
        briefing->walk.cut = max(briefing->walk.cut, WALK_CUT_ELEMENTS);
    for (size_t i = 0; i < parent->children.count; i++) {
        struct element *child = parent->children.items[i];
        if (!element_read_state(child, &briefing->call->error) && briefing->call->error.code != ERR_STALE_ELEMENT)
            return false;
    }
    return true;
}

static bool add_element(struct briefing *briefing, struct element *element, struct place place);

/* `items` is how many rows get a line, beside those that are selected. */
static bool add_children(struct briefing *briefing, struct element *parent, struct place place, size_t items)
{
    place.level++;
    for (size_t i = 0; i < parent->children.count; i++) {
        struct element *child = parent->children.items[i];
        bool is_own_window = child->window != parent->window && child->handle == child->window;
        /* A dialog gets a heading of its own, and WPF shows a popup's items under their owner too. */
        if (is_own_window && (!window_is_transient(child->window) || child->toolkit == TOOLKIT_WPF))
            continue;
        if (element_is_row(child) && !items && !child->selected) {
            element_list_add(&briefing->read, child);
            continue;
        }
        items -= element_is_row(child) && items;
        if (element_is_row(child))
            place.group_items = 0;
        if (!add_element(briefing, child, place))
            return false;
    }
    return true;
}

static bool has_columns(const struct element *list)
{
    bool has_header = false;
    for (size_t i = 0; i < list->children.count; i++)
        has_header |= list->children.items[i]->type == CONTROL_HEADER;
    return has_header || (list->patterns & PATTERN_GRID) || list->type == CONTROL_DATA_GRID ||
           list->type == CONTROL_TABLE;
}

/* Sets *is_done for a grid, whose rows it has added. */
static bool measure(struct briefing *briefing, struct element *list, size_t at, bool *is_done)
{
    struct brief_rows rows;
    struct brief_line *line = &briefing->view->lines.items[at];
    if (!brief_rows_read(briefing->call, &briefing->view->arena, list, line, &rows))
        return false;
    *is_done = line->columns.count > 0;
    for (size_t i = 0; i < rows.count; i++)
        add_line(briefing, rows.rows[i], NULL);
    return true;
}

static size_t count_rows(const struct element *list)
{
    size_t count = 0;
    for (size_t i = 0; i < list->children.count; i++)
        count += element_is_row(list->children.items[i]);
    return count;
}

/* `at` is the line of the list, or of the drop-down that holds it. */
static bool add_items(struct briefing *briefing, struct element *list, size_t at, struct place place)
{
    enum {
        FURNITURE = 3
    };
    size_t most = most_items(briefing, list, place.above);
    bool is_done = false, is_grid = (list->patterns & PATTERN_GRID) != 0;
    if (is_grid && !measure(briefing, list, at, &is_done))
        return false;
    if (is_done)
        return true;
    if (!read_children(briefing, list, most + FURNITURE))
        return false;
    bool is_long = list->children_cut || list->children_virtual || count_rows(list) > most;
    bool has_size = list->type != CONTROL_TREE && list->type != CONTROL_TREE_ITEM;
    if (!is_grid && has_size && (is_long || has_columns(list)) && !measure(briefing, list, at, &is_done))
        return false;
    if (is_done)
        return true;
    briefing->view->lines.items[at].has_more = is_long;
    place.group_items = most == WHOLE_LIST ? SAMPLE_ITEMS : most;
    return add_children(briefing, list, place, is_long && most == WHOLE_LIST ? SAMPLE_ITEMS : most);
}

/* A button's template may draw a text that is outside the control view, and an icon has only its tooltip. */
static bool find_a_name(struct briefing *briefing, struct element *element, struct brief_line *line)
{
    struct call *call = briefing->call;
    struct element *raw = reader_keep(call, element_copy(element, element->provider));
    raw->raw = true;
    if (!read_children(briefing, raw, PARTS_OF_A_BUTTON))
        return false;
    char *name = describe_shown_text(raw);
    bool read = true;
    if (!*name) {
        free(name);
        read = element->provider->ops->read_text(element, TEXT_HELP, &name, &call->error);
    }
    if (!text_blank(name))
        line->name = brief_line_text(&briefing->view->arena, line, name, TITLE_LENGTH);
    free(name);
    return read || call->error.code != ERR_TARGET_NOT_RESPONDING;
}

static bool add_own_line(struct briefing *briefing, struct element *element, struct place *place)
{
    struct brief_line line;
    if (!brief_line_of(&briefing->view->arena, element, &line, &briefing->call->error))
        return false;
    bool is_mute = !line.name && element->provider->ops->has_raw_view && element_invokable(element) &&
                   !label_may_have_one(element);
    if (is_mute && !find_a_name(briefing, element, &line))
        return false;
    line.depth = place->depth++;
    place->above = element;
    add_line(briefing, line, element);
    return true;
}

static size_t line_of(const struct briefing *briefing, const struct element *element)
{
    size_t at = briefing->owners.count - 1;
    while (at && briefing->owners.items[at] != element)
        at--;
    return at;
}

static bool add_element(struct briefing *briefing, struct element *element, struct place place)
{
    if (!element_set_add(&briefing->walk.visited, element))
        return true;
    element_list_add(&briefing->read, element);
    if (element_hidden(element) && element != briefing->start)
        return true;
    if (place.level >= DEEPEST)
        briefing->walk.cut = max(briefing->walk.cut, WALK_CUT_DEPTH);
    bool is_closed = (brief_passes_over(element) && element != briefing->start) || place.level >= DEEPEST;
    bool is_wrapper = is_mere_wrapper(element), is_list = has_items(element) && !is_wrapper;
    size_t items = element->type == CONTROL_GROUP && place.group_items ? place.group_items : SIZE_MAX;
    if (!is_closed && (!is_list || element->type == CONTROL_TREE_ITEM)) {
        size_t limit = is_list ? most_items(briefing, element, NULL) : items;
        if (!read_children(briefing, element, limit + (limit < SIZE_MAX)))
            return false;
    }
    bool has_line = element == briefing->start || (!is_wrapper && brief_is_worth_a_line(element, place.above));
    if (has_line && !add_own_line(briefing, element, &place))
        return false;
    if (is_closed)
        return true;
    if (is_list)
        return add_items(briefing, element, line_of(briefing, place.above), place);
    if (items < SIZE_MAX && (element->children_cut || count_rows(element) > items))
        briefing->view->lines.items[line_of(briefing, place.above)].has_more = true;
    return add_children(briefing, element, place, items);
}

static struct brief_line heading_of(struct arena *arena, HWND window)
{
    bool is_dialog = text_equal(window_label(window), "dialog") || !window_is_main(window);
    struct brief_line heading = {.type = window_is_transient(window) ? "Popup"
                                         : is_dialog                 ? "Dialog"
                                                                     : "Window",
                                 .hwnd = some(HandleToULong(window)),
                                 .identity = (long long)HandleToULong(window) << 1};
    char *title = window_title(window);
    if (*title)
        heading.name = brief_line_text(arena, &heading, title, TITLE_LENGTH);
    free(title);
    if (IsIconic(window))
        texts_add(arena, &heading.states, "minimized");
    if (window_blocking_dialog(window))
        texts_add(arena, &heading.states, "blocked");
    return heading;
}

/* They stand for what the owner last saw there, so that the next diff does not take them all for new. */
static void keep_earlier_lines(struct briefing *briefing, const struct brief_line *heading)
{
    const struct view *earlier = briefing->earlier;
    bool is_inside = false;
    for (size_t i = 0; earlier && i < earlier->lines.count; i++) {
        const struct brief_line *line = &earlier->lines.items[i];
        if (line->hwnd.present) {
            is_inside = line->identity == heading->identity;
        } else if (is_inside) {
            struct brief_line kept = brief_line_copy(&briefing->view->arena, line);
            kept.unseen = true;
            add_line(briefing, kept, NULL);
        }
    }
}

static bool add_window(struct briefing *briefing, HWND window)
{
    struct brief_line heading = heading_of(&briefing->view->arena, window);
    size_t at = add_line(briefing, heading, NULL);
    bool hangs = at > 0 && reader_hangs_alone(briefing->call, window);
    if (hangs)
        briefing->walk.cut = max(briefing->walk.cut, WALK_CUT_HUNG);
    if (hangs || window_blocking_dialog(window)) {
        keep_earlier_lines(briefing, &heading);
        return true;
    }
    struct element *root = reader_root(briefing->call, window);
    bool read = root != NULL;
    if (read)
        read = read_children(briefing, root, SIZE_MAX);
    if (read)
        read = add_children(briefing, root, (struct place){0}, SIZE_MAX);
    bool has_closed = !read && at > 0 && briefing->call->error.code == ERR_STALE_ELEMENT;
    if (has_closed || (window_is_transient(window) && at > 0 && briefing->owners.count == at + 1))
        briefing->view->lines.count = briefing->owners.count = at;
    return read || has_closed;
}

static bool belongs_with(HWND window, HWND anchor)
{
    bool shares_thread = GetWindowThreadProcessId(window, NULL) == GetWindowThreadProcessId(anchor, NULL);
    return window_owned_by(window, anchor) || window == window_blocking_dialog(anchor) ||
           (window_is_transient(window) && shares_thread);
}

static bool add_windows(struct briefing *briefing, HWND anchor)
{
    if (!anchor)
        return reader_fail_no_window(briefing->call);
    struct window_list others = windows_beside(anchor, briefing->call->target.process.pid);
    bool read = add_window(briefing, anchor);
    /* From the back, so that a dialog follows the one that opened it. */
    for (size_t i = others.count; read && i-- > 0;)
        if (briefing->view->options.all_windows || belongs_with(others.items[i], anchor))
            read = add_window(briefing, others.items[i]);
    window_list_free(&others);
    return read;
}

/* A selector must lead to its element from the top of the window, wherever the view began. */
static bool count_in_the_window(struct briefing *briefing)
{
    struct call *call = briefing->call;
    struct element_list deferred = {0};
    struct element *root = reader_root(call, call->target.window);
    if (!root)
        return false;
    struct walk walk = search_walk(call);
    walk.deferred = &deferred;
    bool walked = walk_run(&walk, root, walk_collect, &briefing->read, &call->error);
    walk_end(&walk);
    free((void *)deferred.items);
    return walked;
}

static bool add_chosen(struct briefing *briefing)
{
    struct element *start = lookup_first(briefing->call, briefing->view->options.selector);
    briefing->start = start;
    if (!start || !add_element(briefing, start, (struct place){0}))
        return false;
    return count_in_the_window(briefing);
}

static void give_selectors(struct briefing *briefing)
{
    struct view *view = briefing->view;
    struct census census = census_take(&briefing->read);
    for (size_t i = 0; i < view->lines.count; i++) {
        struct brief_line *line = &view->lines.items[i];
        if (briefing->owners.items[i])
            line->selector = census_selector(&census, &view->arena, briefing->owners.items[i], line->name);
    }
    census_free(&census);
}

HWND brief_anchor(HWND target)
{
    HWND owner = GetWindow(target, GW_OWNER);
    bool is_modal =
        owner && IsWindowVisible(owner) && !IsWindowEnabled(owner) && window_pid(owner) == window_pid(target);
    return is_modal || (owner && window_is_transient(target)) ? brief_anchor(owner) : target;
}

struct view *brief_read(struct call *call, HWND anchor, const struct view_options *options, const struct view *earlier)
{
    struct briefing briefing = {
        .call = call, .view = view_begin(call, options), .earlier = earlier, .walk = search_walk(call)};
    briefing.walk.with_state = true;
    briefing.walk.max_elements = (size_t)options->max_elements;
    bool read = view_names_element(options) ? add_chosen(&briefing) : add_windows(&briefing, anchor);
    if (read)
        give_selectors(&briefing);
    /* Each long list says for itself that it has more. */
    briefing.view->cut = walk_missed_some(briefing.walk.cut) ? briefing.walk.cut : WALK_WHOLE;
    walk_end(&briefing.walk);
    free((void *)briefing.read.items);
    free((void *)briefing.owners.items);
    return read ? briefing.view : NULL;
}
