#include "common/grammar/keys.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    KEY_TAB = 0x09,
    KEY_SHIFT = 0x10,
    KEY_CONTROL = 0x11,
    KEY_ALT = 0x12,
    KEY_CAPS_LOCK = 0x14,
    KEY_ESCAPE = 0x1B,
    KEY_PRINT_SCREEN = 0x2C,
    KEY_INSERT = 0x2D,
    KEY_DELETE = 0x2E,
    KEY_WIN = 0x5B,
    KEY_RIGHT_WIN = 0x5C,
    KEY_KEYPAD_DELETE = 0x6E,
    KEY_F4 = 0x73
};

enum key_role {
    PRESSED = 1,
    HELD = 2
};

static const struct {
    const char *name;
    uint8_t key;
    unsigned roles;
} names[] = {
    {"ctrl", KEY_CONTROL, HELD},
    {"control", KEY_CONTROL, HELD},
    {"shift", KEY_SHIFT, HELD},
    {"alt", KEY_ALT, HELD},
    {"menu", KEY_ALT, HELD},
    {"win", KEY_WIN, HELD},
    {"cmd", KEY_WIN, HELD},
    {"super", KEY_WIN, HELD},
    {"meta", KEY_WIN, HELD},
    {"capslock", KEY_CAPS_LOCK, HELD | PRESSED},
    {"insert", KEY_INSERT, HELD | PRESSED},
    {"ins", KEY_INSERT, HELD | PRESSED},
    {"enter", 0x0D, PRESSED},
    {"return", 0x0D, PRESSED},
    {"tab", KEY_TAB, PRESSED},
    {"esc", KEY_ESCAPE, PRESSED},
    {"escape", KEY_ESCAPE, PRESSED},
    {"space", 0x20, PRESSED},
    {"spacebar", 0x20, PRESSED},
    {"backspace", 0x08, PRESSED},
    {"bksp", 0x08, PRESSED},
    {"bs", 0x08, PRESSED},
    {"delete", KEY_DELETE, PRESSED},
    {"del", KEY_DELETE, PRESSED},
    {"pageup", 0x21, PRESSED},
    {"pgup", 0x21, PRESSED},
    {"pagedown", 0x22, PRESSED},
    {"pgdn", 0x22, PRESSED},
    {"end", 0x23, PRESSED},
    {"home", 0x24, PRESSED},
    {"left", 0x25, PRESSED},
    {"up", 0x26, PRESSED},
    {"right", 0x27, PRESSED},
    {"down", 0x28, PRESSED},
    {"printscreen", KEY_PRINT_SCREEN, PRESSED},
    {"prtsc", KEY_PRINT_SCREEN, PRESSED},
    {"apps", 0x5D, PRESSED},
    {"menukey", 0x5D, PRESSED},
};

/* Extra held keys do not make a combination harmless, so each row asks only for its own. */
static const struct combination {
    const char *name;
    uint8_t held[2];
    uint8_t key; /* 0 stands for any */
    bool never;
} combinations[] = {
    {"win+l", {KEY_WIN}, 'L', true},
    {"ctrl+alt+del", {KEY_CONTROL, KEY_ALT}, KEY_DELETE, true},
    {"ctrl+alt+del", {KEY_CONTROL, KEY_ALT}, KEY_KEYPAD_DELETE, true},
    {"win+<key>", {KEY_WIN}, 0, false},
    {"win", {0}, KEY_WIN, false},
    {"win", {0}, KEY_RIGHT_WIN, false},
    {"printscreen", {0}, KEY_PRINT_SCREEN, false},
    {"ctrl+shift+esc", {KEY_CONTROL, KEY_SHIFT}, KEY_ESCAPE, false},
    {"ctrl+esc", {KEY_CONTROL}, KEY_ESCAPE, false},
    {"alt+tab", {KEY_ALT}, KEY_TAB, false},
    {"alt+esc", {KEY_ALT}, KEY_ESCAPE, false},
    {"alt+f4", {KEY_ALT}, KEY_F4, false},
};

static const char spaces[] = " \t\r\n\f\v";

static bool has_prefix(const char *token, const char *prefix)
{
    char start[8] = {0};
    for (size_t i = 0; prefix[i] && token[i]; i++)
        start[i] = token[i];
    return text_is_word(start, prefix);
}

