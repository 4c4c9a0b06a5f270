#include "service/acting/delivery.h"

#include "common/base/text.h"
#include "common/win/wide.h"
#include "service/acting/aim.h"
#include "service/acting/cells.h"
#include "service/acting/dialogs.h"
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

enum delivery delivery_press_key(struct call *call, HWND window, uint8_t key)
{
    INPUT events[KEYBOARD_MAX_EVENTS];
    struct keyboard keyboard = keyboard_of(window);
    size_t count = keyboard_chord_events(&keyboard, &(struct key_action){.key = key}, events);
    if (!foreground_check(window, &call->error))
        return DELIVERY_REFUSED;
    return delivery_of_input(call, input_send(events, count, &call->error));
}

enum delivery delivery_click(struct call *call, struct element *element, bool right)
{
    struct aim aim = {.element = element, .window = element->window, .to_press = true};
    if (element->offscreen && element_act(element, &(struct action_request){.action = ACTION_SCROLL_INTO_VIEW},
                                          &call->error) != DELIVERY_DONE)
        return DELIVERY_REFUSED;
    if (!aim_confirm(call, &aim, true))
        return DELIVERY_REFUSED;
    aim_note_press(&aim);
    return delivery_of_input(call, input_click(aim.at, input_physical_button(right), 1, &call->error));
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
    if (delivery_press_key(call, element->window, VK_RETURN) == DELIVERY_DONE)
        return DELIVERY_DONE;
    return DELIVERY_UNKNOWN;
}

static enum delivery call_then_mark(struct call *call, struct element *element, const struct action_request *request)
{
    enum delivery delivery = side_call_act(call, element, request);
    if (delivery == DELIVERY_DONE)
        SendMessageTimeoutW(element->handle, EM_SETMODIFY, TRUE, 0, SMTO_ABORTIFHUNG, MESSAGE_MS, NULL);
    return delivery;
}

/* The editor that has the focus while the cell is being edited, or NULL. */
static struct element *editor_of(struct call *call, struct element *cell)
{
    struct element *editor = NULL;
    aim_settle(cell->window);
    if (cell->toolkit == TOOLKIT_FORMS)
        editor = reader_classic_window(call, keyboard_focus(cell->window));
    else if (cell->provider->ops->focused(cell->provider, &editor, &call->error))
        reader_keep(call, editor);
    if (!editor || !cell_can_use_editor(editor))
        return NULL;
    if (element_encloses(cell, editor))
        return editor;
    /* An editor that makes the last row in view taller also scrolls it. */
    struct error unread;
    struct element *now = reader_keep(call, element_copy(cell, cell->provider));
    if (cell->toolkit != TOOLKIT_WPF || !element_refresh(now, &unread))
        return NULL;
    return element_encloses(now, editor) ? editor : NULL;
}

