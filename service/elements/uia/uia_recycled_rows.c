#include "service/elements/uia/uia_recycled_rows.h"

#include "common/base/text.h"
#include "service/desktop/input.h"
#include "service/elements/uia/uia_calls.h"
#include "service/elements/uia/uia_events.h"

enum {
    LEVELS_UP_TO_GRID = 8, /* groups may lie between */
    LAYOUT_MS = 30,
    SETTLE_MS = 1000
};

static bool lies_level_with(const RECT *inner, const RECT *outer)
{
    LONG middle = inner->top + (inner->bottom - inner->top) / 2;
    return middle >= outer->top && middle < outer->bottom;
}

enum row_content uia_judge_content(const struct element *element)
{
    bool is_cell = text_equal(element->class_name, "DataGridCell");
    if (element->toolkit != TOOLKIT_WPF || (!is_cell && !text_equal(element->class_name, "DataGridRow")))
        return CONTENT_OWN;
    bool shows_something = !is_cell;
    for (size_t i = 0; i < element->children.count; i++) {
        const RECT *bounds = &element->children.items[i]->bounds;
        if (bounds->bottom <= bounds->top)
            continue;
        if (!lies_level_with(bounds, &element->bounds))
            return CONTENT_FOREIGN;
        shows_something = true;
    }
    return shows_something ? CONTENT_OWN : CONTENT_IN_DOUBT;
}

/* With its state, for the caller to free. Leaves *grid NULL if there is none. */
static bool find_grid(struct element *element, struct element **grid, struct error *error)
{
    *grid = element_copy(element, element->provider);
    for (int level = 0; *grid && !((*grid)->patterns & PATTERN_GRID); level++) {
        struct element *child = *grid;
        bool read = true;
        *grid = NULL;
        if (level < LEVELS_UP_TO_GRID)
            read = child->provider->ops->parent(child, grid, error);
        element_free(child);
        if (!read)
            return false;
    }
    return true;
}

static void scroll_and_settle(struct element *grid, double percent)
{
    struct error unmoved;
    element_act(grid, &(struct action_request){.action = ACTION_SCROLL_TO, .horizontal = -1, .vertical = percent},
                &unmoved);
    Sleep(LAYOUT_MS);
    input_settle(grid->window, SETTLE_MS);
}

/* Any change of the offset lays the rows out, and a layout under a listener renews them (UIElement.cs, Arrange). */
static void nudge(struct element *grid)
{
    const double part_of_a_row = 1e-4, against_rounding = 1e-11;
    double percent = grid->vertical_percent;
    void *listener = uia_watch(grid, NULL);
    scroll_and_settle(grid, percent < 100 - part_of_a_row ? percent + part_of_a_row : percent - part_of_a_row);
    scroll_and_settle(grid, percent > 0 ? min(percent + against_rounding, 100) : 0);
    uia_unwatch(grid->provider, listener);
}

bool uia_renew_rows(struct element *element, bool *is_renewed, struct error *error)
{
    struct provider *provider = element->provider;
    struct element *grid;
    *is_renewed = false;
    if (provider->scrolling == SCROLLING_NEVER)
        return true;
    if (!find_grid(element, &grid, error))
        return false;
    bool can_renew = grid && grid->scrolls_down;
    if (can_renew && provider->scrolling == SCROLLING_NEEDS_TURN) {
        element_free(grid);
        return error_set(error, ERR_NEEDS_EXCLUSIVE, "The grid must be scrolled to be read, which needs the turn.");
    }
    if (can_renew &&
        (provider->renewed_grid != grid->identity || provider->renewed_percent != grid->vertical_percent)) {
        nudge(grid);
        provider->renewed_grid = grid->identity;
        provider->renewed_percent = grid->vertical_percent;
    }
    *is_renewed = can_renew;
    element_free(grid);
    return true;
}
