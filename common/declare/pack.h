/*
 * A struct and all that it points to, as one block that another process of the same program can use where it lies.
 * The block is not checked when it is opened, so it must never come from a client.
 */
#pragma once

#include "common/declare/shape.h"

/* Starts zeroed. After pack_end(), `bytes` is the block, for the caller to free. */
struct pack {
    struct buffer bytes;
    struct buffer pointers; /* the offset of each pointer in `bytes` */
};

void pack_begin(struct pack *pack, const void *root, size_t size);

/* Each brings in what the member at that offset of the root points to. */
void pack_text(struct pack *pack, size_t offset);
void pack_list(struct pack *pack, size_t offset, const struct shape *shape);

void pack_end(struct pack *pack);

/* Makes the block's pointers good, and returns the root. The block must be aligned as malloc() does. */
void *pack_open(char *block, size_t size);
