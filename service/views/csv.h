/* Rows as CSV (RFC 4180) that a spreadsheet opens as they are. Pure. */
#pragma once

#include "common/base/buffer.h"

/* Excel reads a file in the ANSI code page unless it begins with this. */
#define CSV_BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* A cell that would run as a formula gets an apostrophe before it. A signed number is left alone. */
void csv_add_row(struct buffer *out, const char *const *cells, size_t count);
