/* clipboard get and clipboard set. */
#include "common/base/text.h"
#include "service/acting/action.h"
#include "service/desktop/clipboard_text.h"
#include "service/worker/handler.h"

static const struct {
    const char *word, *complaint;
} contents[] = {
    [CLIPBOARD_TEXT] = {"text"},
    [CLIPBOARD_NOTHING] = {"nothing", "The clipboard is empty."},
    [CLIPBOARD_OTHER] = {"other", "The clipboard holds no text, but something else, such as a picture or files."},
    [CLIPBOARD_SECRET] = {"secret", "The clipboard holds a secret, such as a password. It can be pasted, not read."},
};

static bool read_clipboard(struct call *call, struct clipboard_reading *reading)
{
    bool read = clipboard_read(reading, &call->error);
    call_own(call, reading->text);
    return read;
}

bool handle_clipboard_get(struct call *call, const struct clipboard_get_args *args, struct clipboard_get_result *result)
{
    static const struct truncation cut = {"length", "Only the start of the text was read. Paste it into a file."};
    (void)args;
    struct clipboard_reading reading;
    HWND holder = clipboard_open(&call->error);
    if (!holder)
        return false;
    bool read = read_clipboard(call, &reading);
    clipboard_close(holder);
    *result = (struct clipboard_get_result){.content = contents[reading.content].word,
                                            .text = reading.text,
                                            .changed = call->envelope.clipboard_changed,
                                            .truncated = reading.is_cut ? &cut : NULL};
    if (reading.is_cut)
        call_warn(call, "%s", cut.hint);
    call->unsuccessful = !reading.text;
    return read;
}

void show_clipboard_get(const struct clipboard_get_args *args, const struct clipboard_get_result *result,
                        struct lines *out)
{
    (void)args;
    if (result->text)
        lines_block(out, result->text);
    for (size_t i = 0; i < ARRAYSIZE(contents); i++)
        if (contents[i].complaint && text_equal(result->content, contents[i].word))
            lines_error(out, "%s", contents[i].complaint);
}

/* Each line of text on the clipboard ends with CR LF (Microsoft, "Standard Clipboard Formats"). */
static const char *with_windows_line_ends(struct call *call, const char *text)
{
    struct buffer lines = {0};
    for (const char *at = text; *at; at++) {
        if (*at == '\n' && (at == text || at[-1] != '\r'))
            buffer_add(&lines, "\r");
        buffer_append(&lines, at, 1);
    }
    return call_own(call, buffer_take(&lines));
}

static bool replace_text(struct call *call, const char *text)
{
    struct clipboard_reading reading;
    if (!call_commit(call) || !clipboard_write(text, &call->error) || !read_clipboard(call, &reading))
        return false;
    return action_settle(call, text_equal(reading.text, text) ? OUTCOME_VERIFIED : OUTCOME_DELIVERED);
}

bool handle_clipboard_set(struct call *call, const struct clipboard_set_args *args, struct clipboard_set_result *result)
{
    const char *text = with_windows_line_ends(call, args->text);
    HWND holder = clipboard_open(&call->error);
    if (!holder)
        return false;
    bool replaced = replace_text(call, text);
    clipboard_close(holder);
    result->length = (long long)text_utf16_length(text);
    return replaced;
}

void show_clipboard_set(const struct clipboard_set_args *args, const struct clipboard_set_result *result,
                        struct lines *out)
{
    (void)args;
    lines_note(out, "✅ Put %lld character(s) on the clipboard", result->length);
}
