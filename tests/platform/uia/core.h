/* The tree that both sides share, and the requests that cross between them. */
#pragma once

#include "common/base/memory.h"
#include "common/win/clock.h"
#include "common/win/wide.h"
#include "tests/platform/uia/counters.h"

#include <ole2.h>
#include <stdlib.h>
#include <string.h>
#include <uiautomation.h>

#define E_GONE ((HRESULT)UIA_E_ELEMENTNOTAVAILABLE)
#define E_TIMED_OUT ((HRESULT)UIA_E_TIMEOUT)
#define E_UNSUPPORTED ((HRESULT)UIA_E_NOTSUPPORTED)

extern struct uia_counters *counters;
extern HWND server_window;

/* An element. Without a server it is a plain window; without a window it is nothing. */
struct node {
    HWND server, window;
    int64_t object;     /* the provider's number in its process; 0 for the window's root */
    int part;           /* a standard control's numbered child, or below 0 a part of the window's frame */
    BOOL in_popup_menu; /* the window is a popup menu, and a part is one of its items */
};

enum frame_part {
    PART_MENU_BAR = -7, /* its items count down from here */
    PART_CLOSE,
    PART_MAXIMIZE,
    PART_MINIMIZE,
    PART_SYSTEM_ITEM,
    PART_SYSTEM_MENU,
    PART_TITLE_BAR
};

static inline bool node_is_window(struct node node)
{
    return !node.object && !node.part;
}

static inline bool node_is_menu(struct node node)
{
    return node.in_popup_menu || node.part <= PART_MENU_BAR;
}

static inline bool node_is_remote(struct node node)
{
    return node.server && node.server != server_window;
}

/* value.c: values travel, are cached and are compared as a header and bytes. */

enum value_type {
    VALUE_NONE, /* not supported */
    VALUE_MIXED,
    VALUE_ERROR, /* the HRESULT that the provider gave for it */
    VALUE_INT,
    VALUE_BOOL,
    VALUE_REAL,
    VALUE_TEXT,
    VALUE_INTS,
    VALUE_REALS,
    VALUE_NODE,
    VALUE_NODES,
    VALUE_BYTES
};

struct value {
    enum value_type type;
    uint32_t size;
};

void value_put(struct buffer *out, enum value_type type, const void *bytes, size_t size);
void value_put_int(struct buffer *out, int number);
void value_put_bool(struct buffer *out, bool flag);
void value_put_real(struct buffer *out, double number);
void value_put_rect(struct buffer *out, RECT bounds);
void value_put_text(struct buffer *out, const wchar_t *text);
void value_put_variant(struct buffer *out, const VARIANT *variant);
const struct value *value_next(const struct value *value);
int value_int(const struct value *value);
void value_to_variant(const struct value *value, VARIANT *variant); /* all but nodes */
const struct value *value_or_default(const struct value *value, PROPERTYID property);
IUnknown *value_reserved(enum value_type type);

static inline const void *value_bytes(const struct value *value)
{
    return value + 1;
}

static inline const struct value *value_first(const struct buffer *buffer)
{
    return (const struct value *)buffer->data;
}

/* properties.c */

struct pattern_facts {
    PATTERNID pattern;
    PROPERTYID available;
    const IID *provider, *client;
};
const struct pattern_facts *pattern_facts(PATTERNID pattern, PROPERTYID or_available);
IUnknown *provider_pattern(IRawElementProviderSimple *provider, PATTERNID pattern);
HRESULT provider_property(IRawElementProviderSimple *provider, struct node node, PROPERTYID id, struct buffer *out);

/* Requests */

enum operation {
    OP_PROPERTY, /* id */
    OP_STEP,     /* id: a direction in the raw view */
    OP_NAVIGATE, /* id: a direction, asked of the provider alone */
    OP_FETCH,    /* a cache request */
    OP_WALK,     /* id: a direction or WALK_NORMALIZE; a cache request and a view */
    OP_FIND,     /* id: a scope; whole[0]: only the first; a cache request and a condition */
    OP_AT_POINT, /* real; a cache request */
    OP_FOCUSED,  /* a cache request */
    OP_ADVISE,   /* id: an event; whole[0]: a handler was added, not removed; VALUE_INTS of its properties */
    OP_CALL      /* id: a pattern, or 0 for SetFocus; method; one value */
};

enum {
    WALK_NORMALIZE = 100,
    CHANNEL_SIZE = 128 << 20 /* the largest answer */
};

/* A method is named by its place in the provider's interface. */
#define METHOD(interface, name) ((int)(offsetof(interface##Vtbl, name) / sizeof(void *)))

