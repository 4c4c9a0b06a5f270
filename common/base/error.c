#include "common/base/error.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#include <stdio.h>
#include <string.h>

static const char *const names[] = {"",
#define X(name, text) text,
                                    ERROR_CODES(X)
#undef X
};

/* The arguments may point into the record that is being replaced. */
static void write_message(struct error *error, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
static void write_message(struct error *error, const char *format, va_list arguments)
{
    char message[sizeof error->message];
    vsnprintf(message, sizeof message, format, arguments);
    text_mend_end(message);
    memcpy(error->message, message, strlen(message) + 1);
}

bool error_set(struct error *error, enum error_code code, const char *format, ...)
{
    struct error fresh = {.code = code};
    va_list arguments;
    va_start(arguments, format);
    write_message(&fresh, format, arguments);
    va_end(arguments);
    *error = fresh;
    return false;
}

bool error_reword(struct error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_message(error, format, arguments);
    va_end(arguments);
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
