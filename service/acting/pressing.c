#include "service/acting/pressing.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "service/acting/cells.h"
#include "service/finding/lookup.h"
#include "service/finding/reader.h"

enum {
    LEVELS_UP_TO_COMBO = 3
};

static const struct invocation invocations[] = {
    {"invoke", "InvokePattern", PATTERN_INVOKE, ACTION_INVOKE},
    {"toggle", "TogglePattern", PATTERN_TOGGLE, ACTION_TOGGLE},
    {"select", "SelectionItemPattern", PATTERN_SELECTION_ITEM, ACTION_SELECT},
    {"expand", "ExpandCollapsePattern", PATTERN_EXPAND, ACTION_EXPAND},
    {"collapse", "ExpandCollapsePattern", PATTERN_EXPAND, ACTION_COLLAPSE},
    {"toggle-on", "TogglePattern", PATTERN_TOGGLE, ACTION_TOGGLE},
    {"toggle-off", "TogglePattern", PATTERN_TOGGLE, ACTION_TOGGLE},
};

static size_t place_among_siblings(const struct element *item)
{
    size_t place = 0;
    for (size_t i = 0; item->parent->children.items[i] != item; i++)
        place += item->parent->children.items[i]->type == CONTROL_LIST_ITEM;
    return place;
}

enum outcome pressing_pick(struct person *person, struct element *combo, struct element *item)
{
    struct call *call = person->call;
    bool is_open = combo->expand == EXPAND_EXPANDED;
    bool approached =
        is_open ? person_turn_to(person, combo) : person_approach(person, combo, ACTION_SELECT, WAY_PATTERN);
    if (!approached)
        return OUTCOME_REFUSED;
    /* Only a classic box's own notifications tell its application that a choice was committed. */
    if (way_for(combo, ACTION_SET_VALUE, false) == WAY_MESSAGES && combo->provider != reader_win32(call) &&
        item->parent->children.count) {
        struct action_request choose = {
            .action = ACTION_CHOOSE, .text = item->name, .number = (double)place_among_siblings(item)};
        return action_perform(call, combo, &choose, WAY_MESSAGES);
    }
    enum outcome outcome = action_perform(call, item, &(struct action_request){.action = ACTION_SELECT}, WAY_PATTERN);
    struct error closed_already;
    if (outcome == OUTCOME_REFUSED || call->retire || !element_refresh(combo, &closed_already))
        return outcome;
    if (combo->expand == EXPAND_EXPANDED)
        element_act(combo, &(struct action_request){.action = ACTION_COLLAPSE}, &closed_already);
    return outcome;
}

static enum outcome mark_cell(struct person *person, struct element *cell, enum toggle_state wanted)
{
    struct action_request request = {.action = ACTION_SET_VALUE, .text = cell_mark_text(wanted)};
    if (cell->read_only) {
        error_set(&person->call->error, ERR_ACTION_REFUSED, "The cell %s is read-only.", element_mention(cell));
        return OUTCOME_REFUSED;
    }
    enum way way = way_for(cell, request.action, person->in_background);
    if (!person_approach(person, cell, request.action, way))
        return OUTCOME_REFUSED;
    return action_perform(person->call, cell, &request, way);
}

enum outcome pressing_do(struct person *person, struct element *element, enum action action)
{
    struct call *call = person->call;
    struct element *combo = NULL;
    bool may_be_a_choice = element->type == CONTROL_LIST_ITEM && (action == ACTION_SELECT || action == ACTION_INVOKE);
    if (may_be_a_choice && !lookup_ancestor(call, element, CONTROL_COMBO_BOX, LEVELS_UP_TO_COMBO, &combo))
        return OUTCOME_REFUSED;
    if (!action_check_usable(call, combo && element->enabled ? combo : element))
        return OUTCOME_REFUSED;
    if (combo)
        return pressing_pick(person, combo, element);
    struct element *cell = NULL;
    if (action == ACTION_TOGGLE && !cell_behind_check_box(call, element, &cell))
        return OUTCOME_REFUSED;
    if (cell)
        return mark_cell(person, cell, element->toggle == TOGGLE_ON ? TOGGLE_OFF : TOGGLE_ON);

