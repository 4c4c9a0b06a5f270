/* A grid or a list as named columns and numbered rows of text, read one row at a time. */
#pragma once

#include "service/elements/element.h"

#include <limits.h>

enum {
    SHEET_UNCOUNTED = -1,
    SHEET_WHOLE_ROW = -1,
    SHEET_MARK_PLACE = INT_MAX /* of the column that gives the rows' own check marks */
};

struct sheet_column {
    char *name; /* empty without a header; NULL if only scrolling would show it */
    int place;  /* the provider's own number for it */
    bool wanted;
    bool has_values; /* its cells tell their text without being in view */
    bool is_password;
};

/*
 * A function that would have to scroll, and may not, fails with needs_exclusive_turn. It has then done all that it
 * could, so a caller that must not scroll can go on.
 */
struct sheet_ops {
    bool (*count)(struct sheet *sheet, int *count, struct error *error); /* as the control tells it now */

    /* Sets `row` to that row, or to NULL past the last one. */
    bool (*seek)(struct sheet *sheet, int index, struct error *error);

    /* Fills `cells`, for the wanted columns at least. */
    bool (*read)(struct sheet *sheet, struct error *error);

    bool (*is_selected)(struct sheet *sheet);

    /* The row's element in that column, or SHEET_WHOLE_ROW, with its state. The caller frees it. */
    struct element *(*element)(struct sheet *sheet, int column, struct error *error);
    void (*close)(struct sheet *sheet); /* may be NULL */
};

/* Starts zeroed, apart from `container` and `may_scroll`. */
struct sheet {
    struct element *container;
    bool may_scroll, scrolled;

    const struct sheet_ops *ops;
    void *native;
    struct sheet_column *columns;
    int column_count;
    bool has_headers;
    int told_count;      /* may include the blank row in which a person adds one; SHEET_UNCOUNTED */
    int row_count;       /* without that row, unless `count_in_doubt` */
    bool count_in_doubt; /* until the last row has been sought */
    int first_in_view;

    int index;
    struct element *row; /* perhaps only a placeholder */
    char **cells;
};

/* Takes `name`. */
void sheet_add_column(struct sheet *sheet, char *name, int place);
void sheet_remove_column(struct sheet *sheet, int column);

/* The column that the provider numbers so, or -1. */
int sheet_column_at(const struct sheet *sheet, int place);

/* Takes `row`, which may be NULL, and forgets the cells of the last one. */
void sheet_set_row(struct sheet *sheet, struct element *row, int index);
void sheet_forget_cells(struct sheet *sheet);

/* Takes `text`. Ignores a column of -1. */
void sheet_set_cell(struct sheet *sheet, int column, char *text);

/* The first wanted column whose cell has not been read, or -1. */
int sheet_next_unread(const struct sheet *sheet);

/* An is_selected() for a sheet whose elements cost little. */
bool sheet_element_is_selected(struct sheet *sheet);

/* Call before anything that may move the control's scroll position. */
bool sheet_prepare_to_scroll(struct sheet *sheet, struct error *error);

void sheet_close(struct sheet *sheet);
