/*
 * Whether the clipboard still holds what an owner left there, by `clipboard set` or by having an application copy.
 * It goes by the clipboard's sequence number, so the broker never opens the clipboard or learns its content.
 */
#pragma once

#include "service/broker/request.h"

/* As the request goes to a worker. True if that is to tell the owner of a change. */
bool clipboard_marks_begin(struct request *request);

void clipboard_marks_end(const struct request *request, bool succeeded);
