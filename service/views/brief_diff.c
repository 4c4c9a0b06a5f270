#include "service/views/brief_diff.h"

#include "common/base/memory.h"

#include <limits.h>
#include <stdlib.h>

static int compare_identities(const void *a, const void *b)
{
    long long first = ((const struct brief_line *)a)->identity, second = ((const struct brief_line *)b)->identity;
    return (first > second) - (first < second);
}

static struct brief_line_list sorted(struct arena *arena, struct brief_line_list lines)
{
    struct brief_line_list copy = {arena_new(arena, lines.count + 1, sizeof *lines.items), lines.count};
    for (size_t i = 0; i < lines.count; i++)
        copy.items[i] = lines.items[i];
    qsort(copy.items, copy.count, sizeof *copy.items, compare_identities);
    return copy;
}

static const struct brief_line *counterpart(struct brief_line_list index, const struct brief_line *line)
{
    return bsearch(line, index.items, index.count, sizeof *line, compare_identities);
}

/* A namesake that comes or goes changes a line's selector, and so the line is shown again. */
static bool is_same(const struct brief_line *before, const struct brief_line *after)
{
    struct brief_line moved = *before;
    moved.depth = after->depth;
    return shape_equal(&brief_line_shape, &moved, after);
}

static void note(struct brief_line_list *changes, const struct brief_line *line, const char *change)
{
    changes->items[changes->count] = *line;
    changes->items[changes->count++].change = change;
}

/* What was inside a window or a control that went is not listed. */
static void note_removed(struct brief_line_list *changes, struct brief_line_list before, struct brief_line_list index)
{
    int gone_from = INT_MAX;
    for (size_t i = 0; i < before.count; i++) {
        const struct brief_line *line = &before.items[i];
        int level = line->hwnd.present ? -1 : line->depth;
        if (level > gone_from)
            continue;
        gone_from = counterpart(index, line) ? INT_MAX : level;
        if (gone_from != INT_MAX)
            note(changes, line, "removed");
    }
}

struct brief_line_list brief_diff(struct arena *arena, struct brief_line_list before, struct brief_line_list after)
{
    struct brief_line_list changes = {arena_new(arena, before.count + after.count + 1, sizeof *changes.items)};
    struct brief_line_list old = sorted(arena, before);
    note_removed(&changes, before, sorted(arena, after));
    for (size_t i = 0; i < after.count; i++) {
        const struct brief_line *line = &after.items[i], *earlier = counterpart(old, line);
        if (!line->unseen && (!earlier || !is_same(earlier, line)))
            note(&changes, line, earlier ? "changed" : "added");
    }
    return changes;
}
