#include "service/elements/win32/win32_classes.h"

#include "common/base/memory.h"
#include "service/elements/win32/win32_bars.h"
#include "service/elements/win32/win32_basic.h"
#include "service/elements/win32/win32_dates.h"
#include "service/elements/win32/win32_lists.h"
#include "service/elements/win32/win32_msaa.h"
#include "service/elements/win32/win32_views.h"

#include <wchar.h>

enum {
    CLASS_INDEX_BASE = 65536,
    NO_INDEX = -1
};

static const struct {
    const wchar_t *name;
    int index; /* its answer to OBJID_QUERYCLASSNAMEIDX */
    const struct kind *kind;
} classes[] = {
    {.name = L"Button", .index = 2, .kind = &kind_button},
    {.name = L"Static", .index = 3, .kind = &kind_static},
    {.name = L"Edit", .index = 4, .kind = &kind_edit},
    {.name = L"ListBox", .index = 0, .kind = &kind_list_box},
    {.name = L"ComboBox", .index = 5, .kind = &kind_combo_box},
    {.name = L"ComboBoxEx32", .index = NO_INDEX, .kind = &kind_combo_frame},
    {.name = L"ComboLBox", .index = NO_INDEX, .kind = &kind_combo_list},
    {.name = L"SysListView32", .index = 19, .kind = &kind_list_view},
    {.name = L"SysHeader32", .index = 17, .kind = &kind_header},
    {.name = L"SysTreeView32", .index = 25, .kind = &kind_tree_view},
    {.name = L"SysTabControl32", .index = 15, .kind = &kind_tabs},
    {.name = L"ToolbarWindow32", .index = 12, .kind = &kind_toolbar},
    {.name = L"msctls_statusbar32", .index = 11, .kind = &kind_status_bar},
    {.name = L"msctls_trackbar32", .index = 18, .kind = &kind_trackbar},
    {.name = L"msctls_progress32", .index = 13, .kind = &kind_progress_bar},
    {.name = L"msctls_updown32", .index = 22, .kind = &kind_spinner},
    {.name = L"SysDateTimePick32", .index = NO_INDEX, .kind = &kind_date_picker},
    {.name = L"RichEdit50W", .index = 28, .kind = &kind_rich_edit},
    {.name = L"RichEditD2DPT", .index = NO_INDEX, .kind = &kind_rich_edit},
    {.name = L"RichEdit20W", .index = NO_INDEX, .kind = &kind_rich_edit},
    {.name = L"RichEdit20A", .index = NO_INDEX, .kind = &kind_rich_edit},
    {.name = L"RichEdit", .index = NO_INDEX, .kind = &kind_rich_edit},
    {.name = L"#32768", .index = NO_INDEX, .kind = &kind_menu},
    {.name = L"#32770", .index = NO_INDEX, .kind = &kind_other},
};

static const struct kind *kind_named(const wchar_t *name)
{
    /* Windows Forms calls its superclasses "WindowsForms10.EDIT.app.0.141b42a". */
    if (wcsncmp(name, L"WindowsForms", 12) == 0 && wcschr(name, L'.'))
        name = wcschr(name, L'.') + 1;
    size_t length = wcscspn(name, L".");
    for (size_t i = 0; i < COUNT_OF(classes); i++)
        if (_wcsnicmp(name, classes[i].name, length) == 0 && !classes[i].name[length])
            return classes[i].kind;
    return NULL;
}

const struct kind *win32_recognize(struct link *link, const wchar_t *class_name, LONG style)
{
    wchar_t base[WIN32_CLASS_LENGTH];
    const struct kind *kind = kind_named(class_name);
    if (!kind && RealGetWindowClassW(link->window, base, WIN32_CLASS_LENGTH))
        kind = kind_named(base);
    if (kind || !(style & WS_CHILD))
        return kind ? kind : &kind_other;

    /* RealGetWindowClass knows only user32's controls. A superclassed common control says what it is when asked. */
    LRESULT answer = link_ask(link, WM_GETOBJECT, 0, OBJID_QUERYCLASSNAMEIDX);
    for (size_t i = 0; i < COUNT_OF(classes); i++)
        if (classes[i].index != NO_INDEX && answer == CLASS_INDEX_BASE + classes[i].index)
            return classes[i].kind;
    return &kind_other;
}

const struct kind *win32_kind_of(HWND window)
{
    wchar_t class_name[WIN32_CLASS_LENGTH];
    return window && RealGetWindowClassW(window, class_name, WIN32_CLASS_LENGTH) ? kind_named(class_name) : NULL;
}
