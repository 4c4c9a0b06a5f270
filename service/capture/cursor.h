/* The mouse pointer and its clicks, drawn into a recording. */
#pragma once

#include "common/base/json.h"
#include "service/capture/image.h"

struct cursor;

/* NULL on failure. */
struct cursor *cursor_open(bool mark_clicks, struct error *error);

/* `frame` shows the `screen` area at `place`. Adds to `sample`, in the frame's pixels, "cursor" and new "clicks". */
void cursor_draw(struct cursor *cursor, struct image *frame, struct box screen, struct box place, cJSON *sample);
void cursor_close(struct cursor *cursor);
