/* search, get-property, get-value and get-focused. */
#include "common/base/text.h"
#include "service/acting/text_selection.h"
#include "service/elements/describe.h"
#include "service/finding/lookup.h"
#include "service/finding/reader.h"
#include "service/views/shown_element.h"
#include "service/worker/handler.h"

#include <stdlib.h>
#include <string.h>

static bool describe_match(struct call *call, struct element *match, bool by_id, struct shown_element *shown)
{
    struct element *ancestor = NULL;
    if (!element_read_state(match, &call->error) && call->error.code != ERR_STALE_ELEMENT)
        return false;
    if (!by_id && !(match->patterns & PATTERNS_INVOKABLE) && !lookup_invokable_ancestor(call, match, &ancestor))
        return false;
    *shown = shown_element_of(&call->arena, match);
    if (ancestor && element_read_state(ancestor, &call->error))
        shown->invokable_ancestor = shown_element_new(&call->arena, ancestor);
    return true;
}

bool handle_search(struct call *call, const struct search_args *args, struct search_result *result)
{
    const char *selector = args->common.selector;
    size_t most = (size_t)args->most;
    struct element_list matches = {0};
    bool searched = lookup_all(call, selector, most + 1, &matches, &result->truncated);
    size_t count = min(matches.count, most);
    struct shown_element *shown = arena_new(&call->arena, count, sizeof *shown);
    for (size_t i = 0; searched && i < count; i++)
        searched =
            describe_match(call, matches.items[i], text_equal(matches.items[i]->automation_id, selector), &shown[i]);
    free((void *)matches.items);

    result->match_count = (int)count;
    result->has_more = matches.count > most;
    result->matches = (struct shown_element_list){shown, count};
    call->unsuccessful = count == 0;
    return searched;
}

void show_search(const struct search_args *args, const struct search_result *result, struct lines *out)
{
    for (size_t i = 0; i < result->matches.count; i++) {
        const struct shown_element *ancestor = result->matches.items[i].invokable_ancestor;
        lines_data(out, "  %s", shown_element_line(out, &result->matches.items[i], false));
        if (ancestor && ancestor->name)
            lines_data(out, "        ^ invoke via: %s %s", arena_selector(out->arena, ancestor->selector),
                       arena_quoted(out->arena, ancestor->name));
        else if (ancestor)
            lines_data(out, "        ^ invoke via: %s", arena_selector(out->arena, ancestor->selector));
    }
    if (result->has_more)
        lines_note(out, "Found %d matches (showing first %d)", result->match_count, args->most);
    else
        lines_note(out, "Found %d matches", result->match_count);
}

bool handle_get_property(struct call *call, const struct get_property_args *args, struct get_property_result *result)
{
    result->properties =
        arena_adopt_json(&call->arena, describe_properties(call->element, args->property, &call->error));
    result->element_id = element_slug(call->element);
    result->element = shown_element_new(&call->arena, call->element);
    return result->properties != NULL;
}

void show_get_property(const struct get_property_args *args, const struct get_property_result *result,
                       struct lines *out)
{
    (void)args;
    const cJSON *property;
    cJSON_ArrayForEach (property, result->properties)
        lines_data(out, "  %s: %s", lines_safe(out, property->string),
                   cJSON_IsString(property) ? lines_safe(out, property->valuestring) : "(null)");
    lines_note(out, "%s: %d properties", result->element_id, cJSON_GetArraySize(result->properties));
}

bool handle_get_value(struct call *call, const struct get_value_args *args, struct get_value_result *result)
{
    char *value = NULL;
    if (args->selection && !text_selection_read(call, call->element, &value))
        return false;
    if (!args->selection && !describe_value(call->element, &value, &call->error))
        return false;
    result->element_id = element_slug(call->element);
    result->text = call_own(call, value);
    result->text_truncated =
        value && strlen(value) >= VALUE_MAX_CHARACTERS && text_utf16_length(value) >= VALUE_MAX_CHARACTERS;
    if (result->text_truncated)
        call_warn(call, "The text was cut at %d characters. Save it from the application for the rest.",
                  VALUE_MAX_CHARACTERS);
    return true;
}

void show_get_value(const struct get_value_args *args, const struct get_value_result *result, struct lines *out)
{
    (void)args;
    if (result->text)
        lines_block(out, result->text);
    else
        lines_note(out, "No value found for %s", result->element_id);
}

static bool focus_is_targets(const struct call *call, HWND window)
{
    if (call->target.is_explicit)
        return window == GetAncestor(call->target.window, GA_ROOT);
    return window_app_pid(window) == call->target.process.pid;
}

bool handle_get_focused(struct call *call, const struct get_focused_args *args, struct get_focused_result *result)
{
    (void)args;
    struct provider *provider = reader_provider(call, NULL);
    struct element *element = NULL;
    if (!provider)
        return false;
    /* Asking for the focus asks whoever has it, and another application may be hung. */
    if (!focus_is_targets(call, GetForegroundWindow()))
        return true;
    if (!provider->ops->focused(provider, &element, &call->error))
        return false;
    if (!element)
        return true;
    if (!element_read_state(reader_keep(call, element), &call->error))
        return false;

    result->has_focus = window_app_pid(GetAncestor(element->window, GA_ROOTOWNER)) ==
                        window_app_pid(GetAncestor(GetForegroundWindow(), GA_ROOTOWNER));
    if (result->has_focus)
        result->element = shown_element_new(&call->arena, element);
    return true;
}

void show_get_focused(const struct get_focused_args *args, const struct get_focused_result *result, struct lines *out)
{
    (void)args;
    const struct shown_element *element = result->element;
    if (!element) {
        lines_note(out, "No element has keyboard focus in this app");
        return;
    }
    lines_data(out, "%s", shown_element_line(out, element, true));
    lines_note(out, "Focused: %s %s", element->type, element->name ? lines_safe(out, element->name) : "(unnamed)");
}
