/* snapshot and act. */
#include "common/base/text.h"
#include "service/acting/action.h"
#include "service/acting/dialogs.h"
#include "service/views/snapshot_store.h"
#include "service/worker/handlers.h"

static const char *quoted(struct call *call, const char *label, const char *text)
{
    return text_empty(text) ? "" : call_own(call, text_format(" %s\"%s\"", label, call_one_line(call, text)));
}

bool handle_snapshot(struct call *call)
{
    if (!snapshot_take(call))
        return false;
    const cJSON *tree = json_get(call->result, "tree"), *node;
    call_print(call, "Snapshot %s", json_text(call->result, "snapshotId"));
    cJSON_ArrayForEach (node, json_get(tree, "nodes"))
        call_print(call, "%*s%s %s%s%s%s%s", 2 * json_int(node, "depth"), "", json_text(node, "token"),
                   json_text(node, "controlType"), quoted(call, "", json_text(node, "name")),
                   quoted(call, "id=", json_text(node, "automationId")),
                   quoted(call, "value=", json_text(node, "value")), json_flag(node, "isEnabled") ? "" : " [disabled]");
    if (json_flag(tree, "truncated"))
        call_warn(call, "The snapshot was cut (%s). Use inspect or search for the rest.",
                  json_text(tree, "truncatedBy"));
    call_note(call, "Good for one action: winapp-ui act SNAPSHOT TOKEN click, or set-value TEXT");
    return true;
}

bool handle_act(struct call *call)
{
    struct element *element;
    const char *detail;
    if (!call_enter_desktop(call) || snapshot_claim(call, json_text(call->args, "snapshot"),
                                                    json_text(call->args, "token"), &element) != CLAIM_GRANTED)
        return false;
    dialogs_watch(call);
    const char *id = call_own(call, text_copy(element_slug(element)));
    bool acted = action_settle(call, snapshot_act(call, element, json_text(call->args, "value"), &detail));
    json_set_text(call->result, "elementId", id);
    json_set_handle(call->result, "hwnd", call->target.window);
    json_set_text(call->result, acted ? "verification" : "reason", detail);
    json_set_flag(call->result, "snapshotSpent", true);
    call_note(call, "%s %s (%s)", json_has(call->args, "value") ? "Set value on" : "Clicked", id,
              outcome_name(call->outcome));
    return acted;
}
