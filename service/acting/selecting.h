/* Finds and selects the items of a list, a tree, a grid or a row of tabs. */
#pragma once

#include "service/acting/person.h"
#include "service/finding/table.h"

/* An item that has been found. A row of a table has its element made only when it is needed, since that may scroll. */
struct choice {
    struct element *element;
    int row; /* if there is no element yet, the one that passed `test` */
    struct table_test test;
    const char *name;
};

/* Starts zeroed, apart from `person` and `container`. */
struct selecting {
    struct person *person;
    struct element *container;
    struct table table;
    struct element_list expanded; /* the nodes that it has opened, which the call frees */
};

/* Expands what lies on the way, and selects nothing. */
bool selecting_find(struct selecting *selecting, const struct texts *paths, struct choice *choices);

/* Its element, in view and with its state. */
struct element *selecting_reach(struct selecting *selecting, struct choice *choice);

/* ACTION_SELECT, ACTION_ADD_TO_SELECTION or ACTION_REMOVE_FROM_SELECTION, on an element that is in view. */
enum outcome selecting_apply(struct person *person, struct element *item, enum action action);

/* `put_back` undoes its scrolling, and closes the nodes that it opened. */
void selecting_end(struct selecting *selecting, bool put_back);

/* Selects the row that is or holds the element, unless that is selected already or there is none. */
bool selecting_include_row_of(struct person *person, struct element *element, bool *has_selected);
