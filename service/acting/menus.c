#include "service/acting/menus.h"

#include "common/grammar/rows.h"
#include "common/win/clock.h"
#include "service/acting/aim.h"
#include "service/acting/delivery.h"
#include "service/acting/dialogs.h"
#include "service/acting/focus.h"
#include "service/acting/selecting.h"
#include "service/desktop/foreground.h"
#include "service/finding/reader.h"

enum {
    OPENING_MS = 2000,
    CLOSING_MS = 600,
    FADING_MS = 400,
    POLL_MS = 10
};

static struct window_list popups_of(const struct menu *menu)
{
    return windows_popped_up(menu->person->call->target.process.pid);
}

/* The topmost popup that is not in `known`, or NULL. */
static HWND popup_beyond(const struct menu *menu, const struct window_list *known)
{
    struct window_list popups = popups_of(menu);
    HWND found = NULL;
    for (size_t i = popups.count; i-- > 0;)
        if (!window_list_has(known, popups.items[i]))
            found = popups.items[i];
    window_list_free(&popups);
    return found;
}

bool menu_has_submenu(const struct element *item)
{
    return (item->patterns & PATTERN_EXPAND) && item->expand != EXPAND_LEAF;
}

static bool read_popup(struct call *call, HWND popup, struct provider *provider, struct items *items)
{
    struct element *root = reader_keep(call, provider->ops->from_window(provider, popup, &call->error));
    if (root && items_read(call, root, items))
        return true;
    return call->error.code == ERR_STALE_ELEMENT;
}

/* WPF and Windows Forms hang the items under their opener. Others show them only in the popup's own window. */
static bool read_level(struct menu *menu, struct element *opener, HWND popup)
{
    struct call *call = menu->person->call;
    items_free(&menu->items);
    if (opener && !items_read(call, opener, &menu->items))
        return false;
    if (menu->items.list.count || !popup)
        return true;
    return read_popup(call, popup, reader_provider(call, NULL), &menu->items);
}

/* An application may build the items as the menu opens, so they count only once it is on show. */
static bool await_level(struct menu *menu, struct element *opener, const struct window_list *earlier)
{
    struct call *call = menu->person->call;
    items_free(&menu->items);
    for (int64_t until = clock_now() + OPENING_MS; !menu->items.list.count;) {
        HWND popup = popup_beyond(menu, earlier);
        menu->popup = popup;
        bool draws_no_window = opener && opener->toolkit != TOOLKIT_WPF && toolkit_is_windowless(opener->toolkit);
        if ((popup || draws_no_window) && !read_level(menu, opener, popup))
            return false;
        if (menu->items.list.count || clock_now() >= until)
            break;
        if (!dialogs_check_clear(call, menu->window) || !call_sleep(call, POLL_MS))
            return false;
    }
    if (menu->items.list.count)
        return true;
    bool is_opaque = popup_beyond(menu, earlier) != NULL;
    error_set(&call->error, ERR_PATTERN_UNSUPPORTED,
              is_opaque ? "The menu opened, but shows no items that can be read." : "No menu opened.");
    return error_hint(&call->error, is_opaque ? "Take a screenshot of it, and use send-keys."
                                              : "If the menu belongs to a row or an item, name that one.");
}

static void begin(struct menu *menu, HWND window)
{
    menu->window = GetAncestor(window, GA_ROOT);
    menu->before = popups_of(menu);
}

bool menu_begin_at_bar(struct menu *menu, HWND window)
{
    struct call *call = menu->person->call;
    begin(menu, window);
    if (!dialogs_check_clear(call, window) || !items_read_menu_bar(call, window, &menu->items))
        return false;
    if (menu->items.list.count)
        return true;
    error_set(&call->error, ERR_PATTERN_UNSUPPORTED, "The window %s.",
              GetMenu(window) ? "has a menu bar whose items this system does not show" : "has no menu bar");
    return error_hint(&call->error, "For a context menu give --on SELECTOR. Otherwise use invoke or send-keys.");
}

/* A right click on a list would land on some row, and select that in place of what is selected. */
static bool ask_by_key(struct menu *menu, struct element *list)
{
    struct call *call = menu->person->call;
    if (!person_turn_to(menu->person, list))
        return false;
    if (!focus_is_within(call, list) && !focus_element(call, list))
        return false;
    return delivery_press_key(call, list->window, VK_APPS) == DELIVERY_DONE;
}

/* A grid's menu acts on its selection, and Windows Forms does not select the row that is right-clicked. */
static bool ask_by_mouse(struct menu *menu, struct element *element)
{
    if (!person_turn_to(menu->person, element))
        return false;
    if (!selecting_include_row_of(menu->person, element, &menu->has_selected_row))
        return false;
    enum delivery delivery = delivery_click(menu->person->call, element, true);
    menu->click_is_unanswered = delivery != DELIVERY_REFUSED;
    return delivery == DELIVERY_DONE;
}

