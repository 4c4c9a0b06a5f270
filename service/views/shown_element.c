#include "service/views/shown_element.h"

#include "common/base/text.h"
#include "service/elements/describe.h"

#include <string.h>

enum {
    LINE_NAME_LENGTH = 80,
    LINE_VALUE_LENGTH = 60
};

/* NULL for an empty text. */
static const char *keep_text(struct arena *arena, const char *text, size_t limit, bool *cut)
{
    size_t length = strlen(text);
    if (length <= limit)
        return length ? arena_text(arena, text) : NULL;
    char *kept = arena_copy(arena, text, limit + 1);
    kept[limit] = '\0';
    text_mend_end(kept);
    *cut = true;
    return kept;
}

static const char *scroll_directions(const struct element *element)
{
    if (element->scrolls_down)
        return element->scrolls_across ? "vh" : "v";
    return element->scrolls_across ? "h" : NULL;
}

struct shown_element shown_element_of(struct arena *arena, struct element *element)
{
    static const char *const toggles[] = {"off", "on", "indeterminate"};
    static const char *const expansions[] = {"collapsed", "expanded", NULL, NULL};
    struct shown_element shown = {
        .type = control_type(element->type)->name,
        .is_enabled = element->enabled,
        .is_offscreen = element->offscreen,
        .x = element->bounds.left,
        .y = element->bounds.top,
        .width = (long long)element->bounds.right - element->bounds.left,
        .height = (long long)element->bounds.bottom - element->bounds.top,
        .toggle_state = element->patterns & PATTERN_TOGGLE ? toggles[element->toggle] : NULL,
        .expand_state = element->patterns & PATTERN_EXPAND ? expansions[element->expand] : NULL,
        .scroll_dir = scroll_directions(element),
        .is_invokable = element_invokable(element),
        .is_editable = (element->patterns & (PATTERN_VALUE | PATTERN_RANGE)) && !element->read_only,
        .is_selected = element->selected};
    shown.selector = arena_text(arena, element_selector(element));
    shown.name = keep_text(arena, element->name, LISTED_TEXT_MAX_BYTES, &shown.text_truncated);
    shown.automation_id = keep_text(arena, element->automation_id, SIZE_MAX, &shown.text_truncated);
    shown.class_name = keep_text(arena, element->class_name, SIZE_MAX, &shown.text_truncated);
    shown.value = keep_text(arena, describe_masked_value(element), LISTED_TEXT_MAX_BYTES, &shown.text_truncated);
    return shown;
}

struct shown_element *shown_element_new(struct arena *arena, struct element *element)
{
    struct shown_element shown = shown_element_of(arena, element);
    return arena_copy(arena, &shown, sizeof shown);
}

const char *shown_element_line(struct lines *out, const struct shown_element *element, bool brief)
{
    struct buffer line = {0};
    const char *name = element->name ? element->name : element->automation_id;
    text_add_selector(&line, element->selector);
    buffer_printf(&line, " %s", element->type);
    if (name && !text_equal(name, element->selector))
        describe_add_quoted(&line, "", name, brief ? SIZE_MAX : LINE_NAME_LENGTH);
    if (element->value && !text_equal(element->value, element->name))
        describe_add_quoted(&line, "value=", element->value, brief ? SIZE_MAX : LINE_VALUE_LENGTH);
    if (!brief && element->toggle_state)
        buffer_printf(&line, " [%s]", element->toggle_state);
    if (!brief && element->expand_state)
        buffer_printf(&line, " [%s]", element->expand_state);
    if (!brief && element->scroll_dir)
        buffer_printf(&line, " [scroll:%s]", element->scroll_dir);
    if (element->width > 0)
        buffer_printf(&line, " (%d,%d %lldx%lld)", element->x, element->y, element->width, element->height);
    return arena_adopt(out->arena, buffer_take(&line));
}
