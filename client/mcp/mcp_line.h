/* One line of an MCP server's input. Even one that is refused tells whom to answer, or its host would wait for ever. */
#pragma once

#include "common/base/json.h"

/* Starts zeroed. */
struct mcp_line {
    struct buffer text;    /* cut off just past the limit */
    struct buffer outline; /* the text without what is nested in its messages, such as their params */
    size_t depth, message_depth;
    bool quoted, escaped;
};

void mcp_line_add(struct mcp_line *line, const char *bytes, size_t size);

/*
 * Empties the line, and returns its message or its array of them. For a line that is refused it sets error->code, and
 * returns only their ids and methods, or NULL if not even those can be read. NULL for a blank line.
 */
cJSON *mcp_line_take(struct mcp_line *line, struct error *error);
