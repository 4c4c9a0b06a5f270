/* One call's reading of a grid or a list: its columns by name, its rows by number, and its scroll position. */
#pragma once

#include "common/grammar/rows.h"
#include "service/elements/sheet.h"
#include "service/elements/walk.h"
#include "service/worker/call.h"

struct table {
    struct call *call;
    struct sheet sheet;
    enum walk_cut cut; /* of a container that could only be walked */
};

enum {
    TABLE_ANY_COLUMN = -1,
    COLUMN_NAME_LENGTH = 40 /* in a message */
};

/* A condition whose column has been found. */
struct table_test {
    int column;
    const char *value;
};

enum table_reach {
    TABLE_WHOLE,  /* it scrolls if it must, and if the call has the turn */
    TABLE_GLIMPSE /* it never scrolls, and reads little */
};

/* The container needs its state. Call table_close() whatever this returns. */
bool table_open(struct call *call, struct element *container, enum table_reach reach, struct table *table);

/* `put_back` undoes any scrolling. It leaves call->error alone. */
void table_close(struct table *table, bool put_back);

/* A column's name, or its number where it has none. */
const char *table_column_name(const struct table *table, int column);

/* By name, or else by a number from 1. Gives -1, with an error that lists the columns. */
int table_find_column(struct table *table, const char *text);

void table_want_all(struct table *table, bool wanted);

/* Its column becomes wanted. */
bool table_make_test(struct table *table, const struct condition *condition, struct table_test *test);

/* Whether the row that has been read passes. Case and surrounding spaces do not count. */
bool table_row_passes(const struct table *table, const struct table_test *test);

/* Reads the wanted cells of that row. Leaves sheet.row NULL past the last. */
bool table_read_row(struct table *table, int index);
