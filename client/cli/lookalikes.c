#include "client/cli/lookalikes.h"

#include "common/base/text.h"

#include <string.h>

static bool is_letter(char character)
{
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z');
}

/* A closing single quote is left alone, since it is also the apostrophe. */
bool lookalikes_check_character(const char *at, bool begins_word, struct error *error)
{
    uint32_t point = text_next(&at);
    bool is_dash = (point >= 0x2010 && point <= 0x2015) || point == 0x2212;
    const char *name, *meant;
    if (text_is_curly_double_quote(point) || point == 0x2018 || point == 0x201A) {
        name = "a curly quote";
        meant = "a straight quote";
    } else if (text_is_unusual_space(point)) {
        name = point == 0xA0 || point == 0x202F ? "a no-break space" : "an unusual or invisible space";
        meant = "an ordinary space";
    } else if (is_dash && begins_word && (is_letter(*at) || *at == '-')) {
        name = "a typographic dash";
        meant = "- or --";
    } else if (point < ' ' && !strchr("\t\r\n", (int)point)) {
        error_set(error, ERR_INVALID_ARGUMENTS, "The command holds a control character (U+%04X).", point);
        return error_hint(error, "It may be part of a colour code that was copied from a terminal. Take it out.");
    } else {
        return true;
    }
    error_set(error, ERR_INVALID_ARGUMENTS, "The command holds %s (U+%04X).", name, point);
    return error_hint(error, "Replace it with %s. If it is meant as text, put that text in straight quotes.", meant);
}

bool lookalikes_hint_at(const char *text, struct error *error)
{
    struct error found;
    for (const char *at = text; *at; text_next(&at)) {
        if (!lookalikes_check_character(at, at == text, &found)) {
            error_hint(error, "%s %s", found.message, found.hint);
            return true;
        }
    }
    return false;
}
