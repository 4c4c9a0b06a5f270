/* set-value, invoke and focus. */
#include "common/base/text.h"
#include "service/acting/aim.h"
#include "service/acting/filling.h"
#include "service/acting/focus.h"
#include "service/acting/pressing.h"
#include "service/finding/lookup.h"
#include "service/finding/reader.h"
#include "service/worker/handler.h"

bool handle_set_value(struct call *call, const struct set_value_args *args, struct set_value_result *result)
{
    struct person person = person_for(call);
    struct element *element = call->element;
    if (!filling_find_cell(call, &element))
        return false;
    if (!person.in_background && !call_enter_desktop(call))
        return false;
    call->element = element;
    result->element_id = arena_text(&call->arena, element_slug(element));
    result->hwnd = call->target.window;
    return person_conclude(&person, filling_set(&person, element, args->value));
}

void show_set_value(const struct set_value_args *args, const struct set_value_result *result, struct lines *out)
{
    lines_note(out, "Set %s", lines_subject(out, &args->common, result->element_id));
}

bool handle_invoke(struct call *call, const struct invoke_args *args, struct invoke_result *result)
{
    const char *word = args->common.action;
    struct element *named = call->element, *ancestor = NULL;
    bool is_caption = !(named->patterns & PATTERNS_INVOKABLE) || (named->type == CONTROL_TEXT && named->in_rows);
    if (!word && is_caption && !lookup_invokable_ancestor(call, named, &ancestor))
        return false;

    /* The action may rename the element, and the result names it as it was. */
    struct element *element = ancestor ? ancestor : named;
    call->element = element;
    call->name_before = arena_text(&call->arena, element->name);
    result->element_id = arena_text(&call->arena, element_slug(element));
    result->ancestor_name = ancestor ? arena_text(&call->arena, ancestor->name) : NULL;
    struct person person = person_for(call);
    const struct invocation *used = NULL;
    if (!person_conclude(&person, pressing_invoke(&person, element, word, &used)))
        return false;

    const char *performed = used->action == ACTION_TOGGLE ? "toggle" : used->word;
    result->pattern = used->pattern_name;
    result->hwnd = call->target.window;
    result->requested_action = word ? word : "auto";
    result->performed_action = call_committed(call) ? performed : "none";
    return true;
}

void show_invoke(const struct invoke_args *args, const struct invoke_result *result, struct lines *out)
{
    const char *subject = lines_subject(out, &args->common, result->element_id);
    if (result->ancestor_name)
        lines_note(out, "Invoked %s, which holds %s", result->element_id, subject);
    else if (text_equal(result->performed_action, "none"))
        lines_note(out, "%s was in that state already", subject);
    else
        lines_note(out, "Invoked %s", subject);
}

bool handle_focus(struct call *call, const struct focus_args *args, struct focus_result *result)
{
    (void)args;
    struct element *element = call->element;
    if (!element && !call->target.window)
        return reader_fail_no_window(call);
    if (element && !action_check_usable(call, element))
        return false;
    if (!aim_commit(call) || !aim_take_foreground(call, element ? element->window : call->target.window))
        return false;
    if (element && !focus_element(call, element))
        return false;
    result->element_id = element ? arena_text(&call->arena, element_slug(element)) : NULL;
    result->hwnd = call->target.window;
    return action_settle(call, OUTCOME_VERIFIED);
}

void show_focus(const struct focus_args *args, const struct focus_result *result, struct lines *out)
{
    if (result->element_id)
        lines_note(out, "Focused %s", lines_subject(out, &args->common, result->element_id));
    else
        lines_note(out, "Focused HWND %lu", HandleToULong(result->hwnd));
}