struct request {
    enum operation operation;
    struct node node;
    int id, method, whole[2];
    double real[2];
    int64_t range; /* a text range, by its number */
    bool auto_focus;
    DWORD connection_timeout;
    int64_t deadline;
};

/* A condition is VALUE_BYTES holding its kind, and then: the operands; or a property, flags and a value.
 * A cache request is three values: VALUE_INTS of scope and mode, VALUE_INTS of property and pattern ids, a filter.
 * A fetched element is its node, a VALUE_BOOL and then its properties if true, and a VALUE_BOOL and then its
 * children if true. VALUE_NONE ends a list of elements. */

/* tree.c: answers a request in this process. */
HRESULT tree_answer(const struct request *request, const struct value *arguments, struct buffer *out);

/* steps.c: the raw view. After a failure, `result` keeps it and every step leads nowhere. */
struct route {
    const struct request *request;
    HRESULT result;
};
struct node route_step(struct route *route, struct node node, enum NavigateDirection direction);
struct node route_navigate(struct route *route, struct node node, enum NavigateDirection direction);

/* merge.c: one element out of all its providers. */
HRESULT merged_property(struct node node, PROPERTYID id, const struct request *request, struct buffer *out);
HRESULT merged_call(const struct request *request, const struct value *argument, struct buffer *out);

/* transport.c: answers it wherever its node lives. */
HRESULT transport_ask(const struct request *request, const struct value *arguments, size_t size, struct buffer *out);
HRESULT transport_send(HWND window, UINT message, WPARAM wparam, LPARAM lparam, int64_t deadline, LRESULT *result);
LRESULT transport_serve(WPARAM pid, LPARAM serial);

/* The client has done with a node that an answer or an event gave it. The application hears with the next request. */
void transport_release(struct node node);

/* objects.c */

struct known_object {
    IUnknown *object;
    int64_t number; /* never used twice */
    int holders;
    HWND window; /* its own, or its fragment root's; NULL until that is asked */
    bool hosted; /* the window is its own */
    struct known_object *next_by_object, *next_by_number;
};

struct known_object *objects_add(IUnknown *object); /* valid until the application runs again */
int64_t objects_keep(IUnknown *object);             /* for good */
IUnknown *objects_find(int64_t number);
void objects_forget(IUnknown *object);
void objects_count_holders(int64_t number, int change); /* forgets one that has none left */
int64_t objects_next_number(void);
void objects_forget_unheld(int64_t first_number);

/* server.c */
IRawElementProviderSimple *server_provider(struct node node); /* borrowed; NULL once it is gone */
struct node server_node(void *provider, HWND window);         /* releases the provider, which may be NULL */
HRESULT server_advise(const struct request *request, const struct value *properties);

#define SERVER_PROPERTY L"UiaStandInServer"
#define LISTENER_CLASS L"UiaStandInListener"

/* windows.c: what the system says about a window by itself. */
HRESULT window_node(HWND window, const struct request *request, struct node *node);
HWND window_step(HWND window, enum NavigateDirection direction);
HRESULT window_property(HWND window, PROPERTYID id, const struct request *request, struct buffer *out);
HWND window_focused(void);
void window_focus(HWND window);

/* frame.c: the title bar, and the Window, Transform and Scroll patterns. A call that it lacks is E_UNSUPPORTED. */
bool frame_has_title_bar(HWND window);
int frame_step(HWND window, int part, enum NavigateDirection direction); /* 0 outside the title bar */
void frame_property(struct node node, PROPERTYID id, struct buffer *out);
HRESULT frame_call(const struct request *request);

/* menu.c: menu bars, popup menus and their items. */
struct node menu_step(struct route *route, struct node node, enum NavigateDirection direction); /* within one menu */
struct node menu_node_at(struct route *route, struct node window);
HRESULT menu_property(struct node node, PROPERTYID id, const struct request *request, struct buffer *out);
HRESULT menu_call(const struct request *request);
void menu_forget(void); /* at the end of a request */

/* proxy.c: the standard controls. */
int proxy_count(HWND window, const struct request *request, HRESULT *result);
int proxy_part_at(HWND window, const struct request *request);
HRESULT proxy_property(struct node node, PROPERTYID id, const struct request *request, struct buffer *out);
HRESULT proxy_call(const struct request *request, const struct value *argument);

/* calls.c */
HRESULT provider_call(IRawElementProviderSimple *provider, const struct request *request, const struct value *argument,
                      struct buffer *out);
HRESULT provider_set_focus(IRawElementProviderSimple *provider, HWND window);
