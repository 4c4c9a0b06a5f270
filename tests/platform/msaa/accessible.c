/* CreateStdAccessibleObject for the standard controls. Wine's object knows none of them, and answers for the rest. */
#include <initguid.h>

#include "tests/platform/msaa/objects.h"

#include "common/base/memory.h"
#include "common/win/clock.h"

#include <stdlib.h>

struct accessible {
    struct described base;
    volatile LONG references;
    IAccessible *plain;
    HWND window;
};

#define SELF ((struct accessible *)self)

static struct control control_of(IAccessible *self)
{
    struct control control;
    control_open(&control, SELF->window, clock_now() + PATIENCE_MS);
    return control;
}

/* Fills `control`, and checks that it still has that child. */
static HRESULT reach(IAccessible *self, VARIANT child, struct control *control)
{
    *control = control_of(self);
    if (!control->class)
        return CO_E_OBJNOTCONNECTED;
    if (V_VT(&child) != VT_I4 || V_I4(&child) < 0)
        return E_INVALIDARG;
    return V_I4(&child) == CHILDID_SELF || V_I4(&child) <= control_count(control) ? S_OK : E_INVALIDARG;
}

static HRESULT describe(IAccessible *self, VARIANT child, struct control_facts *facts)
{
    struct control control;
    HRESULT result = reach(self, child, &control);
    *facts = SUCCEEDED(result) ? control_describe(&control, V_I4(&child)) : (struct control_facts){0};
    return FAILED(result) ? result : control.result;
}

static HRESULT WINAPI get_child_count(IAccessible *self, LONG *out)
{
    struct control control = control_of(self);
    *out = control.class ? control_count(&control) : 0;
    return control.result;
}

static HRESULT WINAPI get_child(IAccessible *self, VARIANT child, IDispatch **out)
{
    struct control control;
    HRESULT result = reach(self, child, &control);
    *out = NULL;
    return FAILED(result) ? result : S_FALSE;
}

static HRESULT WINAPI get_value(IAccessible *self, VARIANT child, BSTR *out)
{
    struct control control;
    HRESULT result = reach(self, child, &control);
    *out = NULL;
    if (FAILED(result))
        return result;
    if (!control.class->value || V_I4(&child) != CHILDID_SELF)
        return DISP_E_MEMBERNOTFOUND;
    *out = control.class->value(&control);
    return control.result;
}

static HRESULT WINAPI put_value(IAccessible *self, VARIANT child, BSTR text)
{
    struct control control;
    HRESULT result = reach(self, child, &control);
    if (FAILED(result))
        return result;
    if (!control.class->set_value)
        return DISP_E_MEMBERNOTFOUND;
    control.class->set_value(&control, text ? text : L"");
    return control.result;
}

static HRESULT WINAPI do_default_action(IAccessible *self, VARIANT child)
{
    struct control control;
    HRESULT result = reach(self, child, &control);
    if (FAILED(result))
        return result;
    if (!control_describe(&control, V_I4(&child)).action)
        return DISP_E_MEMBERNOTFOUND;
    control.class->do_default(&control, V_I4(&child));
    return control.result;
}

static HRESULT WINAPI select_child(IAccessible *self, LONG flags, VARIANT child)
{
    struct control control;
    HRESULT result = reach(self, child, &control);
    if (FAILED(result))
        return result;
    if (flags & SELFLAG_TAKEFOCUS)
        SetFocus(control.window);
    if (V_I4(&child) != CHILDID_SELF && control.class->select && (flags & SELFLAG_TAKESELECTION))
        control.class->select(&control, V_I4(&child));
    return control.result;
}

static HRESULT WINAPI get_selection(IAccessible *self, VARIANT *out)
{
    struct control control = control_of(self);
    long child = control.class && control.class->selected ? control.class->selected(&control) : 0;
    V_VT(out) = VT_EMPTY;
    return child > 0 ? give_number(out, S_OK, child) : S_FALSE;
}

static HRESULT WINAPI get_focus(IAccessible *self, VARIANT *out)
{
    V_VT(out) = VT_EMPTY;
    if (control_focused_window() != SELF->window)
        return S_FALSE;
    return get_selection(self, out) == S_OK ? S_OK : give_number(out, S_OK, CHILDID_SELF);
}

static HRESULT WINAPI hit_test(IAccessible *self, LONG x, LONG y, VARIANT *out)
{
    struct control control = control_of(self);
    V_VT(out) = VT_EMPTY;
    for (long child = control.class ? control_count(&control) : -1; child >= CHILDID_SELF; child--) {
        RECT bounds = control_describe(&control, child).bounds;
        if (PtInRect(&bounds, (POINT){x, y}))
            return give_number(out, S_OK, child);
    }
    return S_FALSE;
}