bool menu_begin_on(struct menu *menu, struct element *element)
{
    begin(menu, element->window);
    if (!action_check_usable(menu->person->call, element))
        return false;
    bool asked = element_holds_rows(element) ? ask_by_key(menu, element) : ask_by_mouse(menu, element);
    if (!asked)
        return false;
    bool opened = await_level(menu, NULL, &menu->before);
    menu->click_is_unanswered &= !menu->popup;
    return opened;
}

/* A level that was open already is closed with the rest. A palette, which lies below it, is not. */
static void adopt_topmost_popup(struct menu *menu)
{
    struct window_list others = {0};
    for (size_t i = 1; i < menu->before.count; i++)
        window_list_add(&others, menu->before.items[i]);
    window_list_free(&menu->before);
    menu->before = others;
}

bool menu_open(struct menu *menu, struct element *item)
{
    struct call *call = menu->person->call;
    if (!person_approach(menu->person, item, ACTION_EXPAND, WAY_PATTERN))
        return false;
    struct window_list earlier = popups_of(menu);
    bool is_open = item->expand == EXPAND_EXPANDED, opened = true;
    if (!menu->first && !popup_beyond(menu, &menu->before))
        menu->first = item;
    if (is_open) {
        window_list_free(&earlier);
        adopt_topmost_popup(menu);
    } else {
        opened =
            delivery_make(call, item, &(struct action_request){.action = ACTION_EXPAND}, WAY_PATTERN) == DELIVERY_DONE;
    }
    if (opened)
        opened = await_level(menu, item, &earlier);
    window_list_free(&earlier);
    return opened;
}

static bool closes_soon(const struct menu *menu, HWND popup)
{
    for (int64_t until = clock_now() + CLOSING_MS; clock_now() < until; Sleep(POLL_MS))
        if (popup_beyond(menu, &menu->before) != popup)
            return true;
    return false;
}

/* With its popups gone, a menu bar may still have the keyboard. */
static bool bar_has_keyboard(const struct menu *menu)
{
    struct call *call = menu->person->call;
    struct element *focused = NULL;
    GUITHREADINFO thread = {.cbSize = sizeof thread};
    if (GetGUIThreadInfo(GetWindowThreadProcessId(menu->window, NULL), &thread) && (thread.flags & GUI_INMENUMODE))
        return true;
    if (!menu->first || !toolkit_is_windowless(menu->first->toolkit))
        return false;
    menu->first->provider->ops->focused(menu->first->provider, &focused, &call->error);
    return reader_keep(call, focused) && focused->type == CONTROL_MENU_ITEM;
}

/* One Escape too many would press a dialog's Cancel button, so each is sent only to a menu that is seen to be open. */
static bool close_all(struct menu *menu)
{
    struct call *call = menu->person->call;
    HWND popup = popup_beyond(menu, &menu->before);
    if (popup && menu->first && menu->first->toolkit == TOOLKIT_FORMS) {
        element_act(menu->first, &(struct action_request){.action = ACTION_COLLAPSE}, &call->error);
        aim_settle(menu->window);
    }
    for (int level = 0; level <= PATH_MAX_STEPS; level++) {
        popup = popup_beyond(menu, &menu->before);
        if (!popup || window_blocking_dialog(menu->window))
            break;
        if (delivery_press_key(call, menu->window, VK_ESCAPE) != DELIVERY_DONE || !closes_soon(menu, popup))
            return !popup_beyond(menu, &menu->before);
    }
    if (foreground_holds(menu->window) && bar_has_keyboard(menu)) {
        delivery_press_key(call, menu->window, VK_ESCAPE);
        aim_settle(menu->window);
    }
    return true;
}

/* A menu may fade out after a pick. A popup that the command itself has opened is not ours to close. */
static bool is_left_open(const struct menu *menu)
{
    for (int64_t until = clock_now() + FADING_MS; window_shown(menu->popup); Sleep(POLL_MS))
        if (clock_now() >= until)
            return !menu->person->call->retire;
    return false;
}

bool menu_end(struct menu *menu, bool has_picked)
{
    struct call *call = menu->person->call;
    struct error cause = call->error;
    bool closed = true;
    bool may_be_open = menu->window && call_committed(call) && cause.code != ERR_TARGET_NOT_RESPONDING;
    if (may_be_open && (!has_picked || is_left_open(menu)))
        closed = close_all(menu);
    call->error = cause;
    items_free(&menu->items);
    window_list_free(&menu->before);
    return closed;
}
