/* The standard controls whose parts are fixed. */
#include "tests/platform/msaa/controls.h"

#include <commctrl.h>
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>

static void describe_button(struct control *control, long child, struct control_facts *facts)
{
    (void)child;
    LONG type = control->style & BS_TYPEMASK;
    bool box = type == BS_CHECKBOX || type == BS_AUTOCHECKBOX || type == BS_3STATE || type == BS_AUTO3STATE;
    bool radio = type == BS_RADIOBUTTON || type == BS_AUTORADIOBUTTON;
    LRESULT check = box || radio ? control_send(control, BM_GETCHECK, 0, 0) : BST_UNCHECKED;
    control_name_from_caption(control->window, facts);
    facts->role = ROLE_SYSTEM_PUSHBUTTON;
    facts->action = L"Press";
    if (box || radio) {
        facts->role = box ? ROLE_SYSTEM_CHECKBUTTON : ROLE_SYSTEM_RADIOBUTTON;
        facts->action = box && check == BST_CHECKED ? L"Uncheck" : L"Check";
    }
    if (check != BST_UNCHECKED)
        facts->state |= check == BST_CHECKED ? STATE_SYSTEM_CHECKED : STATE_SYSTEM_MIXED;
    if (type == BS_GROUPBOX) {
        facts->role = ROLE_SYSTEM_GROUPING;
        facts->action = NULL;
        facts->state &= ~STATE_SYSTEM_FOCUSABLE;
    }
}

static void click_button(struct control *control, long child)
{
    (void)child;
    PostMessageW(control->window, BM_CLICK, 0, 0);
}

static void describe_static(struct control *control, long child, struct control_facts *facts)
{
    (void)child;
    LONG type = control->style & SS_TYPEMASK;
    facts->role = type == SS_ICON || type == SS_BITMAP ? ROLE_SYSTEM_GRAPHIC : ROLE_SYSTEM_STATICTEXT;
    facts->state = (facts->state & ~STATE_SYSTEM_FOCUSABLE) | STATE_SYSTEM_READONLY;
    if (facts->role == ROLE_SYSTEM_STATICTEXT)
        control_name_from_caption(control->window, facts);
}

static void describe_edit(struct control *control, long child, struct control_facts *facts)
{
    (void)child;
    facts->role = ROLE_SYSTEM_TEXT;
    control_name_from_label(control->window, facts);
    if (control->style & ES_READONLY)
        facts->state |= STATE_SYSTEM_READONLY;
    if (control->style & ES_PASSWORD)
        facts->state |= STATE_SYSTEM_PROTECTED;
}

static BSTR edit_value(struct control *control)
{
    if (!(control->style & ES_PASSWORD))
        return control_text(control);
    control->result = E_ACCESSDENIED;
    return NULL;
}

/* No user typed it, so the edit is not marked as modified. */
static void set_text(struct control *control, const wchar_t *text)
{
    control_send(control, WM_SETTEXT, 0, (LPARAM)text);
}

static long three_parts(struct control *control)
{
    (void)control;
    return 3;
}

static long two_parts(struct control *control)
{
    (void)control;
    return 2;
}

static void describe_combo(struct control *control, long child, struct control_facts *facts)
{
    COMBOBOXINFO info = {.cbSize = sizeof info};
    GetComboBoxInfo(control->window, &info);
    bool open = control_send(control, CB_GETDROPPEDSTATE, 0, 0);
    control_name_from_label(control->window, facts);
    if (child == CHILDID_SELF) {
        facts->role = ROLE_SYSTEM_COMBOBOX;
        facts->state |= open ? STATE_SYSTEM_EXPANDED : STATE_SYSTEM_COLLAPSED;
    } else if (child == 1) {
        facts->role = ROLE_SYSTEM_STATICTEXT;
        control_set_bounds(control, info.rcItem, facts);
    } else {
        facts->role = ROLE_SYSTEM_PUSHBUTTON;
        facts->action = open ? L"Close" : L"Open";
        wcscpy(facts->name, facts->action);
        control_set_bounds(control, info.rcButton, facts);
    }
}

static void drop_combo(struct control *control, long child)
{
    (void)child;
    control_send(control, CB_SHOWDROPDOWN, !control_send(control, CB_GETDROPPEDSTATE, 0, 0), 0);
}

static BSTR number_text(const wchar_t *format, int number)
{
    wchar_t text[16];
    swprintf(text, ARRAYSIZE(text), format, number);
    return SysAllocString(text);
}

