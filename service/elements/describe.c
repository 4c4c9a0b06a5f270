#include "service/elements/describe.h"

#include "common/base/text.h"
#include "common/win/wide.h"
#include "service/elements/select/labels.h"

#include <stdlib.h>
#include <string.h>

enum {
    CHOICE_LENGTH = 60,
    PROXY_VALUE_LENGTH = 4000
};

static const char *const toggle_names[] = {"Off", "On", "Indeterminate"};

const char *describe_masked_value(const struct element *element)
{
    return element->password ? DESCRIBED_MASK : element->value;
}

void describe_add_quoted(struct buffer *out, const char *label, const char *text, size_t limit)
{
    buffer_printf(out, " %s", label);
    text_add_quoted(out, text, limit);
}

/* Leaves *text alone if it is set, and NULL if the element has none. */
static bool read_text_if(struct element *element, unsigned pattern, enum element_text which, char **text,
                         struct error *error)
{
    if (*text || !(element->patterns & pattern))
        return true;
    if (!element->provider->ops->read_text(element, which, text, error))
        return false;
    if (*text && which != TEXT_SELECTED_ITEM)
        describe_trim_document(*text, element);
    if (text_empty(*text)) {
        free(*text);
        *text = NULL;
    }
    return true;
}

void describe_trim_document(char *text, const struct element *element)
{
    /* Chromium puts U+FFFC where an empty field has no text (ax_position.h). */
    if (text_equal(text, "\xef\xbf\xbc"))
        *text = '\0';
    /* A rich edit's last paragraph has a mark that nobody typed (FlaUI/FlaUI#104). */
    size_t length = strlen(text);
    if (element->type != CONTROL_DOCUMENT || !wide_text_contains(element->class_name, "Rich"))
        return;
    if (length >= 2 && text_equal(text + length - 2, "\r\n"))
        text[length - 2] = '\0';
    else if (length >= 1 && text[length - 1] == '\r')
        text[length - 1] = '\0';
}

/* A field's Value is its text exactly, but a page's is its address, and Windows' proxy cuts a long one short. */
static bool value_is_the_text(const struct element *element)
{
    return (element->patterns & PATTERN_VALUE) && element->type != CONTROL_DOCUMENT && !element->value_failed &&
           *element->value && strlen(element->value) < PROXY_VALUE_LENGTH;
}

/* Leaves *value NULL if it holds nothing. `document` says how much of a long text to read. */
static bool read_content(struct element *element, enum element_text document, char **value, struct error *error)
{
    *value = element->password || element->value_is_settled || value_is_the_text(element)
                 ? text_copy(describe_masked_value(element))
                 : NULL;
    if (!read_text_if(element, PATTERN_TEXT, document, value, error))
        return false;
    if (!*value && element->value_failed) {
        error_set(error, ERR_READ_FAILED, "The application gave an error for the value of %s.",
                  element_mention(element));
        return error_hint(error, "Try again, or read it with --provider win32.");
    }
    if (!*value && *element->value)
        *value = text_copy(element->value);
    if (!*value && (element->patterns & PATTERN_TOGGLE))
        *value = text_copy(toggle_names[element->toggle]);
    if (!read_text_if(element, PATTERN_SELECTION, TEXT_SELECTED_ITEM, value, error))
        return false;
    if (!*value && (element->patterns & PATTERN_RANGE))
        *value = text_format("%.15g", element->range);

    /* A box that holds text is empty when it holds none; its label is not its content. */
    bool holds_text =
        element->type == CONTROL_EDIT || element->type == CONTROL_DOCUMENT || element->type == CONTROL_COMBO_BOX;
    if (!*value && holds_text && (element->patterns & (PATTERN_VALUE | PATTERN_TEXT)))
        *value = text_copy("");
    return true;
}

bool describe_value(struct element *element, char **value, struct error *error)
{
    if (!read_content(element, TEXT_DOCUMENT, value, error))
        return false;
    if (!*value && *element->name)
        *value = text_copy(element->name);
    return true;
}

bool describe_content(struct element *element, char **value, struct error *error)
{
    *value = NULL;
    bool is_cell = element->in_grid && !element_is_whole_row(element) && (element->patterns & PATTERN_VALUE);
    bool holds_one = is_cell || label_may_have_one(element) ||
                     ((element->patterns & (PATTERN_VALUE | PATTERN_RANGE)) && !element_invokable(element) &&
                      element->type != CONTROL_TEXT);
    /* A grid's selection may be all its rows, and it would make an element for each. */
    if (!holds_one || (element->patterns & PATTERN_GRID))
        return true;
    if (!read_content(element, TEXT_DOCUMENT_START, value, error))
        return false;
    if (!*value && !element_holds_rows(element) &&
        (element->type == CONTROL_COMBO_BOX || (element->patterns & PATTERN_VALUE)))
        *value = text_copy("");
    return true;
}

static void add_word(struct buffer *text, const char *word)
{
    if (*word)
        buffer_printf(text, "%s%s", text->size ? " " : "", word);
}

