#include "service/elements/select/slug.h"

#include "common/grammar/control_types.h"

#include <stdio.h>
#include <string.h>

enum {
    NAME_LENGTH = 15,
    HASH_LENGTH = 4
};

uint16_t slug_hash(const int *runtime_id, size_t count)
{
    uint32_t hash = 17;
    for (size_t i = 0; i < count; i++)
        hash = hash * 31 + (uint32_t)runtime_id[i];
    return count ? (uint16_t)hash : 0;
}

static size_t squeeze(const char *text, char name[NAME_LENGTH + 1])
{
    size_t length = 0;
    for (; *text && length < NAME_LENGTH; text++) {
        if (*text >= 'A' && *text <= 'Z')
            name[length++] = (char)(*text - 'A' + 'a');
        else if ((*text >= 'a' && *text <= 'z') || (*text >= '0' && *text <= '9'))
            name[length++] = *text;
    }
    name[length] = '\0';
    return length;
}

void slug_format(int type, const char *automation_id, const char *name, uint16_t hash, char slug[SLUG_SIZE])
{
    char squeezed[NAME_LENGTH + 1];
    bool named = squeeze(automation_id, squeezed) || squeeze(name, squeezed);
    snprintf(slug, SLUG_SIZE, "%s-%s%s%04x", control_type(type)->prefix, squeezed, named ? "-" : "", hash);
}

void slug_lengthen(char slug[SLUG_SIZE], uint16_t more)
{
    size_t length = strlen(slug);
    snprintf(slug + length, SLUG_SIZE - length, "%04x", more);
}

bool slug_recognize(const char *selector)
{
    const char *first = strchr(selector, '-'), *last = strrchr(selector, '-');
    if (!first || !control_type_has_prefix(selector, (size_t)(first - selector)))
        return false;
    size_t digits = strspn(last + 1, "0123456789abcdef");
    return (digits == HASH_LENGTH || digits == 2 * HASH_LENGTH) && !last[1 + digits];
}

bool slug_is_long(const char *slug)
{
    return strlen(strrchr(slug, '-') + 1) > HASH_LENGTH;
}

enum slug_match slug_compare(const char *typed, const char *actual)
{
    const char *typed_hash = strrchr(typed, '-'), *actual_hash = strrchr(actual, '-');
    size_t prefix = strcspn(typed, "-"), stem = (size_t)(typed_hash - typed);
    if (strncmp(typed, actual, prefix + 1) != 0)
        return SLUG_DIFFERS;
    bool nameless = stem == prefix;
    bool same_name = actual + stem == actual_hash && strncmp(typed, actual, stem) == 0;
    if (strcmp(typed_hash, actual_hash) == 0)
        return same_name || nameless ? SLUG_SAME : SLUG_RENAMED;
    return same_name && !nameless ? SLUG_NAMESAKE : SLUG_DIFFERS;
}