static uint8_t named_key(const char *word, enum key_role role)
{
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if ((names[i].roles & role) && text_is_word(word, names[i].name))
            return names[i].key;
    int64_t number;
    if (role == PRESSED && has_prefix(word, "f") && word[1] >= '1' && word[1] <= '9' &&
        text_to_integer(word + 1, &number) && number <= 16)
        return (uint8_t)(0x6F + number);
    return 0;
}

static bool read_raw_key(const char *token, uint8_t *key, struct error *error)
{
    bool hex = has_prefix(token, "vk=0x");
    const char *digits = token + (hex ? 5 : 3);
    unsigned long value = strtoul(digits, NULL, hex ? 16 : 10);
    if (digits[strspn(digits, hex ? "0123456789abcdefABCDEF" : "0123456789")] || value < 1 || value > 255)
        return error_set(error, ERR_INVALID_ARGUMENTS,
                         "Invalid virtual key '%s': use vk=1 to vk=255, or vk=0x01 to vk=0xFF.", token);
    *key = (uint8_t)value;
    return true;
}

static bool read_last_key(const char *part, struct key_action *chord, struct error *error)
{
    if (has_prefix(part, "vk="))
        return read_raw_key(part, &chord->key, error);
    if ((chord->key = named_key(part, PRESSED)) != 0)
        return true;
    const char *rest = part;
    uint32_t character = *part ? text_next(&rest) : 0;
    if (!character || *rest || character > 0xFFFF) {
        error_set(error, ERR_INVALID_ARGUMENTS, "Unknown key '%s' at the end of a key combination.", part);
        return error_hint(
            error, "End with a key name, one character or vk=0xNN. The plus key is vk=0xBB; text=... types literally.");
    }
    /* Letters and digits have the same code in every layout, even one that cannot type them. */
    if (character >= 'a' && character <= 'z')
        chord->key = (uint8_t)(character - 'a' + 'A');
    else if ((character >= 'A' && character <= 'Z') || (character >= '0' && character <= '9'))
        chord->key = (uint8_t)character;
    else
        chord->character = character;
    return true;
}

/* Leaves `chord` empty for a token that is text. */
static bool read_chord(const char *token, struct key_action *chord, struct error *error)
{
    if (!strchr(token, '+')) {
        chord->key = named_key(token, PRESSED);
        if (!has_prefix(token, "vk="))
            return true;
        return read_raw_key(token, &chord->key, error);
    }
    char *parts = text_copy(token), *part = parts;
    bool ok = true;
    for (char *plus; ok && (plus = strchr(part, '+')) != NULL; part = plus + 1) {
        *plus = '\0';
        uint8_t key = named_key(part, HELD);
        if (!key && !chord->held_count)
            break;
        if (!key) {
            error_set(error, ERR_INVALID_ARGUMENTS, "In the key combination '%s', '%s' is not a modifier.", token,
                      part);
            ok = error_hint(error, "Hold ctrl, shift, alt or win. The plus key is vk=0xBB; text=... types literally.");
        } else if (!keys_holds(chord, key)) {
            chord->held[chord->held_count++] = key;
        }
    }
    if (ok && chord->held_count)
        ok = read_last_key(part, chord, error);
    free(parts);
    return ok;
}

static void add_unescaped(struct buffer *out, const char *text)
{
    static const char escapes[] = "stnr\\", meanings[] = " \t\n\r\\";
    for (; *text; text++) {
        const char *escape = text[0] == '\\' && text[1] ? strchr(escapes, text[1]) : NULL;
        buffer_append(out, escape ? &meanings[escape - escapes] : text, 1);
        text += escape != NULL;
    }
}

static void add_action(struct keys *keys, struct key_action action)
{
    keys->actions = memory_grow(keys->actions, keys->count, &keys->capacity, sizeof action);
    keys->actions[keys->count++] = action;
}

static void end_text(struct keys *keys, struct buffer *run)
{
    if (!run->size)
        return;
    char *text = buffer_take(run), *out = text, previous = 0;
    for (const char *in = text; *in; in++) {
        char byte = *in;
        if (byte != '\n' || previous != '\r')
            *out++ = byte == '\n' ? '\r' : byte;
        previous = byte;
    }
    *out = '\0';
    add_action(keys, (struct key_action){.text = text});
}

static bool read_tokens(char *source, struct keys *keys, struct buffer *run, struct error *error)
{
    while (*(source += strspn(source, spaces))) {
        char *token = source;
        source += strcspn(source, spaces);
        if (*source)
            *source++ = '\0';
        bool escaped = has_prefix(token, "text=");
        struct key_action chord = {0};
        if (!escaped && !read_chord(token, &chord, error))
            return false;
        if (chord.key || chord.character) {
            end_text(keys, run);
            add_action(keys, chord);
            continue;
        }
        if (run->size)
            buffer_add(run, " ");
        if (escaped)
            add_unescaped(run, token + 5);
        else
            buffer_add(run, token);
    }
    return true;
}

