#include "service/views/csv.h"

#include "common/base/text.h"

#include <string.h>

static bool is_digit(uint32_t point)
{
    return point >= '0' && point <= '9';
}

/* What a locale may put in an amount: separators, a percent sign and a currency's symbol. */
static bool may_be_in_amount(uint32_t point)
{
    bool is_currency = point == '$' || (point >= 0xA2 && point <= 0xA5) || (point >= 0x20A0 && point <= 0x20BF);
    bool is_space = point == ' ' || point == 0xA0 || point == 0x202F;
    return is_digit(point) || is_currency || is_space || point == '.' || point == ',' || point == '%' ||
           point == 0x2019;
}

static bool is_number(const char *text)
{
    double number;
    bool has_digit = false;
    if (text_to_real(text, &number))
        return true;
    if (*text != '-')
        return false;
    for (text++; *text;) {
        uint32_t point = text_next(&text);
        if (!may_be_in_amount(point))
            return false;
        has_digit |= is_digit(point);
    }
    return has_digit;
}

/* These are the starts that OWASP's "CSV Injection" lists, with their full-width forms. */
static bool would_run(const char *cell)
{
    if (*cell == '\t' || *cell == '\r')
        return true;
    const char *start = cell + strspn(cell, " \n"), *rest = start;
    uint32_t point = *start ? text_next(&rest) : 0;
    if (point == '-' || point == '+')
        return *rest && !is_number(start);
    return point == '=' || point == '@' || point == 0xFF1D || point == 0xFF0B || point == 0xFF0D || point == 0xFF20;
}

static void add_cell(struct buffer *out, const char *cell, bool is_alone)
{
    /* Some locales split at semicolons, and a line with nothing on it is no row. */
    bool is_quoted = strpbrk(cell, ",;\"\r\n\t") || (is_alone && !*cell);
    buffer_add(out, is_quoted ? "\"" : "");
    buffer_add(out, would_run(cell) ? "'" : "");
    for (; *cell; cell++)
        buffer_repeat(out, *cell, *cell == '"' ? 2 : 1);
    buffer_add(out, is_quoted ? "\"" : "");
}

void csv_add_row(struct buffer *out, const char *const *cells, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        buffer_add(out, i ? "," : "");
        add_cell(out, cells[i], count == 1);
    }
    buffer_add(out, "\r\n");
}
