#pragma once

#include "service/acting/person.h"

/* Enters a text, a number, a date, a choice or a check mark, as a person would. */
enum outcome filling_set(struct person *person, struct element *element, const char *text);

/* Turns a part of a grid's cell into the cell, where that is what takes the value. False on failure. */
bool filling_find_cell(struct call *call, struct element **element);
