#include "common/grammar/points.h"

#include "common/base/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static const char *skip_space(const char *text)
{
    return text + strspn(text, " \t\r\n");
}

/* Returns what follows the digits, or NULL when there are none. */
static const char *read_integer(const char *text, long long *value)
{
    char *end;
    *value = strtoll(text, &end, 10);
    return end == text ? NULL : end;
}

static const char *read_point(const char *text, struct point *point)
{
    long long x, y;
    if (!(text = read_integer(text, &x)) || *(text = skip_space(text)) != ',' || !(text = read_integer(text + 1, &y)))
        return NULL;
    if (x < -POINTS_LIMIT || x > POINTS_LIMIT || y < -POINTS_LIMIT || y > POINTS_LIMIT)
        return NULL;
    *point = (struct point){(int)x, (int)y};
    return text;
}

bool points_parse(const char *text, struct point *point)
{
    const char *rest = text ? read_point(text, point) : NULL;
    return rest && !*skip_space(rest);
}

bool points_intended(const char *text)
{
    long long ignored;
    const char *rest = text ? read_integer(text, &ignored) : NULL;
    return rest && *skip_space(rest) == ',';
}

struct point *points_parse_path(const char *text, size_t *count)
{
    struct point *points = NULL;
    size_t capacity = 0;
    for (*count = 0; *skip_space(text); ++*count) {
        points = memory_grow(points, *count, &capacity, sizeof *points);
        text = read_point(text, &points[*count]);
        if (!text || (*text && skip_space(text) == text) || *count == POINTS_MAX_PATH) {
            free(points);
            return NULL;
        }
    }
    return points;
}

struct point points_between(struct point from, struct point to, int step, int steps)
{
    return (struct point){from.x + (int)((int64_t)(to.x - from.x) * step / steps),
                          from.y + (int)((int64_t)(to.y - from.y) * step / steps)};
}
