#include "service/views/new_state.h"

#include "common/base/text.h"
#include "common/win/clock.h"
#include "service/acting/cells.h"
#include "service/elements/describe.h"
#include "service/views/brief_line.h"

enum {
    PATIENCE_MS = 250,
    VALUE_LENGTH = 60
};

const struct brief_line *new_state_read(struct call *call)
{
    struct element *element = call->element;
    struct brief_line line;
    struct error unread;
    /* Behind a dialog, every control would only say that it is disabled. */
    if (!element || !call->name_before || call->retire || !IsWindowEnabled(element->window))
        return NULL;
    element->provider->deadline = clock_now() + PATIENCE_MS;
    if (!element_refresh(element, &unread))
        return NULL;
    cell_read_shown(call, element);
    if (!brief_line_of(&call->arena, element, &line, &unread))
        return NULL;
    if (text_equal(element->name, call->name_before) || line.value)
        line.name = NULL;
    /* What came from standard input may be a secret. */
    if (call->args->from_stdin)
        line.name = line.value = NULL;
    if (line.value)
        line.value = brief_line_text(&call->arena, &line, line.value, VALUE_LENGTH);
    return arena_copy(&call->arena, &line, sizeof line);
}

const char *new_state_spell(struct arena *arena, const struct aftermath *aftermath)
{
    const struct brief_line *line = aftermath->new_state;
    struct buffer text = {0};
    buffer_printf(&text, ": %s", aftermath->outcome);
    if (line && (line->name || line->value || line->states.count))
        buffer_add(&text, ", now");
    if (line && line->name)
        describe_add_quoted(&text, "", line->name, SIZE_MAX);
    if (line)
        brief_line_add_state(&text, line);
    return arena_adopt(arena, buffer_take(&text));
}
