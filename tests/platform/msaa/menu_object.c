/* The accessible objects of menus. Each item is an object, and its one child is its submenu, open or closed. */
#include <initguid.h>

#include "tests/platform/msaa/menus.h"
#include "tests/platform/msaa/objects.h"

#include "common/base/memory.h"
#include "common/win/clock.h"

#include <stdlib.h>

struct menu_object {
    struct described base;
    volatile LONG references;
    IAccessible *parent; /* NULL for the window's own menu */
    HWND window;
    HMENU handle; /* NULL for the window's own menu and its items */
    long item;    /* 0 for the menu itself */
};

#define SELF ((struct menu_object *)self)

static IAccessible *new_object(IAccessible *parent, HWND window, HMENU handle, long item);

/* The menu that holds the object or its child, which the caller frees, and the number of that entry in it. */
static HRESULT reach(IAccessible *self, VARIANT child, struct menu **menu, long *entry)
{
    *menu = NULL;
    *entry = 0;
    if (V_VT(&child) != VT_I4 || V_I4(&child) < 0)
        return E_INVALIDARG;
    int64_t deadline = clock_now() + PATIENCE_MS;
    HRESULT result = menu_read(SELF->window, SELF->handle, deadline, menu);
    if (FAILED(result) || SELF->item > (*menu)->count)
        return FAILED(result) && result != E_ELEMENT_GONE ? result : CO_E_OBJNOTCONNECTED;
    if (!SELF->item || V_I4(&child) == CHILDID_SELF) {
        *entry = SELF->item ? SELF->item : V_I4(&child);
        return *entry <= (*menu)->count ? S_OK : E_INVALIDARG;
    }
    HMENU submenu = (*menu)->entries[SELF->item].submenu;
    if (!submenu || V_I4(&child) != 1)
        return E_INVALIDARG;
    free(*menu);
    return menu_read(SELF->window, submenu, deadline, menu);
}

static HRESULT describe(IAccessible *self, VARIANT child, struct menu_entry *facts)
{
    struct menu *menu;
    long entry;
    HRESULT result = reach(self, child, &menu, &entry);
    *facts = SUCCEEDED(result) ? menu->entries[entry] : (struct menu_entry){0};
    free(menu);
    return result;
}

static HRESULT describe_as_control(IAccessible *self, VARIANT child, struct control_facts *facts)
{
    struct menu_entry entry;
    HRESULT result = describe(self, child, &entry);
    *facts = (struct control_facts){entry.role, entry.state, entry.bounds, .action = menu_default_action(&entry)};
    lstrcpynW(facts->name, entry.name, CONTROL_NAME_LENGTH);
    return result;
}

static VARIANT child_id(long id)
{
    VARIANT child = {0};
    give_number(&child, S_OK, id);
    return child;
}

static HRESULT give_item(VARIANT *out, IAccessible *menu, long item)
{
    const struct menu_object *holder = (const struct menu_object *)menu;
    V_VT(out) = VT_DISPATCH;
    V_DISPATCH(out) = (IDispatch *)new_object(menu, holder->window, holder->handle, item);
    return S_OK;
}

static HRESULT WINAPI get_shortcut(IAccessible *self, VARIANT child, BSTR *out)
{
    struct menu_entry facts;
    HRESULT result = describe(self, child, &facts);
    const wchar_t key[] = {facts.access_key, L'\0'};
    return give_text(out, result, facts.role == ROLE_SYSTEM_MENUBAR ? L"Alt" : key);
}

static HRESULT WINAPI get_child_count(IAccessible *self, LONG *out)
{
    struct menu *menu;
    long entry;
    HRESULT result = reach(self, child_id(CHILDID_SELF), &menu, &entry);
    *out = 0;
    if (SUCCEEDED(result))
        *out = entry ? menu->entries[entry].submenu != NULL : menu->count;
    free(menu);
    return result;
}

static HRESULT WINAPI get_child(IAccessible *self, VARIANT child, IDispatch **out)
{
    struct menu_entry facts;
    *out = NULL;
    if (V_VT(&child) != VT_I4 || V_I4(&child) == CHILDID_SELF)
        return E_INVALIDARG;
    HRESULT result = describe(self, SELF->item ? child_id(CHILDID_SELF) : child, &facts);
    if (FAILED(result))
        return result;
    if (!SELF->item)
        *out = (IDispatch *)new_object(self, SELF->window, SELF->handle, V_I4(&child));
    else if (facts.submenu && V_I4(&child) == 1)
        *out = (IDispatch *)new_object(self, SELF->window, facts.submenu, 0);
    return *out ? S_OK : E_INVALIDARG;
}

static HRESULT WINAPI get_parent(IAccessible *self, IDispatch **out)
{
    if (!SELF->parent)
        return create_standard_object(SELF->window, OBJID_WINDOW, &IID_IDispatch, (void **)out);
    return IAccessible_QueryInterface(SELF->parent, &IID_IDispatch, (void **)out);
}

static HRESULT WINAPI do_default_action(IAccessible *self, VARIANT child)
{
    struct menu *menu;
    long entry;
    HRESULT result = reach(self, child, &menu, &entry);
    if (SUCCEEDED(result) && !menu_press(menu, entry))
        result = DISP_E_MEMBERNOTFOUND;
    free(menu);
    return result;
}

