#include "common/base/error.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#include <stdio.h>

static const char *const names[] = {"",
#define X(name, text) text,
                                    ERROR_CODES(X)
#undef X
};

bool error_set(struct error *error, enum error_code code, const char *format, ...)
{
    /* The arguments may point into the record that is being replaced. */
    struct error fresh = {.code = code};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    text_mend_end(fresh.message);
    *error = fresh;
    return false;
}

bool error_hint(struct error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->hint, sizeof error->hint, format, arguments);
    va_end(arguments);
    text_mend_end(error->hint);
    return false;
}

bool error_selector(struct error *error, const char *selector)
{
    snprintf(error->selector, sizeof error->selector, "%s", selector ? selector : "");
    text_mend_end(error->selector);
    return false;
}

const char *error_name(enum error_code code)
{
    return names[code];
}

enum error_code error_from_name(const char *name)
{
    for (size_t code = 1; code < COUNT_OF(names); code++)
        if (text_equal(name, names[code]))
            return (enum error_code)code;
    return ERR_INTERNAL;
}
