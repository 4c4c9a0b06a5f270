#include "service/elements/uia/uia_forms_grid.h"

#include "common/win/clock.h"
#include "common/win/wide.h"
#include "service/desktop/top_level.h"
#include "service/elements/uia/uia_cells.h"

#include <stdlib.h>

enum {
    PROBE_STRIDE = 3, /* rows; a grid that scrolls shows at least about as many */
    MOST_PROBES = 60,
    MOST_ROWS_IN_VIEW = 200,
    MOST_CORRECTIONS = 8,
    MOST_PAGES_ACROSS = 200
};

/* It counts pixels. */
struct bar {
    HWND window; /* NULL if the grid shows none */
    bool is_vertical;
    SCROLLINFO info;
};

static bool send_bounded(const struct sheet *sheet, HWND window, UINT message, WPARAM wparam, LPARAM lparam)
{
    DWORD patience = clock_until(sheet->container->provider->deadline);
    return SendMessageTimeoutW(window, message, wparam, lparam, SMTO_BLOCK, patience, NULL) != 0;
}

static struct bar find_bar(const struct sheet *sheet, bool is_vertical)
{
    struct bar bar = {.is_vertical = is_vertical, .info = {.cbSize = sizeof bar.info, .fMask = SIF_ALL}};
    HWND child = sheet->container->handle ? GetWindow(sheet->container->handle, GW_CHILD) : NULL;
    for (; child && !bar.window; child = GetWindow(child, GW_HWNDNEXT)) {
        char *class_name = window_class(child);
        bool stands_upright = (GetWindowLongW(child, GWL_STYLE) & SBS_VERT) != 0;
        if (wide_text_contains(class_name, ".ScrollBar.") && stands_upright == is_vertical && IsWindowVisible(child))
            bar.window = child;
        free(class_name);
    }
    if (bar.window && !send_bounded(sheet, bar.window, SBM_GETSCROLLINFO, 0, (LPARAM)&bar.info))
        bar.window = NULL;
    return bar;
}

/* Told of a thumb's position, the control asks its bar where that is (ScrollBar.cs, DoScroll). */
static void move_bar(const struct sheet *sheet, const struct bar *bar, int64_t position)
{
    SCROLLINFO info = {.cbSize = sizeof info, .fMask = SIF_POS, .nPos = (int)max(0, min(position, bar->info.nMax))};
    UINT message = bar->is_vertical ? WM_VSCROLL : WM_HSCROLL;
    send_bounded(sheet, bar->window, SBM_SETSCROLLINFO, TRUE, (LPARAM)&info);
    send_bounded(sheet, sheet->container->handle, message, SB_THUMBTRACK, (LPARAM)bar->window);
    send_bounded(sheet, sheet->container->handle, message, SB_THUMBPOSITION, (LPARAM)bar->window);
    send_bounded(sheet, sheet->container->handle, message, SB_ENDSCROLL, (LPARAM)bar->window);
}

int forms_grid_guess_top_row(const struct sheet *sheet)
{
    struct bar bar = find_bar(sheet, true);
    if (!bar.window || bar.info.nMax <= 0 || bar.info.nPos <= 0)
        return 0;
    return (int)min(sheet->row_count - 1,
                    ((int64_t)bar.info.nPos * sheet->row_count + bar.info.nMax / 2) / bar.info.nMax);
}

/* Leaves *row NULL if it is out of view, or if there is no such row. */
static bool read_if_in_view(struct sheet *sheet, int index, struct element **row, struct error *error)
{
    *row = NULL;
    if (index < 0 || index >= sheet->row_count)
        return true;
    *row = uia_cells_wrap(sheet, uia_cells_get_row(sheet, index, 0, false, error), error);
    if (!*row)
        return false;
    if ((*row)->offscreen) {
        element_free(*row);
        *row = NULL;
    }
    return true;
}

/* Looks outwards from the guess, and then back to the top of the view. Gives -1 if it finds no row in view. */
static bool find_first_in_view(struct sheet *sheet, int *first, struct error *error)
{
    int guess = forms_grid_guess_top_row(sheet);
    struct element *row = NULL;
    *first = -1;
    for (int probe = 0; !row && probe < MOST_PROBES; probe++) {
        int index = guess + (probe + 1) / 2 * (probe % 2 ? PROBE_STRIDE : -PROBE_STRIDE);
        if (!read_if_in_view(sheet, index, &row, error))
            return false;
        if (row)
            *first = index;
    }
    for (int step = 0; row && step < MOST_ROWS_IN_VIEW; step++) {
        element_free(row);
        if (!read_if_in_view(sheet, *first - 1, &row, error))
            return false;
        *first -= row != NULL;
    }
    element_free(row);
    return true;
}

static bool read_rows_in_view(struct sheet *sheet, struct element_list *rows, uint64_t *first_row, struct error *error)
{
    int first;
    struct element *row = uia_cells_wrap(sheet, uia_cells_get_row(sheet, 0, 0, false, error), error);
    if (!row)
        return false;
    *first_row = row->identity;
    element_free(row);
    if (!find_first_in_view(sheet, &first, error))
        return false;
    for (int index = first; first >= 0 && index < first + MOST_ROWS_IN_VIEW; index++) {
        if (!read_if_in_view(sheet, index, &row, error))
            return false;
        if (!row)
            break;
        element_list_add(rows, row);
    }
    return true;
}

bool forms_grid_read_view(struct element *grid, struct element_list *rows, uint64_t *first_row, struct error *error)
{
    struct sheet sheet = {.container = grid};
    bool read = uia_cells_open(&sheet, error);
    if (read)
        read = uia_cells_count_rows(&sheet, &sheet.row_count, error);
    if (read)
        read = read_rows_in_view(&sheet, rows, first_row, error);
    uia_cells_close(&sheet);
    return read;
}

static bool reveal_row(struct sheet *sheet, struct error *error)
{
    int top = forms_grid_guess_top_row(sheet);
    for (int correction = 0; correction < MOST_CORRECTIONS && top >= 0; correction++) {
        struct element *row;
        struct bar bar = find_bar(sheet, true);
        if (!read_if_in_view(sheet, sheet->index, &row, error))
            return false;
        bool is_in_view = row && element_encloses(sheet->container, row) && !IsRectEmpty(&row->bounds);
        element_free(row);
        if (is_in_view || !bar.window)
            break;
        if (correction && !find_first_in_view(sheet, &top, error))
            return false;
        move_bar(sheet, &bar, bar.info.nPos + (int64_t)(sheet->index - top) * bar.info.nMax / sheet->row_count);
    }
    return true;
}

static bool is_out_of_view(const struct sheet *sheet, const struct element *element)
{
    return element->offscreen || IsRectEmpty(&element->bounds) || !element_encloses(sheet->container, element);
}

bool forms_grid_reveal(struct sheet *sheet, struct element *element, struct error *error)
{
    if (!is_out_of_view(sheet, element))
        return true;
    if (!reveal_row(sheet, error) || !element_refresh(element, error))
        return false;
    struct bar bar = find_bar(sheet, false);
    int64_t stride = max(bar.info.nPage / 2, 1);
    for (int page = 0; bar.window && page < MOST_PAGES_ACROSS && page * stride <= bar.info.nMax; page++) {
        if (!is_out_of_view(sheet, element))
            break;
        move_bar(sheet, &bar, page * stride);
        if (!element_refresh(element, error))
            return false;
    }
    return true;
}
