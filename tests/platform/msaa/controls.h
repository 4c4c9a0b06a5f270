/* What Windows says about its standard controls, after "User Interface Element Reference" in Microsoft's pages. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <windows.h>

#include <ole2.h>

#include <oleacc.h>

enum {
    CONTROL_NAME_LENGTH = 512
};

#define E_ELEMENT_GONE ((HRESULT)0x80040201)
#define E_CALL_TIMED_OUT ((HRESULT)0x80131505)

/* The first message that fails leaves its error in `result`, and no more are sent. */
struct control {
    HWND window;
    LONG style;
    const struct control_class *class;
    int64_t deadline;
    HRESULT result;
};

/* A control, or one of its numbered children. */
struct control_facts {
    long role, state;
    RECT bounds;
    wchar_t name[CONTROL_NAME_LENGTH];
    const wchar_t *action;
};

/* Every function but `describe` may be NULL. A child's number starts at 1, and 0 is the control itself. */
struct control_class {
    const wchar_t *name;
    void (*describe)(struct control *control, long child, struct control_facts *facts);
    long (*count)(struct control *control);
    long (*selected)(struct control *control);
    BSTR (*value)(struct control *control);
    void (*set_value)(struct control *control, const wchar_t *text);
    void (*do_default)(struct control *control, long child);
    void (*select)(struct control *control, long child);
};

/* False unless the window is a standard control, or a superclass of one. */
bool control_open(struct control *control, HWND window, int64_t deadline);
struct control_facts control_describe(struct control *control, long child);
long control_count(struct control *control);
HWND control_focused_window(void);

/* For the classes. */
extern const struct control_class simple_classes[], item_classes[];
LRESULT control_send(struct control *control, UINT message, WPARAM wparam, LPARAM lparam);
BSTR control_text(struct control *control);
void control_name_from_caption(HWND window, struct control_facts *facts);
void control_name_from_label(HWND window, struct control_facts *facts);
void control_set_bounds(const struct control *control, RECT client, struct control_facts *facts);

/* Sends a message whose record lives in the control's process. `text`, if given, is a pointer field of the record. */
LRESULT control_exchange(struct control *control, UINT message, WPARAM wparam, void *record, size_t size,
                         wchar_t **text, wchar_t name[CONTROL_NAME_LENGTH]);