static ULONG WINAPI add_reference(IAccessible *self)
{
    return (ULONG)InterlockedIncrement(&SELF->references);
}

static ULONG WINAPI release(IAccessible *self)
{
    LONG left = InterlockedDecrement(&SELF->references);
    if (!left) {
        IAccessible_Release(SELF->plain);
        free(self);
    }
    return (ULONG)left;
}

static HRESULT WINAPI query(IAccessible *self, REFIID iid, void **out)
{
    if (IsEqualIID(iid, &IID_IOleWindow))
        return IAccessible_QueryInterface(SELF->plain, iid, out);
    bool known = IsEqualIID(iid, &IID_IUnknown) || IsEqualIID(iid, &IID_IDispatch) || IsEqualIID(iid, &IID_IAccessible);
    *out = known ? self : NULL;
    if (!known)
        return E_NOINTERFACE;
    add_reference(self);
    return S_OK;
}

/* The methods that Wine's object answers: name, parameters, arguments. */
#define PASSED_ON(X)                                                                                                   \
    X(GetTypeInfoCount, (IAccessible * self, UINT * a), (SELF->plain, a))                                              \
    X(GetTypeInfo, (IAccessible * self, UINT a, LCID b, ITypeInfo * *c), (SELF->plain, a, b, c))                       \
    X(GetIDsOfNames, (IAccessible * self, REFIID a, LPOLESTR * b, UINT c, LCID d, DISPID * e),                         \
      (SELF->plain, a, b, c, d, e))                                                                                    \
    X(Invoke,                                                                                                          \
      (IAccessible * self, DISPID a, REFIID b, LCID c, WORD d, DISPPARAMS * e, VARIANT * f, EXCEPINFO * g, UINT * h),  \
      (SELF->plain, a, b, c, d, e, f, g, h))                                                                           \
    X(get_accParent, (IAccessible * self, IDispatch * *a), (SELF->plain, a))                                           \
    X(get_accDescription, (IAccessible * self, VARIANT a, BSTR * b), (SELF->plain, a, b))                              \
    X(get_accHelp, (IAccessible * self, VARIANT a, BSTR * b), (SELF->plain, a, b))                                     \
    X(get_accHelpTopic, (IAccessible * self, BSTR * a, VARIANT b, LONG * c), (SELF->plain, a, b, c))                   \
    X(get_accKeyboardShortcut, (IAccessible * self, VARIANT a, BSTR * b), (SELF->plain, a, b))                         \
    X(accNavigate, (IAccessible * self, LONG a, VARIANT b, VARIANT * c), (SELF->plain, a, b, c))                       \
    X(put_accName, (IAccessible * self, VARIANT a, BSTR b), (SELF->plain, a, b))

#define DEFINE(name, parameters, arguments)                                                                            \
    static HRESULT WINAPI passed_##name parameters                                                                     \
    {                                                                                                                  \
        return SELF->plain->lpVtbl->name arguments;                                                                    \
    }
#define LIST(name, parameters, arguments) .name = passed_##name,
PASSED_ON(DEFINE)

static IAccessibleVtbl methods = {.QueryInterface = query,
                                  .AddRef = add_reference,
                                  .Release = release,
                                  .get_accChildCount = get_child_count,
                                  .get_accChild = get_child,
                                  .get_accName = described_name,
                                  .get_accValue = get_value,
                                  .get_accRole = described_role,
                                  .get_accState = described_state,
                                  .get_accFocus = get_focus,
                                  .get_accSelection = get_selection,
                                  .get_accDefaultAction = described_default_action,
                                  .accSelect = select_child,
                                  .accLocation = described_location,
                                  .accHitTest = hit_test,
                                  .accDoDefaultAction = do_default_action,
                                  .put_accValue = put_value,
                                  PASSED_ON(LIST)};

HRESULT WINAPI create_standard_object(HWND window, LONG id, REFIID iid, void **out)
{
    if (menu_object_exists(window, id))
        return menu_object_new(window, iid, out);
    struct control control;
    if (id != OBJID_CLIENT || !control_open(&control, window, 0))
        return FROM_WINE(CreateStdAccessibleObject)(window, id, iid, out);
    IAccessible *plain;
    HRESULT result = FROM_WINE(CreateStdAccessibleObject)(window, id, &IID_IAccessible, (void **)&plain);
    if (FAILED(result))
        return result;
    struct accessible *made = memory_new(1, sizeof *made);
    *made = (struct accessible){{{&methods}, describe}, 1, plain, window};
    result = query(&made->base.interface_, iid, out);
    release(&made->base.interface_);
    return result;
}