static HRESULT WINAPI hit_test(IAccessible *self, LONG x, LONG y, VARIANT *out)
{
    struct menu *menu;
    long own;
    HRESULT result = reach(self, child_id(CHILDID_SELF), &menu, &own);
    long hit = SUCCEEDED(result) ? menu_entry_at(menu, (POINT){x, y}) : -1;
    free(menu);
    V_VT(out) = VT_EMPTY;
    if (FAILED(result))
        return result;
    if (hit == own)
        return give_number(out, S_OK, CHILDID_SELF);
    return !own && hit > 0 ? give_item(out, self, hit) : S_FALSE;
}

static HRESULT WINAPI get_focus(IAccessible *self, VARIANT *out)
{
    struct menu *menu;
    long own, focused = -1;
    HRESULT result = reach(self, child_id(CHILDID_SELF), &menu, &own);
    for (long item = 1; SUCCEEDED(result) && item <= menu->count; item++)
        if (menu->entries[item].state & STATE_SYSTEM_FOCUSED)
            focused = item;
    free(menu);
    V_VT(out) = VT_EMPTY;
    if (FAILED(result))
        return result;
    if (focused == own)
        return give_number(out, S_OK, CHILDID_SELF);
    return !own && focused > 0 ? give_item(out, self, focused) : S_FALSE;
}

static ULONG WINAPI add_reference(IAccessible *self)
{
    return (ULONG)InterlockedIncrement(&SELF->references);
}

static ULONG WINAPI release(IAccessible *self)
{
    LONG left = InterlockedDecrement(&SELF->references);
    if (!left) {
        if (SELF->parent)
            IAccessible_Release(SELF->parent);
        free(self);
    }
    return (ULONG)left;
}

static HRESULT WINAPI query(IAccessible *self, REFIID iid, void **out)
{
    bool known = IsEqualIID(iid, &IID_IUnknown) || IsEqualIID(iid, &IID_IDispatch) || IsEqualIID(iid, &IID_IAccessible);
    *out = known ? self : NULL;
    if (!known)
        return E_NOINTERFACE;
    add_reference(self);
    return S_OK;
}

/* The methods that it lacks: name, the statement that empties the answer, parameters. */
#define LACKING(X)                                                                                                     \
    X(GetTypeInfoCount, *a = 0, UINT * a)                                                                              \
    X(GetTypeInfo, ((void)a, (void)b, *c = NULL), UINT a, LCID b, ITypeInfo **c)                                       \
    X(GetIDsOfNames, ((void)a, (void)b, (void)c, (void)d, *e = DISPID_UNKNOWN), REFIID a, LPOLESTR *b, UINT c, LCID d, \
      DISPID *e)                                                                                                       \
    X(Invoke, ((void)a, (void)b, (void)c, (void)d, (void)e, (void)f, (void)g, (void)h), DISPID a, REFIID b, LCID c,    \
      WORD d, DISPPARAMS *e, VARIANT *f, EXCEPINFO *g, UINT *h)                                                        \
    X(get_accValue, ((void)a, *b = NULL), VARIANT a, BSTR *b)                                                          \
    X(get_accDescription, ((void)a, *b = NULL), VARIANT a, BSTR *b)                                                    \
    X(get_accHelp, ((void)a, *b = NULL), VARIANT a, BSTR *b)                                                           \
    X(get_accHelpTopic, (*a = NULL, (void)b, *c = 0), BSTR *a, VARIANT b, LONG *c)                                     \
    X(get_accSelection, V_VT(a) = VT_EMPTY, VARIANT * a)                                                               \
    X(accSelect, ((void)a, (void)b), LONG a, VARIANT b)                                                                \
    X(accNavigate, ((void)a, (void)b, V_VT(c) = VT_EMPTY), LONG a, VARIANT b, VARIANT *c)                              \
    X(put_accName, ((void)a, (void)b), VARIANT a, BSTR b)                                                              \
    X(put_accValue, ((void)a, (void)b), VARIANT a, BSTR b)

#define DEFINE(name, statement, ...)                                                                                   \
    static HRESULT WINAPI lacking_##name(IAccessible *self, __VA_ARGS__)                                               \
    {                                                                                                                  \
        (void)self;                                                                                                    \
        statement;                                                                                                     \
        return DISP_E_MEMBERNOTFOUND;                                                                                  \
    }
#define LIST(name, ...) .name = lacking_##name,
LACKING(DEFINE)

static IAccessibleVtbl methods = {.QueryInterface = query,
                                  .AddRef = add_reference,
                                  .Release = release,
                                  .get_accParent = get_parent,
                                  .get_accChildCount = get_child_count,
                                  .get_accChild = get_child,
                                  .get_accName = described_name,
                                  .get_accRole = described_role,
                                  .get_accState = described_state,
                                  .get_accKeyboardShortcut = get_shortcut,
                                  .get_accFocus = get_focus,
                                  .get_accDefaultAction = described_default_action,
                                  .accLocation = described_location,
                                  .accHitTest = hit_test,
                                  .accDoDefaultAction = do_default_action,
                                  LACKING(LIST)};

static IAccessible *new_object(IAccessible *parent, HWND window, HMENU handle, long item)
{
    struct menu_object *made = memory_new(1, sizeof *made);
    *made = (struct menu_object){{{&methods}, describe_as_control}, 1, parent, window, handle, item};
    if (parent)
        add_reference(parent);
    return &made->base.interface_;
}

bool menu_object_exists(HWND window, LONG id)
{
    return id == OBJID_MENU ? menu_has_bar(window) : id == OBJID_CLIENT && menu_is_popup(window);
}

HRESULT menu_object_new(HWND window, REFIID iid, void **out)
{
    IAccessible *made = new_object(NULL, window, NULL, 0);
    HRESULT result = query(made, iid, out);
    release(made);
    return result;
}
