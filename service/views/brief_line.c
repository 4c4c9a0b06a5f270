#include "service/views/brief_line.h"

#include "common/base/text.h"
#include "service/elements/describe.h"
#include "service/elements/select/labels.h"

#include <stdlib.h>
#include <string.h>

enum {
    NAME_LENGTH = 120,
    MESSAGE_LENGTH = 500,
    VALUE_LENGTH = 300,
    MOST_REMOVED_LINES = 6
};

const char *brief_line_text(struct arena *arena, struct brief_line *line, const char *text, size_t most)
{
    const char *end = text_skip(text, most);
    line->text_truncated |= *end != '\0';
    return arena_format(arena, "%.*s%s", (int)(end - text), text, *end ? "…" : "");
}

static void add_states(struct arena *arena, const struct element *element, struct texts *states)
{
    static const char *const toggles[] = {"off", "on", "mixed"};
    bool opens_a_popup = element->type == CONTROL_COMBO_BOX || element->type == CONTROL_MENU_ITEM ||
                         element->type == CONTROL_SPLIT_BUTTON || label_may_have_one(element);
    bool holds_text = element->type == CONTROL_EDIT || element->type == CONTROL_DOCUMENT;
    if (element->patterns & PATTERN_TOGGLE)
        texts_add(arena, states, toggles[element->toggle]);
    else if (element->type == CONTROL_RADIO_BUTTON)
        texts_add(arena, states, toggles[element->selected]);
    if (element->selected && element->type != CONTROL_RADIO_BUTTON)
        texts_add(arena, states, "selected");
    if ((element->patterns & PATTERN_EXPAND) && element->expand == EXPAND_EXPANDED)
        texts_add(arena, states, "expanded");
    if ((element->patterns & PATTERN_EXPAND) && element->expand == EXPAND_COLLAPSED && !opens_a_popup)
        texts_add(arena, states, "collapsed");
    if (holds_text && element->read_only && element->enabled && !element->password)
        texts_add(arena, states, "read-only");
    if (!element->enabled && element->type != CONTROL_TEXT)
        texts_add(arena, states, "disabled");
}

/* What a person would call it. For the caller to free. */
static char *name_of(const struct element *element)
{
    const struct element *label = label_of(element);
    if (label)
        return label_plain(label);
    if (label_misnames(element) || (element->type == CONTROL_DOCUMENT && element->handle && !element->read_only))
        return text_copy("");
    bool is_named_by_content = element_is_row(element) || (!*element->name && element_invokable(element));
    if (is_named_by_content && element->children.count && !label_may_have_one(element))
        return describe_shown_text(element);
    bool is_wording = element->in_rows || (element->type == CONTROL_TEXT && !element->children.count);
    return is_wording ? text_copy(element->name) : label_plain(element);
}

/* A Windows Forms spinner has no value of its own, and the edit inside it has. */
static struct element *holder_of_value(struct element *element)
{
    bool is_hollow = element->type == CONTROL_SPINNER && !(element->patterns & (PATTERN_VALUE | PATTERN_RANGE));
    for (size_t i = 0; is_hollow && i < element->children.count; i++)
        if (element->children.items[i]->type == CONTROL_EDIT)
            return element->children.items[i];
    return element;
}

bool brief_line_of(struct arena *arena, struct element *element, struct brief_line *line, struct error *error)
{
    char *name = name_of(element), *value = NULL;
    *line = (struct brief_line){.type = control_type(element->type)->name, .identity = (long long)element->identity};
    if (text_equal(element->class_name, "DatePicker") || element_is_date_picker(element))
        line->type = "DatePicker";
    if (!text_blank(name))
        line->name = brief_line_text(arena, line, name, element->type == CONTROL_TEXT ? MESSAGE_LENGTH : NAME_LENGTH);
    free(name);
    add_states(arena, element, &line->states);
    bool read = describe_content(holder_of_value(element), &value, error);
    if (value)
        line->value = brief_line_text(arena, line, value, VALUE_LENGTH);
    free(value);
    if (!read && error->code == ERR_READ_FAILED)
        texts_add(arena, &line->states, "unreadable");
    return read || error->code == ERR_READ_FAILED || error->code == ERR_STALE_ELEMENT;
}