    enum way way = way_for(element, action, person->in_background);
    bool was_selected = element->selected, had_focus = element->focused;
    if (!person_approach(person, element, action, way))
        return OUTCOME_REFUSED;
    /* The focus alone selects a tab or a tree node, and clicks a classic radio button. */
    bool clicked_by_focus = element->type == CONTROL_RADIO_BUTTON && element->handle && !had_focus && element->focused;
    if (action == ACTION_SELECT && element->selected && (!was_selected || clicked_by_focus))
        return OUTCOME_VERIFIED;
    return action_perform(call, element, &(struct action_request){.action = action}, way);
}

enum outcome pressing_toggle_to(struct person *person, struct element *element, enum toggle_state wanted)
{
    struct element *cell = NULL;
    if (!cell_behind_check_box(person->call, element, &cell))
        return OUTCOME_REFUSED;
    if (cell && element->toggle != wanted)
        return mark_cell(person, cell, wanted);
    enum outcome outcome = OUTCOME_VERIFIED;
    for (int step = 0; outcome == OUTCOME_VERIFIED && element->toggle != wanted; step++) {
        if (step == 2) {
            error_set(&person->call->error, ERR_OUTCOME_UNKNOWN, "%s was toggled twice, and never reached that state.",
                      element_mention(element));
            return OUTCOME_UNKNOWN;
        }
        outcome = pressing_do(person, element, ACTION_TOGGLE);
        if (step > 0 && outcome == OUTCOME_REFUSED)
            outcome = OUTCOME_UNKNOWN;
    }
    return outcome;
}

static const struct invocation *invocation_named(const char *word)
{
    for (size_t i = 0; i < COUNT_OF(invocations); i++)
        if (text_equal(invocations[i].word, word))
            return &invocations[i];
    return NULL;
}

static const struct invocation *invocation_of(enum action action)
{
    const struct invocation *invocation = invocations;
    while (invocation->action != action)
        invocation++;
    return invocation;
}

static enum outcome fail_unsupported(struct call *call, struct element *element, const char *what)
{
    error_set(&call->error, ERR_PATTERN_UNSUPPORTED, "Element %s (%s) does not support %s.", element_mention(element),
              control_type(element->type)->name, what);
    error_hint(&call->error, "Use 'click' to press it with the mouse.");
    return OUTCOME_REFUSED;
}

static enum outcome do_as_asked(struct person *person, struct element *element, const struct invocation *asked)
{
    if (!(element->patterns & asked->pattern))
        return fail_unsupported(person->call, element, call_own(person->call, text_format("'%s'", asked->word)));
    if (!text_starts_with(asked->word, "toggle-"))
        return pressing_do(person, element, asked->action);
    if (!action_check_usable(person->call, element))
        return OUTCOME_REFUSED;
    return pressing_toggle_to(person, element, text_equal(asked->word, "toggle-on") ? TOGGLE_ON : TOGGLE_OFF);
}

static enum outcome press(struct person *person, struct element *element, const struct invocation **used)
{
    const struct error *error = &person->call->error;
    enum action actions[WAY_MAX_PRESSES];
    size_t count = way_presses(element, actions);
    enum outcome outcome = fail_unsupported(person->call, element, "any invoke pattern");
    for (size_t i = 0; i < count; i++) {
        *used = invocation_of(actions[i]);
        outcome = pressing_do(person, element, actions[i]);
        if (outcome != OUTCOME_REFUSED || (error->code != ERR_PATTERN_UNSUPPORTED && error->code != ERR_ACTION_REFUSED))
            break;
    }
    return outcome;
}

enum outcome pressing_invoke(struct person *person, struct element *element, const char *word,
                             const struct invocation **used)
{
    *used = invocation_named(word);
    return *used ? do_as_asked(person, element, *used) : press(person, element, used);
}

enum purpose pressing_purpose(const char *word)
{
    const struct invocation *asked = invocation_named(word);
    return asked ? (enum purpose)asked->pattern : PURPOSE_PRESS;
}