/* A template column leaves the focus on the cell, and a person moves it to the editor (DataGridTemplateColumn.cs). */
static struct element *reach_editor(struct call *call, struct element *cell)
{
    struct element *editor = editor_of(call, cell);
    if (editor)
        return editor;
    editor = cell_inner_editor(call, cell);
    if (!editor)
        return NULL;
    side_call_act(call, editor, &(struct action_request){.action = ACTION_FOCUS});
    if (call->retire)
        return NULL;
    return editor_of(call, cell);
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

/*
 * In WPF one Escape ends the cell's edit, and the next its row's. One too many would press a dialog's Cancel button,
 * so Invoke first makes sure that the cell is being edited (DataGridCellItemAutomationPeer.cs).
 */
static enum delivery abandon_edit(struct call *call, struct element *cell)
{
    struct error cause = call->error;
    int presses = 1;
    bool undone = true;
    if (cell->toolkit == TOOLKIT_WPF) {
        presses = 2;
        enum delivery opened = side_call_act(call, cell, &(struct action_request){.action = ACTION_INVOKE});
        undone = opened == DELIVERY_DONE && !call->retire;
    }
    for (int i = 0; undone && i < presses; i++) {
        undone = delivery_press_key(call, cell->window, VK_ESCAPE) == DELIVERY_DONE;
        aim_settle(cell->window);
    }
    call->error = cause;
    return undone ? DELIVERY_REFUSED : DELIVERY_UNKNOWN;
}

static enum delivery reject_edit(struct call *call, struct element *cell)
{
    error_set(&call->error, ERR_ACTION_REFUSED, "The grid rejected that value for %s.", element_mention(cell));
    return abandon_edit(call, cell);
}

static enum delivery fail_interrupted(struct call *call)
{
    error_set(&call->error, ERR_OUTCOME_UNKNOWN, "A window opened while the cell was being edited.");
    return DELIVERY_UNKNOWN;
}

static enum delivery mark_then_enter(struct call *call, struct element *box, const char *text)
{
    for (int step = 0; !wide_texts_match(cell_mark_text(box->toggle), text); step++) {
        /* Two presses reach every state of a three-state box. */
        if (step == 2) {
            error_set(&call->error, ERR_ACTION_REFUSED, "The cell's check box did not take that value.");
            return DELIVERY_REFUSED;
        }
        if (delivery_press_key(call, box->window, VK_SPACE) != DELIVERY_DONE)
            return DELIVERY_UNKNOWN;
        aim_settle(box->window);
        /* The box's handler may have opened a dialog, which Enter would answer. */
        HWND opened = dialogs_opened(call);
        if (opened && !window_is_transient(opened))
            return fail_interrupted(call);
        if (!element_refresh(box, &call->error))
            return DELIVERY_UNKNOWN;
    }
    if (delivery_press_key(call, box->window, VK_RETURN) == DELIVERY_DONE)
        return DELIVERY_DONE;
    return DELIVERY_UNKNOWN;
}

/* False too for a cell that cannot be read. */
static bool cell_now_shows(struct call *call, const struct element *cell, const char *text)
{
    struct error unread;
    struct element *now = reader_keep(call, element_copy(cell, cell->provider));
    aim_settle(cell->window);
    if (!element_refresh(now, &unread))
        return false;
    cell_read_shown(call, now);
    return wide_texts_match(now->value, text);
}

/* A WPF cell's own SetValue always succeeds. The cell echoes a rejected value until Enter blanks it (DataGrid.cs). */
static enum delivery paste_in_cell(struct call *call, struct element *cell, const struct action_request *request)
{
    enum delivery delivery = side_call_act(call, cell, request);
    if (call->retire || delivery == DELIVERY_UNKNOWN)
        return delivery;
    if (delivery == DELIVERY_REFUSED)
        return abandon_edit(call, cell);
    if (cell_now_shows(call, cell, request->text)) {
        if (delivery_press_key(call, cell->window, VK_RETURN) != DELIVERY_DONE)
            return DELIVERY_UNKNOWN;
        bool blanked = cell_now_shows(call, cell, "");
        if (!blanked || !*request->text || !foreground_holds(cell->window))
            return DELIVERY_DONE;
    }
    delivery = reject_edit(call, cell);
    /* Only an item that is an IEditableObject gets its old value back. */
    if (cell_now_shows(call, cell, cell->value))
        return delivery;
    return DELIVERY_UNKNOWN;
}

static bool same_value(const char *a, const char *b)
{
    double first, second;
    if (text_to_real(a, &first) && text_to_real(b, &second))
        return first == second;
    return wide_texts_match(a, b);
}

/*
 * A WPF row that fails to commit stays in edit and shows the proposed value, and Enter does not move on (DataGrid.cs).
 * Nor does it in the last row. There, only abandoning the edit tells whether a cell with no Value kept the new one.
 */
static enum delivery confirm_row(struct call *call, struct element *cell, const char *text)
{
    struct error unread;
    struct element *now = reader_keep(call, element_copy(cell, cell->provider));
    if (same_value(cell->value, text) || !foreground_holds(cell->window))
        return DELIVERY_DONE;
    if (!element_refresh(now, &unread))
        return DELIVERY_DONE;
    bool has_changed = *now->value && !text_equal(now->value, cell->value);
    if (!now->focused || has_changed)
        return DELIVERY_DONE;
    enum delivery delivery = reject_edit(call, cell);
    if (delivery == DELIVERY_REFUSED && !cell_now_shows(call, cell, cell->value))
        return DELIVERY_DONE;
    return delivery;
}

static enum delivery edit_cell(struct call *call, struct element *cell, const struct action_request *request)
{
    enum delivery delivery = side_call_act(call, cell, &(struct action_request){.action = ACTION_INVOKE});
    if (delivery != DELIVERY_DONE || call->retire)
        return delivery;
    struct element *editor = reach_editor(call, cell);
    if (call->retire)
        return fail_interrupted(call);
    if (!editor && cell->toolkit == TOOLKIT_WPF)
        return paste_in_cell(call, cell, request);
    if (!editor)
        return call_then_enter(call, cell, request);
    if (editor->type == CONTROL_CHECK_BOX)
        delivery = mark_then_enter(call, editor, request->text);
    else
        delivery = call_then_enter(call, editor, request);
    if (call->retire || delivery == DELIVERY_UNKNOWN)
        return delivery;
    if (delivery == DELIVERY_REFUSED)
        return abandon_edit(call, cell);
    if (was_rejected(call, cell, request->text))
        return reject_edit(call, cell);
    if (cell->toolkit == TOOLKIT_WPF)
        return confirm_row(call, cell, request->text);
    return DELIVERY_DONE;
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
        return delivery_press_key(call, element->window, VK_SPACE);
    case WAY_MOUSE:
        return delivery_click(call, element, false);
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