static struct texts copy_texts(struct arena *arena, const struct texts *texts)
{
    struct texts copy = {0};
    for (size_t i = 0; i < texts->count; i++)
        texts_add(arena, &copy, arena_text(arena, texts->items[i]));
    return copy;
}

struct brief_line brief_line_copy(struct arena *arena, const struct brief_line *line)
{
    struct brief_line copy = *line;
    copy.selector = arena_text(arena, line->selector);
    copy.name = arena_text(arena, line->name);
    copy.value = arena_text(arena, line->value);
    copy.states = copy_texts(arena, &line->states);
    copy.columns = copy_texts(arena, &line->columns);
    copy.cells = copy_texts(arena, &line->cells);
    return copy;
}

static void add_cells(struct buffer *out, const struct texts *cells)
{
    for (size_t i = 0; i < cells->count; i++) {
        const char *cell = cells->items[i];
        buffer_add(out, i ? "|" : " ");
        if (strpbrk(cell, "|\"[]"))
            text_add_quoted(out, cell, SIZE_MAX);
        else
            text_add_line(out, cell, SIZE_MAX);
    }
}

void brief_line_add_state(struct buffer *out, const struct brief_line *line)
{
    double number;
    if (line->value && text_to_real(line->value, &number))
        buffer_printf(out, " =%s", line->value);
    else if (line->value)
        describe_add_quoted(out, "=", line->value, SIZE_MAX);
    for (size_t i = 0; i < line->states.count; i++)
        buffer_printf(out, "%s%s%s", i ? " " : " [", line->states.items[i], i + 1 == line->states.count ? "]" : "");
}

static void add_head(struct buffer *out, const struct brief_line *line)
{
    if (line->hwnd.present) {
        buffer_printf(out, "%s %lld", line->type, line->hwnd.value);
    } else if (line->row.present) {
        buffer_printf(out, "row %lld:", line->row.value);
    } else {
        text_add_selector(out, line->selector);
        buffer_printf(out, " %s", line->type);
    }
    if (line->name && !text_equal(line->name, line->selector))
        describe_add_quoted(out, "", line->name, SIZE_MAX);
}

static void add_size(struct buffer *out, const struct brief_line *line)
{
    if (line->row_count.present)
        buffer_printf(out, " %lld %s", line->row_count.value, line->columns.count ? "rows:" : "items");
    add_cells(out, &line->columns);
    if (line->column_count.present)
        buffer_printf(out, " [%lld columns]", line->column_count.value);
    if (line->has_more && !line->row_count.present)
        buffer_add(out, " [has more]");
}

static void show_line(const struct brief_line *line, struct lines *out)
{
    struct buffer text = {0};
    bool is_removed = text_equal(line->change, "removed");
    if (text_equal(line->change, "changed"))
        buffer_add(&text, "~ ");
    else if (line->change)
        buffer_add(&text, is_removed ? "- " : "+ ");
    buffer_repeat(&text, ' ', (size_t)line->depth);
    add_head(&text, line);
    add_cells(&text, &line->cells);
    if (!is_removed) {
        brief_line_add_state(&text, line);
        add_size(&text, line);
    }
    lines_data(out, "%s", text.data);
    buffer_free(&text);
}

static bool is_removed_control(const struct brief_line *line)
{
    return text_equal(line->change, "removed") && line->selector;
}

/* A page that has given way to another is not worth a line for each control. */
static size_t sum_up_removed(const struct brief_line *first, const struct brief_line *end, struct lines *out)
{
    size_t count = 0;
    while (first + count < end && is_removed_control(first + count))
        count++;
    if (count <= MOST_REMOVED_LINES)
        return 0;
    struct buffer text = {0};
    for (size_t i = 0; i < MOST_REMOVED_LINES; i++)
        describe_add_quoted(&text, "", first[i].name ? first[i].name : first[i].selector, NAME_LENGTH);
    lines_data(out, "-%s and %zu more", text.data, count - MOST_REMOVED_LINES);
    buffer_free(&text);
    return count;
}

void brief_lines_show(struct brief_line_list lines, struct lines *out)
{
    for (size_t i = 0; i < lines.count;) {
        size_t summed = sum_up_removed(&lines.items[i], &lines.items[lines.count], out);
        if (!summed)
            show_line(&lines.items[i], out);
        i += max(summed, 1);
    }
}