static void add_shown_text(struct buffer *text, const struct element *element)
{
    size_t before = text->size;
    bool is_mark = element->type == CONTROL_CHECK_BOX && (element->patterns & PATTERN_TOGGLE);
    if (element->password || (*element->value && !element_is_row(element)))
        add_word(text, describe_masked_value(element));
    else if (is_mark && !*element->name)
        add_word(text, element->toggle == TOGGLE_ON ? "True" : "False");
    else if (element->patterns & PATTERN_RANGE)
        buffer_printf(text, "%s%.15g", text->size ? " " : "", element->range);
    for (size_t i = 0, known = text->size; known == before && i < element->children.count; i++)
        if (!element_is_furniture(element->children.items[i]) && !element_is_row(element->children.items[i]))
            add_shown_text(text, element->children.items[i]);
    /* WPF makes up a name for a cell that shows nothing, and a field's name is its label. */
    bool name_is_shown = !text_equal(element->class_name, "DataGridCell") &&
                         (!(element->patterns & PATTERN_VALUE) || element_is_row(element));
    if (text->size == before && name_is_shown)
        add_word(text, element->name);
}

char *describe_shown_text(const struct element *element)
{
    struct buffer text = {0};
    add_shown_text(&text, element);
    buffer_add(&text, "");
    return buffer_take(&text);
}

static void set_optional(cJSON *properties, const char *name, const char *text)
{
    json_set(properties, name, text_empty(text) ? cJSON_CreateNull() : cJSON_CreateString(text));
}

static void set_truth(cJSON *properties, const char *name, bool truth)
{
    json_set_text(properties, name, truth ? "True" : "False");
}

static void set_owned(cJSON *properties, const char *name, char *text)
{
    json_set_filled(properties, name, text);
    free(text);
}

static void add_pattern_properties(cJSON *properties, const struct element *element)
{
    static const char *const expansions[] = {"Collapsed", "Expanded", "PartiallyExpanded", "LeafNode"};
    if (element->patterns & PATTERN_TOGGLE)
        json_set_text(properties, "ToggleState", toggle_names[element->toggle]);
    if (element->patterns & PATTERN_VALUE) {
        json_set_text(properties, "Value", describe_masked_value(element));
        set_truth(properties, "IsReadOnly", element->read_only);
    }
    if (element->patterns & PATTERN_SELECTION_ITEM)
        set_truth(properties, "IsSelected", element->selected);
    if (element->patterns & PATTERN_EXPAND)
        json_set_text(properties, "ExpandCollapseState", expansions[element->expand]);
    if (element->patterns & PATTERN_SCROLL) {
        set_owned(properties, "ScrollHorizontalPercent", text_format("%.15g", element->horizontal_percent));
        set_owned(properties, "ScrollVerticalPercent", text_format("%.15g", element->vertical_percent));
        set_truth(properties, "HorizontallyScrollable", element->scrolls_across);
        set_truth(properties, "VerticallyScrollable", element->scrolls_down);
    }
    if (element->patterns & PATTERN_RANGE)
        set_owned(properties, "RangeValue", text_format("%.15g", element->range));
}

static bool add_properties(cJSON *properties, struct element *element, const char *only, struct error *error)
{
    static const char *const extra_names[] = {"AcceleratorKey", "AccessKey", "HelpText"};
    const struct provider_ops *ops = element->provider->ops;
    const RECT *bounds = &element->bounds;
    set_optional(properties, "Name", element->name);
    set_optional(properties, "AutomationId", element->automation_id);
    json_set_text(properties, "ControlType", control_type(element->type)->name);
    set_optional(properties, "ClassName", element->class_name);
    set_truth(properties, "IsEnabled", element->enabled);
    set_truth(properties, "IsOffscreen", element->offscreen);
    set_owned(properties, "BoundingRectangle",
              text_format("%ld,%ld,%ld,%ld", bounds->left, bounds->top, bounds->right - bounds->left,
                          bounds->bottom - bounds->top));
    json_set_filled(properties, "Value", describe_masked_value(element));
    set_truth(properties, "HasKeyboardFocus", element->focused);
    set_truth(properties, "IsKeyboardFocusable", element->focusable);
    for (int i = 0; i <= TEXT_HELP - TEXT_ACCELERATOR; i++) {
        char *text = NULL;
        if ((!only || text_equal(only, extra_names[i])) &&
            !ops->read_text(element, (enum element_text)(TEXT_ACCELERATOR + i), &text, error))
            return false;
        set_owned(properties, extra_names[i], text);
    }
    set_truth(properties, "IsPassword", element->password);
    add_pattern_properties(properties, element);
    bool wants_style =
        (element->patterns & PATTERN_TEXT) && !element->password && !(only && json_has(properties, only));
    if (!wants_style)
        return true;
    return ops->read_text_style(element, properties, error);
}

cJSON *describe_properties(struct element *element, const char *only, struct error *error)
{
    cJSON *properties = cJSON_CreateObject();
    if (!add_properties(properties, element, only, error)) {
        cJSON_Delete(properties);
        return NULL;
    }
    if (!only)
        return properties;
    cJSON *one = cJSON_CreateObject();
    set_optional(one, only, NULL);
    json_set_text(one, only, json_text(properties, only));
    cJSON_Delete(properties);
    return one;
}

bool describe_fail_no_choice(struct element *control, const struct element_list *choices, struct error *error)
{
    struct buffer names = {0};
    for (size_t i = 0; i < choices->count && i < DESCRIBED_CHOICES; i++)
        describe_add_quoted(&names, "", choices->items[i]->name, CHOICE_LENGTH);
    bool more = choices->count > DESCRIBED_CHOICES || control->children_virtual;
    error_set(error, ERR_ACTION_REFUSED, "%s has no such item. Its choices are:%s%s", element_mention(control),
              choices->count ? names.data : " none", more ? " and more" : "");
    buffer_free(&names);
    return error_hint(error, "Give the whole name of one.");
}
