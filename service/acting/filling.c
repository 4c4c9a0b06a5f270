#include "service/acting/filling.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/win/wide.h"
#include "service/acting/aim.h"
#include "service/acting/cells.h"
#include "service/acting/pressing.h"
#include "service/finding/lookup.h"
#include "service/finding/reader.h"

#include <commctrl.h>
#include <stdlib.h>

static bool takes_text(const struct element *element)
{
    return (element->patterns & PATTERN_VALUE) && !element->read_only;
}

static enum outcome enter(struct person *person, struct element *element, const struct action_request *request)
{
    enum way way = way_for(element, request->action, person->in_background);
    if (!person_approach(person, element, request->action, way))
        return OUTCOME_REFUSED;
    return action_perform(person->call, element, request, way);
}

static enum outcome choose_in_drop_down(struct person *person, struct element *combo, const char *name)
{
    struct call *call = person->call;
    struct error left_open;
    bool was_open = combo->expand == EXPAND_EXPANDED;
    /* Opening the list chooses nothing, so whatever goes wrong until an item is picked is a refusal. */
    if (!was_open) {
        if (pressing_do(person, combo, ACTION_EXPAND) != OUTCOME_VERIFIED)
            return OUTCOME_REFUSED;
        aim_settle(combo->window);
    }
    struct element *item = lookup_choice(call, combo, name);
    bool usable = false;
    if (item)
        usable = action_check_usable(call, item);
    if (usable)
        return pressing_pick(person, combo, item);
    if (!was_open)
        element_act(combo, &(struct action_request){.action = ACTION_COLLAPSE}, &left_open);
    return OUTCOME_REFUSED;
}

/* Select adds to such a list's selection (ListBox.ItemAccessibleObject.cs), where control messages replace it. */
static bool select_only_adds(const struct element *list)
{
    if (list->toolkit != TOOLKIT_FORMS || !list->handle)
        return false;
    LONG style = GetWindowLongW(list->handle, GWL_STYLE);
    if (wide_text_contains(list->class_name, ".SysListView32."))
        return !(style & LVS_SINGLESEL);
    return wide_text_contains(list->class_name, ".ListBox.") && (style & (LBS_MULTIPLESEL | LBS_EXTENDEDSEL));
}

static enum outcome choose_in_list(struct person *person, struct element *list, const char *name)
{
    if (select_only_adds(list))
        list = reader_classic_window(person->call, list->handle);
    if (!list)
        return OUTCOME_REFUSED;
    struct element *item = lookup_choice(person->call, list, name);
    return item ? pressing_do(person, item, ACTION_SELECT) : OUTCOME_REFUSED;
}

static enum outcome set_mark(struct person *person, struct element *element, const char *text)
{
    bool on = text_is_word(text, "on") || text_is_word(text, "true");
    bool off = text_is_word(text, "off") || text_is_word(text, "false");
    bool is_radio = !(element->patterns & PATTERN_TOGGLE);
    if (on && is_radio)
        return element->selected ? OUTCOME_VERIFIED : pressing_do(person, element, ACTION_SELECT);
    if (off && is_radio && !element->selected)
        return OUTCOME_VERIFIED;
    if ((on || off) && !is_radio)
        return pressing_toggle_to(person, element, on ? TOGGLE_ON : TOGGLE_OFF);
    error_set(&person->call->error, ERR_ACTION_REFUSED, "%s takes %s.", element_mention(element),
              is_radio ? "only 'on': to turn it off, turn another on" : "'on' or 'off'");
    return OUTCOME_REFUSED;
}

static bool stop_at_edit(void *found, struct element *element)
{
    if (element->type != CONTROL_EDIT)
        return true;
    *(struct element **)found = element;
    return false;
}

/* A Windows Forms spinner has no value of its own, and the edit inside it has. */
static struct element *inner_edit(struct call *call, struct element *spinner)
{
    struct element *edit = NULL;
    struct walk walk = search_walk(call);
    walk.max_depth = 1;
    walk_run(&walk, spinner, stop_at_edit, (void *)&edit, &call->error);
    walk_end(&walk);
    if (edit && element_read_state(edit, &call->error))
        return edit;
    return spinner;
}

/* Makes a refusal say which numbers the control takes. */
static void name_the_range(struct call *call, struct element *element)
{
    char *limits = NULL;
    struct error unread;
    element->provider->ops->read_text(element, TEXT_RANGE_LIMITS, &limits, &unread);
    if (!limits && element->handle) {
        struct error cause = call->error;
        struct element *classic = reader_classic_window(call, element->handle);
        if (classic)
            classic->provider->ops->read_text(classic, TEXT_RANGE_LIMITS, &limits, &unread);
        call->error = cause;
    }
    if (limits)
        error_set(&call->error, call->error.code, "%s did not take that value. It takes a number from %s.",
                  element_mention(element), limits);
    free(limits);
}