static void describe_trackbar(struct control *control, long child, struct control_facts *facts)
{
    static const wchar_t *const names[] = {L"Page left", L"Position", L"Page right"};
    RECT thumb = {0}, part;
    facts->role = child == 2 ? ROLE_SYSTEM_INDICATOR : ROLE_SYSTEM_PUSHBUTTON;
    if (child == CHILDID_SELF) {
        facts->role = ROLE_SYSTEM_SLIDER;
        control_name_from_label(control->window, facts);
        return;
    }
    control_exchange(control, TBM_GETTHUMBRECT, 0, &thumb, sizeof thumb, NULL, NULL);
    GetClientRect(control->window, &part);
    const LONG edges[] = {part.left, thumb.left, thumb.right, part.right};
    wcscpy(facts->name, names[child - 1]);
    control_set_bounds(control, (RECT){edges[child - 1], thumb.top, edges[child], thumb.bottom}, facts);
}

/* A slider's value is a percentage of its range. */
static BSTR trackbar_value(struct control *control)
{
    int low = (int)control_send(control, TBM_GETRANGEMIN, 0, 0);
    int high = (int)control_send(control, TBM_GETRANGEMAX, 0, 0);
    return number_text(L"%d", MulDiv((int)control_send(control, TBM_GETPOS, 0, 0) - low, 100, max(high - low, 1)));
}

/* The thumb moves, and the application is not told. */
static void set_trackbar(struct control *control, const wchar_t *text)
{
    int low = (int)control_send(control, TBM_GETRANGEMIN, 0, 0);
    int high = (int)control_send(control, TBM_GETRANGEMAX, 0, 0);
    control_send(control, TBM_SETPOS, TRUE, low + MulDiv(_wtoi(text), high - low, 100));
}

static void describe_progress(struct control *control, long child, struct control_facts *facts)
{
    (void)child;
    facts->role = ROLE_SYSTEM_PROGRESSBAR;
    facts->state = (facts->state & ~STATE_SYSTEM_FOCUSABLE) | STATE_SYSTEM_READONLY;
    control_name_from_label(control->window, facts);
}

static BSTR progress_value(struct control *control)
{
    int low = (int)control_send(control, PBM_GETRANGE, TRUE, 0);
    int high = (int)control_send(control, PBM_GETRANGE, FALSE, 0);
    return number_text(L"%d%%", MulDiv((int)control_send(control, PBM_GETPOS, 0, 0) - low, 100, max(high - low, 1)));
}

static void describe_spinner(struct control *control, long child, struct control_facts *facts)
{
    RECT half;
    facts->role = child ? ROLE_SYSTEM_PUSHBUTTON : ROLE_SYSTEM_SPINBUTTON;
    if (child == CHILDID_SELF)
        return;
    GetClientRect(control->window, &half);
    half.bottom /= 2;
    OffsetRect(&half, 0, (child - 1) * half.bottom);
    wcscpy(facts->name, child == 1 ? L"More" : L"Less");
    control_set_bounds(control, half, facts);
}

static BSTR spinner_value(struct control *control)
{
    return number_text(L"%d", (int)control_send(control, UDM_GETPOS32, 0, 0));
}

static void describe_date_picker(struct control *control, long child, struct control_facts *facts)
{
    (void)child;
    facts->role = control->style & DTS_UPDOWN ? ROLE_SYSTEM_SPINBUTTON : ROLE_SYSTEM_DROPLIST;
    control_name_from_label(control->window, facts);
}

const struct control_class simple_classes[] = {
    {L"Button", describe_button, .do_default = click_button},
    {L"Static", describe_static},
    {L"Edit", describe_edit, .value = edit_value, .set_value = set_text},
    {L"RichEdit20W", describe_edit, .value = edit_value, .set_value = set_text},
    {L"RichEdit50W", describe_edit, .value = edit_value, .set_value = set_text},
    {L"ComboBox", describe_combo, two_parts, .value = control_text, .set_value = set_text, .do_default = drop_combo},
    {L"msctls_trackbar32", describe_trackbar, three_parts, .value = trackbar_value, .set_value = set_trackbar},
    {L"msctls_progress32", describe_progress, .value = progress_value},
    {L"msctls_updown32", describe_spinner, two_parts, .value = spinner_value},
    {L"SysDateTimePick32", describe_date_picker, .value = control_text},
    {0},
};
