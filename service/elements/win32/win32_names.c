#include "service/elements/win32/win32_names.h"

#include "common/base/text.h"
#include "common/win/wide.h"
#include "service/elements/win32/win32_basic.h"
#include "service/elements/win32/win32_classes.h"
#include "service/elements/win32/win32_lists.h"
#include "service/elements/win32/win32_msaa.h"

#include <stdlib.h>
#include <string.h>

enum {
    CAPTION_LENGTH = 4096
};

static char *caption_of(HWND window)
{
    wchar_t caption[CAPTION_LENGTH];
    int length = InternalGetWindowText(window, caption, CAPTION_LENGTH);
    return length > 0 ? wide_to_text_counted(caption, (size_t)length) : NULL;
}

/* The text that names a control, ampersands and all. */
static char *marked_name(const struct node *node)
{
    if (!node->kind->labelled || !(node->style & WS_CHILD))
        return node->kind->unnamed || node->kind->labelled ? NULL : caption_of(node->window);

    /* The parts of a combo box share its label. */
    for (HWND control = node->window;;) {
        HWND label = GetWindow(control, GW_HWNDPREV);
        if (win32_kind_of(label) == &kind_static)
            return caption_of(label);
        control = GetParent(control);
        const struct kind *outer = win32_kind_of(control);
        if (outer != &kind_combo_box && outer != &kind_combo_frame)
            return NULL;
    }
}

char *win32_name(const struct node *node)
{
    bool literal = node->kind == &kind_other || (node->kind == &kind_static && (node->style & SS_NOPREFIX));
    char *name = marked_name(node);
    if (!literal)
        win32_strip_mnemonic(name);
    return name;
}

/* Windows Forms answers WM_GETCONTROLNAME with a control's Name, which is how UI Automation learns it too. */
char *win32_automation_id(struct link *link, const struct element *element)
{
    if (element->toolkit == TOOLKIT_FORMS) {
        link_put(link, "", NULL);
        link_ask(link, RegisterWindowMessageW(L"WM_GETCONTROLNAME"), LINK_TEXT_LENGTH, link_text_room(link));
        char *name = link_get_text(link, link_text_room(link));
        if (name)
            return name;
    }
    /* Every label of a dialog template has the id -1, in 16 bits or in 32. */
    int id = element->handle == element->window ? 0 : GetDlgCtrlID(element->handle);
    return id && id != -1 && id != 0xFFFF ? text_format("%d", id) : NULL;
}

char *win32_access_key(const struct node *node)
{
    char *name = node->is_item || node->kind == &kind_other ? NULL : marked_name(node), *key = NULL;
    for (const char *at = name; !key && at && (at = strchr(at, '&')) != NULL && at[1]; at += 2) {
        const char *end = at + 1;
        if (text_next(&end) != '&')
            key = text_format("Alt+%.*s", (int)(end - at - 1), at + 1);
    }
    free(name);
    return key;
}
