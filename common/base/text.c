#include "common/base/text.h"

#include "common/base/memory.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

char *text_copy(const char *text)
{
    if (!text)
        return NULL;
    size_t size = strlen(text) + 1;
    return memcpy(memory_resize(NULL, size, 1), text, size);
}

char *text_format(const char *format, ...)
{
    struct buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    return buffer_take(&text);
}

bool text_equal(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

bool text_empty(const char *text)
{
    return !text || !*text;
}

bool text_blank(const char *text)
{
    return !text || !text[strspn(text, " \t\r\n\v\f")];
}

bool text_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

const char *text_file_name(const char *path)
{
    const char *name = path;
    for (const char *at = path; *at; at++)
        if (*at == '\\' || *at == '/')
            name = at + 1;
    return name;
}

static int fold(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool text_is_word(const char *text, const char *word)
{
    if (!text)
        return false;
    for (; *text && fold(*text) == fold(*word); text++)
        word++;
    return !*text && !*word;
}

static size_t sequence_length(unsigned char lead)
{
    if (lead < 0xC2)
        return lead < 0x80;
    if (lead < 0xF0)
        return lead < 0xE0 ? 2 : 3;
    return lead < 0xF5 ? 4 : 0;
}

uint32_t text_next(const char **cursor)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)(*cursor)++;
    size_t length = sequence_length(bytes[0]);
    if (length < 2)
        return length ? bytes[0] : TEXT_INVALID;

    uint32_t point = bytes[0] & (0x7Fu >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return TEXT_INVALID;
        point = point << 6 | (bytes[i] & 0x3Fu);
    }
    if (point < smallest[length] || point > 0x10FFFF || (point >= 0xD800 && point <= 0xDFFF))
        return TEXT_INVALID;
    *cursor += length - 1;
    return point;
}

bool text_valid(const char *text)
{
    while (*text)
        if (text_next(&text) == TEXT_INVALID)
            return false;
    return true;
}

size_t text_utf16_length(const char *text)
{
    size_t units = 0;
    while (*text)
        units += text_next(&text) > 0xFFFF ? 2 : 1;
    return units;
}

uint64_t text_hash(const char *text, uint64_t seed)
{
    uint64_t hash = (seed + 1) * 0x9E3779B97F4A7C15u;
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * 0x100000001B3u;
    hash = (hash ^ hash >> 32) * 0x9E3779B97F4A7C15u;
    return hash ^ hash >> 29;
}

void text_mend_end(char *text)
{
    size_t size = strlen(text);
    size_t lead = size;
    while (lead > 0 && ((unsigned char)text[--lead] & 0xC0) == 0x80) {
    }
    if (lead + sequence_length((unsigned char)text[lead]) > size)
        text[lead] = '\0';
}

bool text_is_printable(uint32_t point)
{
    bool is_control = point < 0x20 || (point >= 0x7F && point < 0xA0);
    bool breaks_or_reorders = (point >= 0x2028 && point <= 0x202E) || (point >= 0x2066 && point <= 0x2069);
    return !is_control && !breaks_or_reorders && point != TEXT_INVALID;
}

bool text_is_unusual_space(uint32_t point)
{
    return point == 0xA0 || (point >= 0x2000 && point <= 0x200B) || point == 0x202F || point == 0x205F ||
           point == 0x2060 || point == 0x3000 || point == 0xFEFF;
}

bool text_is_curly_double_quote(uint32_t point)
{
    return point >= 0x201C && point <= 0x201F;
}

bool text_can_be_pasted(const char *text)
{
    size_t length = strlen(text);
    bool is_like_an_option = (text[0] == '-' && (text[1] < '0' || text[1] > '9')) || text[0] == '/';
    if (!length || is_like_an_option || strpbrk(text, "\"\\$%!`") || text[0] == ' ' || text[length - 1] == ' ')
        return false;
    while (*text) {
        uint32_t point = text_next(&text);
        if (!text_is_printable(point) || text_is_curly_double_quote(point) || point == 0x2026)
            return false;
    }
    return true;
}

static void add_line(struct buffer *out, const char *text, size_t limit, bool doubles_quotes)
{
    for (size_t count = 0; *text; count++) {
        if (count == limit) {
            buffer_add(out, "…");
            return;
        }
        const char *start = text;
        uint32_t point = text_next(&text);
        if (point == '\r' && *text == '\n')
            text++;
        if (point == '\r' || point == '\n')
            buffer_add(out, "↵");
        else if (point == '\t')
            buffer_add(out, "→");
        else if (point == '"' && doubles_quotes)
            buffer_add(out, "\"\"");
        else if (!text_is_printable(point))
            buffer_add(out, "\xEF\xBF\xBD");
        else
            buffer_append(out, start, (size_t)(text - start));
    }
}

void text_add_line(struct buffer *out, const char *text, size_t limit)
{
    add_line(out, text, limit, false);
}

void text_add_quoted(struct buffer *out, const char *text, size_t limit)
{
    buffer_add(out, "\"");
    add_line(out, text, limit, true);
    buffer_add(out, "\"");
}

void text_add_selector(struct buffer *out, const char *selector)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-";
    if (selector[strspn(selector, plain)])
        text_add_quoted(out, selector, SIZE_MAX);
    else
        buffer_add(out, selector);
}

static bool made_of(const char *text, const char *characters)
{
    return !text_empty(text) && !text[strspn(text, characters)];
}

bool text_to_integer(const char *text, int64_t *value)
{
    if (!made_of(text, "+-0123456789"))
        return false;
    char *end;
    errno = 0;
    *value = strtoll(text, &end, 10);
    return !*end && errno == 0;
}

bool text_to_real(const char *text, double *value)
{
    if (!made_of(text, "+-.0123456789eE"))
        return false;
    char *end;
    *value = strtod(text, &end);
    return !*end && isfinite(*value);
}

const char *text_skip(const char *text, size_t characters)
{
    for (; *text && characters; characters--)
        text_next(&text);
    return text;
}
