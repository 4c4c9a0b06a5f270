#include "service/acting/delivery.h"

#include "common/base/text.h"
#include "common/win/wide.h"
#include "service/acting/aim.h"
#include "service/acting/side_call.h"
#include "service/desktop/foreground.h"
#include "service/desktop/input.h"
#include "service/desktop/keyboard.h"
#include "service/finding/reader.h"

enum {
    MESSAGE_MS = 1000
};

static enum delivery delivery_of_input(const struct call *call, bool sent)
{
    if (sent)
        return DELIVERY_DONE;
    return call->error.code == ERR_OUTCOME_UNKNOWN ? DELIVERY_UNKNOWN : DELIVERY_REFUSED;
}

static enum delivery press_key(struct call *call, HWND window, uint8_t key)
{
    INPUT events[KEYBOARD_MAX_EVENTS];
    struct keyboard keyboard = keyboard_of(window);
    size_t count = keyboard_chord_events(&keyboard, &(struct key_action){.key = key}, events);
    if (!foreground_check(window, &call->error))
        return DELIVERY_REFUSED;
    return delivery_of_input(call, input_send(events, count, &call->error));
}

static enum delivery click(struct call *call, struct element *element)
{
    struct aim aim = {.element = element, .window = element->window, .to_press = true};
    if (element->offscreen && element_act(element, &(struct action_request){.action = ACTION_SCROLL_INTO_VIEW},
                                          &call->error) != DELIVERY_DONE)
        return DELIVERY_REFUSED;
    if (!aim_confirm(call, &aim, true))
        return DELIVERY_REFUSED;
    aim_note_press(&aim);
    return delivery_of_input(call, input_click(aim.at, input_physical_button(false), 1, &call->error));
}

static enum delivery post_click(struct call *call, const struct element *element)
{
    if (PostMessageW(element->handle, BM_CLICK, 0, 0))
        return DELIVERY_DONE;
    wide_fail(&call->error, ERR_ACTION_REFUSED, GetLastError(), "The button did not accept a click");
    return DELIVERY_REFUSED;
}

static enum delivery call_then_enter(struct call *call, struct element *element, const struct action_request *request)
{
    enum delivery delivery = side_call_act(call, element, request);
    if (delivery != DELIVERY_DONE || call->retire)
        return delivery;
    return press_key(call, element->window, VK_RETURN) == DELIVERY_DONE ? DELIVERY_DONE : DELIVERY_UNKNOWN;
}

static enum delivery call_then_mark(struct call *call, struct element *element, const struct action_request *request)
{
    enum delivery delivery = side_call_act(call, element, request);
    if (delivery == DELIVERY_DONE)
        SendMessageTimeoutW(element->handle, EM_SETMODIFY, TRUE, 0, SMTO_ABORTIFHUNG, MESSAGE_MS, NULL);
    return delivery;
}

/* The edit or the combo box that has the focus while the cell is being edited, or NULL. */
static struct element *editor_of(struct call *call, struct element *cell)
{
    struct element *editor = NULL;
    aim_settle(cell->window);
    if (cell->toolkit == TOOLKIT_FORMS)
        editor = reader_classic_window(call, keyboard_focus(cell->window));
    else if (cell->provider->ops->focused(cell->provider, &editor, &call->error))
        reader_keep(call, editor);
    bool takes_text = editor && (editor->type == CONTROL_EDIT || editor->type == CONTROL_COMBO_BOX) &&
                      (editor->patterns & PATTERN_VALUE);
    return takes_text && element_encloses(cell, editor) ? editor : NULL;
}

/* A grid that rejects a value goes on editing the cell. A Windows Forms grid may also edit whichever cell is current.
 */
static bool was_rejected(struct call *call, struct element *cell, const char *text)
{
    if (!editor_of(call, cell) || !foreground_holds(cell->window))
        return false;
    if (cell->toolkit != TOOLKIT_FORMS)
        return true;
    return element_refresh(cell, &call->error) && !wide_texts_match(cell->value, text);
}

static enum delivery edit_cell(struct call *call, struct element *cell, const struct action_request *request)
{
    enum delivery delivery = side_call_act(call, cell, &(struct action_request){.action = ACTION_INVOKE});
    if (delivery != DELIVERY_DONE || call->retire)
        return delivery;
    struct element *editor = editor_of(call, cell);
    delivery = call_then_enter(call, editor ? editor : cell, request);
    if (!editor || call->retire || delivery == DELIVERY_UNKNOWN)
        return delivery;
    if (delivery == DELIVERY_DONE) {
        if (!was_rejected(call, cell, request->text))
            return DELIVERY_DONE;
        error_set(&call->error, ERR_ACTION_REFUSED, "The grid rejected that value for %s.", element_slug(cell));
    }
    struct error cause = call->error;
    bool undone = press_key(call, cell->window, VK_ESCAPE) == DELIVERY_DONE;
    aim_settle(cell->window);
    call->error = cause;
    return undone ? DELIVERY_REFUSED : DELIVERY_UNKNOWN;
}

static enum delivery deliver(struct call *call, struct element *element, const struct action_request *request,
                             enum way way)
{
    switch (way) {
    case WAY_PATTERN:
    case WAY_MESSAGES:
        break;
    case WAY_INVOKE:
        return side_call_act(call, element, &(struct action_request){.action = ACTION_INVOKE});
    case WAY_SPACE_KEY:
        return press_key(call, element->window, VK_SPACE);
    case WAY_MOUSE:
        return click(call, element);
    case WAY_POSTED_CLICK:
        return post_click(call, element);
    case WAY_MARK_MODIFIED:
        return call_then_mark(call, element, request);
    case WAY_INVOKE_THEN_ENTER:
        return call_then_enter(call, element, &(struct action_request){.action = ACTION_INVOKE});
    case WAY_CELL_EDITOR:
        return edit_cell(call, element, request);
    }
    return side_call_act(call, element, request);
}

/* WPF's Invoke, like input and a posted click, returns before the application's handler has run. */
static bool runs_later(const struct action_request *request, enum way way)
{
    return request->action == ACTION_INVOKE || request->action == ACTION_EXPAND ||
           (way != WAY_PATTERN && way != WAY_MESSAGES && way != WAY_MARK_MODIFIED);
}

static void await_handlers(const struct call *call, const struct element *element, enum way way)
{
    HWND window = window_is_transient(element->window) ? call->target.window : element->window;
    if (element->toolkit == TOOLKIT_WPF && !way_needs_input(way))
        aim_await_dispatcher(window);
    aim_settle(window);
}

enum delivery delivery_make(struct call *call, struct element *element, const struct action_request *request,
                            enum way way)
{
    enum delivery delivery = deliver(call, element, request, way);
    if (delivery == DELIVERY_DONE && !call->retire && call->watches_windows && runs_later(request, way))
        await_handlers(call, element, way);
    return delivery;
}
