/* Finding an object by its window or by a point. Wine's functions know no menus, and answer for the rest. */
#include <initguid.h>

#include "tests/platform/msaa/menus.h"
#include "tests/platform/msaa/objects.h"

HRESULT WINAPI object_from_window(HWND window, DWORD id, REFIID iid, void **out)
{
    if (!menu_object_exists(window, (LONG)id))
        return FROM_WINE(AccessibleObjectFromWindow)(window, id, iid, out);
    LRESULT own = SendMessageW(window, WM_GETOBJECT, 0, (LPARAM)id);
    return own > 0 ? FROM_WINE(ObjectFromLresult)(own, iid, 0, out) : menu_object_new(window, iid, out);
}

HRESULT WINAPI object_from_point(POINT point, IAccessible **out, VARIANT *child)
{
    HWND window = WindowFromPoint(point);
    IAccessible *menu = NULL;
    VARIANT hit = {0};
    if (menu_may_be_at(window, point) && SUCCEEDED(menu_object_new(window, &IID_IAccessible, (void **)&menu)))
        IAccessible_accHitTest(menu, point.x, point.y, &hit);
    if (V_VT(&hit) == VT_I4) {
        *out = menu;
        return give_number(child, S_OK, CHILDID_SELF);
    }
    if (menu)
        IAccessible_Release(menu);
    if (V_VT(&hit) != VT_DISPATCH)
        return FROM_WINE(AccessibleObjectFromPoint)(point, out, child);
    *out = (IAccessible *)V_DISPATCH(&hit);
    return give_number(child, S_OK, CHILDID_SELF);
}
