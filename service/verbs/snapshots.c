/* snapshot and act. */
#include "service/acting/action.h"
#include "service/acting/dialogs.h"
#include "service/views/snapshot_store.h"
#include "service/worker/handler.h"

bool handle_snapshot(struct call *call, const struct snapshot_args *args, struct snapshot_result *result)
{
    (void)args;
    if (!snapshot_take(call, result))
        return false;
    if (result->tree->truncated)
        call_warn(call, "The snapshot was cut (%s). Use inspect or search for the rest.", result->tree->truncated_by);
    return true;
}

static const char *quoted(struct lines *out, const char *label, const char *text)
{
    return text_empty(text) ? "" : arena_format(out->arena, " %s%s", label, arena_quoted(out->arena, text));
}

void show_snapshot(const struct snapshot_args *args, const struct snapshot_result *result, struct lines *out)
{
    (void)args;
    lines_data(out, "Snapshot %s", result->snapshot_id);
    for (size_t i = 0; i < result->tree->nodes.count; i++) {
        const struct snapshot_node *node = &result->tree->nodes.items[i];
        lines_data(out, "%*s%s %s%s%s%s%s", 2 * node->depth, "", node->token, node->control_type,
                   quoted(out, "", node->name), quoted(out, "id=", node->automation_id),
                   quoted(out, "value=", node->value), node->is_enabled ? "" : " [disabled]");
    }
    lines_note(out, "Good for one action: winapp-ui act SNAPSHOT TOKEN click, or set-value TEXT");
}

bool handle_act(struct call *call, const struct act_args *args, struct act_result *result)
{
    struct element *element;
    const char *detail;
    if (!call_enter_desktop(call) || snapshot_claim(call, args->snapshot, args->token, &element) != CLAIM_GRANTED)
        return false;
    dialogs_watch(call);
    const char *id = arena_text(&call->arena, element_slug(element));
    if (action_settle(call, snapshot_act(call, element, args->value, &detail))) {
        *result = (struct act_result){id, call->target.window, detail, true};
        return true;
    }
    call->failure.element_id = id;
    call->failure.hwnd = some(HandleToULong(call->target.window));
    call->failure.reason = detail;
    call->failure.snapshot_spent = true;
    return false;
}

void show_act(const struct act_args *args, const struct act_result *result, struct lines *out)
{
    lines_note(out, "%s %s", args->value ? "Set" : "Clicked", result->element_id);
}