static enum outcome set_by_pattern(struct person *person, struct element *element, const char *text)
{
    struct error *error = &person->call->error;
    struct action_request request = {.text = text};
    bool numeric = text_to_real(text, &request.number), has_value = element->patterns & PURPOSE_FILL;
    if (has_value && element->read_only) {
        error_set(error, ERR_ACTION_REFUSED, "Element %s is read-only.", element_mention(element));
        return OUTCOME_REFUSED;
    }
    /* Every element has the legacy pattern, and a button or a label would lose the focus to no purpose. */
    bool may_hold_text = !element_invokable(element) && element->type != CONTROL_TEXT && !has_value;
    const struct {
        enum action action;
        bool offered;
    } setters[] = {{ACTION_SET_VALUE, element->patterns & PATTERN_VALUE},
                   {ACTION_SET_RANGE, (element->patterns & PATTERN_RANGE) && numeric},
                   {ACTION_SET_LEGACY, (element->patterns & PATTERN_LEGACY) && may_hold_text}};
    bool tried = false;
    for (size_t i = 0; i < COUNT_OF(setters); i++) {
        if (!setters[i].offered)
            continue;
        request.action = setters[i].action;
        enum outcome outcome = enter(person, element, &request);
        if (outcome != OUTCOME_REFUSED || (error->code != ERR_PATTERN_UNSUPPORTED && error->code != ERR_ACTION_REFUSED))
            return outcome;
        tried = request.action != ACTION_SET_LEGACY;
    }
    if (!tried) {
        error_set(error, ERR_PATTERN_UNSUPPORTED, "Element %s (%s) %s.", element_mention(element),
                  control_type(element->type)->name,
                  has_value ? "takes only a number" : "has no value that can be set");
        error_hint(error, "Type into it instead: send-keys TEXT --target SELECTOR");
    }
    return OUTCOME_REFUSED;
}

enum outcome filling_set(struct person *person, struct element *element, const char *text)
{
    struct element *box = cell_check_box(person->call, element);
    if (box)
        element = box;
    if (!action_check_usable(person->call, element))
        return OUTCOME_REFUSED;
    enum way way = way_for(element, ACTION_SET_VALUE, false);
    /* A classic drop-down list or date picker may call itself read-only, since it takes no free text. */
    bool has_own_way = way == WAY_MESSAGES || (way == WAY_CELL_EDITOR && !element->read_only);
    if (has_own_way && element->type != CONTROL_EDIT && element->type != CONTROL_DOCUMENT)
        return enter(
            person, element,
            &(struct action_request){.action = ACTION_SET_VALUE, .text = text, .in_background = person->in_background});
    if (element->type == CONTROL_COMBO_BOX && !takes_text(element) && (element->patterns & PATTERN_EXPAND))
        return choose_in_drop_down(person, element, text);
    if (element->type == CONTROL_LIST && !takes_text(element))
        return choose_in_list(person, element, text);
    if ((element->type == CONTROL_RADIO_BUTTON && (element->patterns & PATTERN_SELECTION_ITEM)) ||
        (element->patterns & PATTERN_TOGGLE))
        return set_mark(person, element, text);
    if (element->type == CONTROL_SPINNER && !(element->patterns & PURPOSE_FILL))
        element = inner_edit(person->call, element);
    enum outcome outcome = set_by_pattern(person, element, text);
    enum error_code code = person->call->error.code;
    if (outcome == OUTCOME_REFUSED && (element->patterns & PATTERN_RANGE) && !element->read_only &&
        (code == ERR_ACTION_REFUSED || code == ERR_PATTERN_UNSUPPORTED))
        name_the_range(person->call, element);
    return outcome;
}

/* A grid shows a cell's value in a text inside the cell. A check box there is toggled like any other. */
bool filling_find_cell(struct call *call, struct element **element)
{
    struct element *cell = NULL;
    if (!(*element)->in_grid || takes_text(*element) || (*element)->type == CONTROL_CHECK_BOX)
        return true;
    if (!lookup_parent(call, *element, &cell))
        return false;
    if (cell && takes_text(cell) && !element_is_row(*element) && cell->type == CONTROL_CUSTOM)
        *element = cell;
    return true;
}
