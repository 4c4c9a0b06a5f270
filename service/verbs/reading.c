/* search, get-property, get-value and get-focused. */
#include "common/base/text.h"
#include "service/elements/describe.h"
#include "service/finding/lookup.h"
#include "service/finding/reader.h"
#include "service/worker/handlers.h"

#include <stdlib.h>
#include <string.h>

static void print_element(struct call *call, const char *indent, const cJSON *element, bool brief)
{
    struct buffer line = {0};
    describe_line(&line, element, brief);
    call_print(call, "%s%s", indent, line.data);
    buffer_free(&line);
}

static bool report_match(struct call *call, struct element *match, bool by_id)
{
    struct element *ancestor = NULL;
    if (!element_read_state(match, &call->error) && call->error.code != ERR_STALE_ELEMENT)
        return false;
    if (!by_id && !(match->patterns & PATTERNS_INVOKABLE) && !lookup_invokable_ancestor(call, match, &ancestor))
        return false;
    cJSON *item = describe_element(match);
    print_element(call, "  ", item, false);
    if (ancestor && element_read_state(ancestor, &call->error)) {
        json_set(item, "invokableAncestor", describe_element(ancestor));
        call_print(call, "        ^ invoke via: %s%s", call_one_line(call, element_selector(ancestor)),
                   *ancestor->name ? call_own(call, text_format(" \"%s\"", call_one_line(call, ancestor->name))) : "");
    }
    call_add_item(call, "matches", item);
    return true;
}

bool handle_search(struct call *call)
{
    const char *selector = json_text(call->args, "selector");
    size_t most = (size_t)json_integer(call->args, "max");
    struct element_list matches = {0};
    bool searched = lookup_all(call, selector, most + 1, &matches);
    size_t count = min(matches.count, most);
    for (size_t i = 0; searched && i < count; i++)
        searched = report_match(call, matches.items[i], text_equal(matches.items[i]->automation_id, selector));
    free((void *)matches.items);
    if (!searched)
        return false;

    cJSON *truncated = json_take(call->result, "truncated");
    json_set_integer(call->result, "matchCount", (int64_t)count);
    json_set_flag(call->result, "hasMore", matches.count > most);
    json_set(call->result, "matches", cJSON_CreateArray());
    json_set(call->result, "truncated", truncated);
    if (matches.count > most)
        call_note(call, "Found %zu matches (showing first %zu)", count, most);
    else
        call_note(call, "Found %zu matches", count);
    call->unsuccessful = count == 0;
    return true;
}

bool handle_get_property(struct call *call)
{
    struct element *element = lookup_element(call, json_text(call->args, "selector"), PURPOSE_LOOK);
    cJSON *properties = element ? describe_properties(element, json_text(call->args, "property"), &call->error) : NULL;
    if (!properties)
        return false;
    json_set_text(call->result, "elementId", element_slug(element));
    json_set(call->result, "element", describe_element(element));
    json_set(call->result, "properties", properties);
    const cJSON *property;
    cJSON_ArrayForEach (property, properties)
        call_print(call, "  %s: %s", call_one_line(call, property->string),
                   cJSON_IsString(property) ? call_one_line(call, property->valuestring) : "(null)");
    call_note(call, "%s: %d properties", element_slug(element), cJSON_GetArraySize(properties));
    return true;
}

/* Rich edits end lines with a lone CR, which a terminal would take for "go back and overwrite". */
static void tidy_line_ends(char *text)
{
    char *out = text;
    for (const char *in = text; *in; in++)
        if (*in != '\r' || in[1] != '\n')
            *out++ = (char)(*in == '\r' ? '\n' : *in);
    while (out > text && out[-1] == '\n')
        out--;
    *out = '\0';
}

bool handle_get_value(struct call *call)
{
    char *value = NULL;
    struct element *element = lookup_element(call, json_text(call->args, "selector"), PURPOSE_READ);
    if (!element || !describe_value(element, &value, &call->error))
        return false;
    json_set_text(call->result, "elementId", element_slug(element));
    if (!value) {
        call_note(call, "No value found for %s", element_slug(element));
        return true;
    }
    if (call->wants_json)
        json_set_text(call->result, "text", value);
    if (strlen(value) >= VALUE_MAX_CHARACTERS && text_utf16_length(value) >= VALUE_MAX_CHARACTERS) {
        json_set_flag(call->result, "textTruncated", true);
        call_warn(call, "The text was cut at %d characters. Save it from the application for the rest.",
                  VALUE_MAX_CHARACTERS);
    }
    tidy_line_ends(value);
    call_print(call, "%s", value);
    free(value);
    return true;
}

static bool focus_is_targets(const struct call *call, HWND window)
{
    if (call->target.is_explicit)
        return window == GetAncestor(call->target.window, GA_ROOT);
    return window_app_pid(window) == call->target.process.pid;
}

bool handle_get_focused(struct call *call)
{
    struct provider *provider = reader_provider(call, NULL);
    struct element *element = NULL;
    /* Asking for the focus asks whoever has it, and another application may be hung. */
    if (!provider ||
        (focus_is_targets(call, GetForegroundWindow()) && !provider->ops->focused(provider, &element, &call->error)))
        return false;
    if (reader_keep(call, element) && !element_read_state(element, &call->error))
        return false;

    bool has_focus = element && window_app_pid(GetAncestor(element->window, GA_ROOTOWNER)) ==
                                    window_app_pid(GetAncestor(GetForegroundWindow(), GA_ROOTOWNER));
    json_set_flag(call->result, "hasFocus", has_focus);
    if (has_focus) {
        print_element(call, "", json_set(call->result, "element", describe_element(element)), true);
        call_note(call, "Focused: %s %s", control_type(element->type)->name,
                  *element->name ? call_one_line(call, element->name) : "(unnamed)");
    } else {
        call_note(call, "No element has keyboard focus in this app");
    }
    return true;
}
