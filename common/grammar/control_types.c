#include "common/grammar/control_types.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#include <string.h>

static const struct control_type types[] = {
#define X(constant, name, prefix, interactive) {name, prefix, interactive},
    CONTROL_TYPES(X)
#undef X
};

const struct control_type *control_type(int id)
{
    static const struct control_type unknown = {"Unknown", "elm", false};
    return id >= CONTROL_BUTTON && id <= CONTROL_APP_BAR ? &types[id - CONTROL_BUTTON] : &unknown;
}

int control_type_from_name(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (text_is_word(name, types[i].name))
            return CONTROL_BUTTON + (int)i;
    if (text_is_word(name, "TextBox"))
        return CONTROL_EDIT;
    return text_is_word(name, "TextBlock") ? CONTROL_TEXT : 0;
}

bool control_type_has_prefix(const char *prefix, size_t length)
{
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (strlen(types[i].prefix) == length && memcmp(prefix, types[i].prefix, length) == 0)
            return true;
    return false;
}