bool keys_parse(const char *source, bool verbatim, struct keys *keys, struct error *error)
{
    *keys = (struct keys){0};
    if (source && !text_valid(source))
        return error_set(error, ERR_INVALID_ARGUMENTS, "The keys are not valid UTF-8.");
    struct buffer run = {0};
    char *copy = text_copy(source ? source : "");
    bool ok = true;
    if (verbatim)
        buffer_add(&run, copy);
    else
        ok = read_tokens(copy, keys, &run, error);
    end_text(keys, &run);
    if (ok && !keys->count)
        ok = error_set(error, ERR_INVALID_ARGUMENTS,
                       "Keys are required, for example \"ctrl+a delete\" or \"Hello enter\".");
    if (!ok)
        keys_free(keys);
    buffer_free(&run);
    free(copy);
    return ok;
}

void keys_free(struct keys *keys)
{
    for (size_t i = 0; i < keys->count; i++)
        free(keys->actions[i].text);
    free(keys->actions);
    *keys = (struct keys){0};
}

bool keys_parse_modifiers(const char *source, struct key_action *chord, struct error *error)
{
    *chord = (struct key_action){0};
    for (const char *rest = source; rest;) {
        const char *plus = strchr(rest, '+');
        char *word = text_format("%.*s", (int)strcspn(rest, "+"), rest);
        uint8_t key = named_key(word, HELD);
        free(word);
        /* Letting go of the Windows key would open the Start menu. */
        if (key != KEY_CONTROL && key != KEY_SHIFT && key != KEY_ALT)
            return error_set(error, ERR_INVALID_ARGUMENTS,
                             "--modifiers takes ctrl, shift and alt, joined by +, and not '%s'.", source);
        if (!keys_holds(chord, key))
            chord->held[chord->held_count++] = key;
        rest = plus ? plus + 1 : NULL;
    }
    return true;
}

bool keys_is_extended(uint8_t key)
{
    /* Movement; Print Screen, Insert and Delete; Windows and menu keys; keypad slash; Num Lock; right Ctrl and Alt;
     * Break. */
    return (key >= 0x21 && key <= 0x28) || (key >= 0x2C && key <= 0x2E) || (key >= 0x5B && key <= 0x5D) ||
           key == 0x6F || key == 0x90 || key == 0xA3 || key == 0xA5 || key == 0x03;
}

bool keys_holds(const struct key_action *chord, uint8_t key)
{
    return memchr(chord->held, key, (size_t)chord->held_count) != NULL;
}

static const char *find_combination(const struct keys *keys, bool never)
{
    for (size_t i = 0; i < keys->count; i++) {
        const struct key_action *chord = &keys->actions[i];
        for (const struct combination *row = combinations; row < combinations + COUNT_OF(combinations); row++)
            if (row->never == never && (!row->key || row->key == chord->key) &&
                (!row->held[0] || keys_holds(chord, row->held[0])) &&
                (!row->held[1] || keys_holds(chord, row->held[1])))
                return row->name;
    }
    return NULL;
}

const char *keys_system_combination(const struct keys *keys)
{
    return find_combination(keys, false);
}

bool keys_check_real(const struct keys *keys, bool allow_system_keys, struct error *error)
{
    const char *name = find_combination(keys, true);
    if (name)
        return error_set(error, ERR_INVALID_ARGUMENTS,
                         "Refusing to send %s, even with --allow-system-keys: it leaves the desktop, and no command "
                         "can return to it.",
                         name);
    if (allow_system_keys || (name = keys_system_combination(keys)) == NULL)
        return true;
    error_set(error, ERR_INVALID_ARGUMENTS, "Refusing to send %s: Windows acts on it, not just the target.", name);
    return error_hint(error, "Add --allow-system-keys if that is what you want.");
}

bool keys_check_posted(const struct keys *keys, struct error *error)
{
    for (size_t i = 0; i < keys->count; i++)
        if (keys_holds(&keys->actions[i], KEY_CAPS_LOCK) || keys_holds(&keys->actions[i], KEY_INSERT))
            return error_set(error, ERR_INVALID_ARGUMENTS, "Holding capslock or insert needs --via send-input.");
    return true;
}
