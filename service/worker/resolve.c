#include "service/worker/resolve.h"

#include "common/declare/arguments.h"
#include "service/acting/aim.h"
#include "service/acting/dialogs.h"
#include "service/acting/pressing.h"
#include "service/desktop/input.h"
#include "service/finding/lookup.h"
#include "service/views/tree_report.h"

/* A window that missed a deadline must show a sign of life before anyone waits for it again. */
static bool check_not_hung(struct call *call)
{
    if (!call->envelope.was_hung || (call->verb->traits & VERB_ACCEPTS_HUNG))
        return true;
    if (!input_responds(call->target.window, SIGN_OF_LIFE_MS)) {
        element_fail_not_responding(&call->error);
        return error_hint(&call->error, "It has not answered since an earlier command gave up on it. Try again later.");
    }
    call->envelope.was_hung = false;
    return true;
}

/* Windows would show such a window as empty, and no error would say why. It is the only kind without a mark. */
static bool check_within_reach(struct call *call)
{
    if (!call->target.window || call->target.generation || (call->verb->traits & VERB_CAPTURES))
        return true;
    return aim_check_rank(call, call->target.window);
}

static bool turn_to_main_window(struct call *call)
{
    HWND main_window = GetAncestor(call->target.window, GA_ROOTOWNER);
    if (call->target.is_explicit || !IsWindowVisible(main_window) ||
        window_app_pid(main_window) != call->target.process.pid)
        return true;
    return target_from_window(main_window, &call->target, &call->error);
}

static bool find(struct call *call, enum purpose purpose)
{
    call->element = lookup_element(call, call->args->selector, purpose);
    if (!call->element)
        return false;
    /* The lookup may have taken long, and a window's handle can change hands. */
    if (!call->filters.to_act)
        return true;
    call->name_before = arena_text(&call->arena, call->element->name);
    return target_check(&call->target, &call->error);
}

static bool find_element(struct call *call)
{
    const struct common_args *args = call->args;
    switch (call->verb->target) {
    case TARGET_OWN:
    case TARGET_WINDOW:
    case TARGET_MAIN_WINDOW:
        return true;
    case TARGET_ELEMENT_IF_NAMED:
        if (args->at || args->path || !arguments_name_element(args))
            return true;
        break;
    case TARGET_ELEMENT:
        break;
    case TARGET_READABLE:
        return find(call, PURPOSE_READ);
    case TARGET_PRESSABLE:
        return find(call, pressing_purpose(args->action));
    case TARGET_CONTAINER:
        return find(call, PURPOSE_LIST);
    case TARGET_TABLE:
        call->element = lookup_table(call, args->selector);
        return call->element != NULL;
    case TARGET_FILLABLE:
        return find(call, PURPOSE_FILL);
    }
    return find(call, PURPOSE_LOOK);
}

bool resolve_call(struct call *call)
{
    if (call->envelope.clipboard_changed)
        call_warn(call, "The clipboard is no longer what this owner left there. Copy again before you paste.");
    if (call_cancelled(call) || !check_within_reach(call) || !check_not_hung(call))
        return false;
    if (call->verb->target == TARGET_MAIN_WINDOW && !turn_to_main_window(call))
        return false;
    if (!verb_changes_a_window(call->verb))
        return find_element(call);
    dialogs_watch(call);
    if (call->envelope.needed_mode == MODE_EXCLUSIVE && !call_enter_desktop(call))
        return false;
    if (call->args->diff && !tree_report_prepare(call))
        return false;
    return find_element(call);
}
