#include "service/desktop/keyboard.h"

#include "common/base/text.h"
#include "common/win/wide.h"

#include <wchar.h>

struct keyboard keyboard_of(HWND window)
{
    HKL layout = GetKeyboardLayout(GetWindowThreadProcessId(window, NULL));
    /* A console window reports none. */
    return (struct keyboard){.layout = layout ? layout : GetKeyboardLayout(0),
                             .caps_lock = (GetKeyState(VK_CAPITAL) & 1) != 0};
}

HWND keyboard_focus(HWND window)
{
    GUITHREADINFO info = {.cbSize = sizeof info};
    GetGUIThreadInfo(GetWindowThreadProcessId(window, NULL), &info);
    return info.hwndFocus && GetAncestor(info.hwndFocus, GA_ROOT) == GetAncestor(window, GA_ROOT) ? info.hwndFocus
                                                                                                  : window;
}

bool keyboard_resolve(const struct keyboard *keyboard, struct keys *keys, struct error *error)
{
    for (struct key_action *chord = keys->actions; chord < keys->actions + keys->count; chord++) {
        if (chord->text || chord->key)
            continue;
        SHORT found = VkKeyScanExW((WCHAR)chord->character, keyboard->layout);
        if (found == -1) {
            error_set(error, ERR_INVALID_ARGUMENTS, "The target's keyboard layout has no key for key action %zu.",
                      (size_t)(chord - keys->actions) + 1);
            return error_hint(error, "Name the key as vk=0xNN.");
        }
        chord->key = LOBYTE(found);
    }
    return true;
}

static INPUT key_event(const struct keyboard *keyboard, uint8_t key, bool down)
{
    INPUT event = {.type = INPUT_KEYBOARD};
    event.ki.wVk = key;
    event.ki.wScan = (WORD)MapVirtualKeyExW(key, MAPVK_VK_TO_VSC, keyboard->layout);
    event.ki.dwFlags = (down ? 0 : KEYEVENTF_KEYUP) | (keys_is_extended(key) ? KEYEVENTF_EXTENDEDKEY : 0);
    return event;
}

size_t keyboard_held_events(const struct keyboard *keyboard, const struct key_action *chord, bool down, INPUT *events)
{
    for (int i = 0; i < chord->held_count; i++)
        events[i] = key_event(keyboard, chord->held[down ? i : chord->held_count - 1 - i], down);
    return (size_t)chord->held_count;
}

size_t keyboard_chord_events(const struct keyboard *keyboard, const struct key_action *chord,
                             INPUT events[KEYBOARD_MAX_EVENTS])
{
    size_t count = keyboard_held_events(keyboard, chord, true, events);
    events[count++] = key_event(keyboard, chord->key, true);
    events[count++] = key_event(keyboard, chord->key, false);
    return count + keyboard_held_events(keyboard, chord, false, events + count);
}

/* Finds a key that is sure to type the character. A dead key, Caps Lock or an input method would type another. */
static bool find_plain_key(const struct keyboard *keyboard, uint32_t character, struct key_action *chord)
{
    enum {
        KEEP_KEYBOARD_STATE = 4
    };
    if (character == '\r' || character == '\t') {
        chord->key = character == '\r' ? VK_RETURN : VK_TAB;
        return true;
    }
    WORD language = PRIMARYLANGID(LOWORD((UINT_PTR)keyboard->layout));
    if (character > 0xFFFF || keyboard->caps_lock || language == LANG_CHINESE || language == LANG_JAPANESE ||
        language == LANG_KOREAN)
        return false;
    SHORT found = VkKeyScanExW((WCHAR)character, keyboard->layout);
    if (HIBYTE(found) > 1)
        return false;
    BYTE state[256] = {0};
    chord->key = LOBYTE(found);
    if (HIBYTE(found)) {
        chord->held[chord->held_count++] = VK_SHIFT;
        state[VK_SHIFT] = 0x80;
    }
    WCHAR typed[4];
    UINT scan = MapVirtualKeyExW(chord->key, MAPVK_VK_TO_VSC, keyboard->layout);
    return ToUnicodeEx(chord->key, scan, state, typed, ARRAYSIZE(typed), KEEP_KEYBOARD_STATE, keyboard->layout) == 1 &&
           typed[0] == character;
}

static int to_units(uint32_t character, WCHAR units[2])
{
    units[0] = (WCHAR)(character > 0xFFFF ? 0xD7C0 + (character >> 10) : character);
    units[1] = (WCHAR)(0xDC00 + (character & 0x3FF));
    return character > 0xFFFF ? 2 : 1;
}

size_t keyboard_text_events(const struct keyboard *keyboard, const char **text, INPUT events[KEYBOARD_MAX_EVENTS])
{
    size_t count = 0;
    for (int taken = 0; taken < KEYBOARD_BATCH && **text; taken++) {
        uint32_t character = text_next(text);
        struct key_action chord = {0};
        if (find_plain_key(keyboard, character, &chord)) {
            INPUT strokes[KEYBOARD_MAX_EVENTS];
            size_t length = keyboard_chord_events(keyboard, &chord, strokes);
            memcpy(events + count, strokes, length * sizeof *strokes);
            count += length;
        } else {
            WCHAR units[2];
            for (int i = 0, length = to_units(character, units); i < 2 * length; i++)
                events[count++] = (INPUT){
                    .type = INPUT_KEYBOARD,
                    .ki = {.wScan = units[i / 2], .dwFlags = KEYEVENTF_UNICODE | (i % 2 ? KEYEVENTF_KEYUP : 0)}};
            if (keyboard->ends_batch_at_unicode)
                break;
        }
        /* Enter or Tab may move the focus to another window, which the caller checks between batches. */
        if (character == '\r' || character == '\t')
            break;
    }
    return count;
}

static bool post(HWND window, UINT message, WPARAM key, DWORD details, struct error *error)
{
    if (PostMessageW(window, message, key, (LPARAM)details))
        return true;
    return wide_fail(error, ERR_ACTION_REFUSED, GetLastError(), "The window did not accept a key message");
}

bool keyboard_post_chord(const struct keyboard *keyboard, HWND window, const struct key_action *chord,
                         struct error *error)
{
    INPUT events[KEYBOARD_MAX_EVENTS];
    size_t count = keyboard_chord_events(keyboard, chord, events);
    for (size_t i = 0; i < count; i++) {
        const KEYBDINPUT *key = &events[i].ki;
        bool up = key->dwFlags & KEYEVENTF_KEYUP, system = key->wVk == chord->key && keys_holds(chord, VK_MENU);
        WORD flags = (key->wScan & 0xFF) | (key->dwFlags & KEYEVENTF_EXTENDEDKEY ? KF_EXTENDED : 0) |
                     (system ? KF_ALTDOWN : 0) | (up ? KF_REPEAT | KF_UP : 0);
        UINT message = system ? (up ? WM_SYSKEYUP : WM_SYSKEYDOWN) : (up ? WM_KEYUP : WM_KEYDOWN);
        /* A key that closes its window has done its work before the release can be posted. */
        if (!post(window, message, key->wVk, (DWORD)flags << 16 | 1, error))
            return up && !IsWindow(window);
    }
    return true;
}

bool keyboard_post_text(HWND window, const char **text, struct error *error)
{
    for (int taken = 0; taken < KEYBOARD_BATCH && **text; taken++) {
        const char *rest = *text;
        WCHAR units[2];
        for (int i = 0, length = to_units(text_next(&rest), units); i < length; i++)
            if (!post(window, WM_CHAR, units[i], 1, error))
                return false;
        *text = rest;
    }
    return true;
}
