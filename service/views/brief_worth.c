#include "service/views/brief_worth.h"

#include "common/base/text.h"
#include "service/elements/select/labels.h"

bool brief_passes_over(const struct element *element)
{
    switch (element->type) {
    case CONTROL_TITLE_BAR:
    case CONTROL_SCROLL_BAR:
    case CONTROL_THUMB:
    case CONTROL_SLIDER:
    case CONTROL_PROGRESS_BAR:
    case CONTROL_EDIT:
    case CONTROL_CALENDAR:
    case CONTROL_SEPARATOR:
        return true;
    case CONTROL_SPINNER:
        return element->patterns & (PATTERN_VALUE | PATTERN_RANGE);
    default:
        return label_may_have_one(element) && (element->patterns & PATTERN_EXPAND) &&
               element->expand == EXPAND_COLLAPSED;
    }
}

static bool repeats(const struct element *element, const struct element *other)
{
    return other && (label_is_name_of(element->name, other) || label_is_name_of(other->name, element) ||
                     text_equal(element->name, other->value));
}

static bool has_inner_twin_with_id(const struct element *text)
{
    const struct element *inner = text->children.count == 1 ? text->children.items[0] : NULL;
    return inner && repeats(inner, text) && (inner->type != CONTROL_TEXT || element_has_lasting_id(inner));
}

static bool is_used_as_label(const struct element *text)
{
    const struct element *field = label_field(text);
    return field && label_of(field) == text && !element_hidden(field);
}

static bool says_something_new(const struct element *text, const struct element *above)
{
    const struct element *parent = text->parent;
    if (text_blank(text->name) || is_used_as_label(text) || has_inner_twin_with_id(text))
        return false;
    if (parent->type == CONTROL_TEXT && repeats(text, parent))
        return has_inner_twin_with_id(parent) && !is_used_as_label(parent);
    bool names_its_control = above && (element_is_row(above) || (!*above->name && element_invokable(above)));
    return !names_its_control && !repeats(text, above);
}

bool brief_is_worth_a_line(const struct element *element, const struct element *above)
{
    bool is_named = !text_blank(element->name);
    if (element_is_furniture(element) || element_is_fitting(element))
        return false;
    switch (element->type) {
    case CONTROL_TEXT:
        return says_something_new(element, above);
    case CONTROL_TAB:
    case CONTROL_MENU:
    case CONTROL_MENU_BAR:
    case CONTROL_TOOL_BAR:
    case CONTROL_SEPARATOR:
        return false;
    case CONTROL_LIST:
        return !above || above->type != CONTROL_COMBO_BOX;
    case CONTROL_WINDOW:
    case CONTROL_GROUP:
        return (is_named && !repeats(element, above)) || element_invokable(element);
    case CONTROL_BUTTON:
        /* An expander's header is a toggle button that does what the expander does. */
        return !above || above->type != CONTROL_GROUP || !(above->patterns & PATTERN_EXPAND) ||
               !repeats(element, above);
    default:
        break;
    }
    if (element_interactive(element) || label_may_have_one(element) || element_holds_rows(element))
        return true;
    bool is_decoration = element->type == CONTROL_IMAGE && above && element_interactive(above);
    return !element->children.count && !is_decoration && ((is_named && !repeats(element, above)) || *element->value);
}
