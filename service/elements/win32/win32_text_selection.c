#include "service/elements/win32/win32_text_selection.h"

#include "common/base/text.h"
#include "common/win/wide.h"
#include "service/elements/describe.h"

#include <commdlg.h>
#include <richedit.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

static void select_span(struct link *link, struct text_span span, enum caret caret)
{
    if (caret == CARET_BEFORE)
        span.end = span.start;
    if (caret == CARET_AFTER)
        span.start = span.end;
    link_tell(link, EM_SETSEL, (WPARAM)span.start, span.end);
    link_tell(link, EM_SCROLLCARET, 0, 0);
}

void win32_select_edit_text(struct link *link, struct element *edit, const struct action_request *request)
{
    (void)edit;
    select_span(link, request->span, request->caret);
}

/* A rich edit ends a paragraph with one CR. */
static wchar_t *with_paragraph_marks(const char *text)
{
    wchar_t *wide = wide_from_text(text), *out = wide;
    for (const wchar_t *in = wide; *in; in++)
        if (*in != L'\r' || in[1] != L'\n')
            *out++ = *in == L'\n' ? L'\r' : *in;
    *out = L'\0';
    return wide;
}

/* Its positions count the marks of tables and fields too, which its text leaves out. So it does the search itself. */
void win32_select_rich_text(struct link *link, struct element *edit, const struct action_request *request)
{
    enum {
        FOUND_START = 3,
        FOUND_END,
        FIND_FIELDS
    };
    (void)edit;
    wchar_t *phrase = with_paragraph_marks(request->text);
    struct text_span span = {0};
    for (int i = 0; i < request->occurrence && !link->failed; i++) {
        int64_t fields[FIND_FIELDS] = {span.end, -1, link_text_room(link)};
        LPARAM question = link_put(link, "iipii", fields);
        if (!link_put_text(link, phrase))
            link_refuse(link, "The text is too long to look for.");
        if ((LONG)link_ask(link, EM_FINDTEXTEXW, FR_DOWN | FR_MATCHCASE, question) < 0)
            link_refuse(link, "The control does not find that text: hidden marks may lie within it.");
        link_get(link, "iipii", fields);
        span = (struct text_span){(int)fields[FOUND_START], (int)fields[FOUND_END]};
    }
    select_span(link, span, request->caret);
    free(phrase);
}

static struct text_span selected_span(struct link *link)
{
    DWORD start = 0, end = 0;
    link_ask(link, EM_GETSEL, (WPARAM)&start, (LPARAM)&end);
    return (struct text_span){(int)start, (int)end};
}

char *win32_read_edit_selection(struct link *link, struct element *edit)
{
    (void)edit;
    struct text_span span = selected_span(link);
    char *whole = link_window_text(link);
    wchar_t *wide = wide_from_text(whole ? whole : "");
    size_t end = min((size_t)span.end, wcslen(wide)), start = min((size_t)span.start, end);
    char *text = wide_to_text_counted(wide + start, end - start);
    free(wide);
    free(whole);
    return text;
}

static bool ends_in_half_a_pair(const char *text)
{
    size_t length = strlen(text);
    return length >= 3 && text_equal(text + length - 3, "\xEF\xBF\xBD");
}

char *win32_read_rich_selection(struct link *link, struct element *edit)
{
    (void)edit;
    struct text_span span = selected_span(link);
    struct buffer text = {0};
    buffer_add(&text, "");
    if (!IsWindowUnicode(link->window))
        link_refuse(link, "This rich edit is of an old kind, which gives no Unicode text.");
    span.end = min(span.end, span.start + VALUE_MAX_CHARACTERS);
    while (span.start < span.end && !link->failed) {
        int end = min(span.end, span.start + LINK_TEXT_LENGTH - 1);
        link_ask(link, EM_GETTEXTRANGE, 0, link_put(link, "iip", (int64_t[]){span.start, end, link_text_room(link)}));
        char *piece = link_get_text(link, link_text_room(link));
        if (piece && end < span.end && ends_in_half_a_pair(piece)) {
            piece[strlen(piece) - 3] = '\0';
            end--;
        }
        buffer_add(&text, piece ? piece : "");
        free(piece);
        span.start = end;
    }
    return buffer_take(&text);
}
