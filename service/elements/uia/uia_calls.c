#include "service/elements/uia/uia_calls.h"

#include "common/win/clock.h"
#include "common/win/wide.h"

#include <stdlib.h>

enum {
    SHORTEST_TIMEOUT_MS = 50,
    LONGEST_TIMEOUT_MS = 24 * 60 * 60 * 1000
};

struct uia *uia_begin(struct provider *provider, DWORD at_most_ms)
{
    struct uia *uia = CONTAINING_RECORD(provider, struct uia, provider);
    provider_pace(provider);
    DWORD timeout = min(clock_until(provider->deadline), at_most_ms ? at_most_ms : LONGEST_TIMEOUT_MS);
    timeout = max(timeout, SHORTEST_TIMEOUT_MS);
    if (timeout != uia->timeout) {
        uia->timeout = timeout;
        TRACED(IUIAutomation2_put_ConnectionTimeout(uia->automation, timeout));
        TRACED(IUIAutomation2_put_TransactionTimeout(uia->automation, timeout));
    }
    return uia;
}

bool uia_fail(HRESULT result, struct error *error)
{
    if (result == UIA_TIMED_OUT || result == HRESULT_FROM_WIN32(ERROR_TIMEOUT))
        return element_fail_not_responding(error);
    if (result == UIA_ELEMENT_GONE || result == RPC_E_DISCONNECTED || result == CO_E_OBJNOTCONNECTED ||
        result == HRESULT_FROM_WIN32(RPC_S_SERVER_UNAVAILABLE) ||
        result == HRESULT_FROM_WIN32(ERROR_INVALID_WINDOW_HANDLE))
        return element_fail_stale(error);
    if (result == UIA_NOT_ENABLED)
        return error_set(error, ERR_ELEMENT_DISABLED, "The element is disabled.");
    wide_fail(error, ERR_INTERNAL, (DWORD)result, "UI Automation failed");
    return error_hint(error, "Try again. If it fails again, try --provider win32, or use the mouse and the keys.");
}

bool uia_check(HRESULT result, struct error *error)
{
    if (FAILED(result))
        return uia_fail(result, error);
    return true;
}

char *uia_take_text(BSTR text)
{
    char *converted = wide_to_text(text);
    SysFreeString(text);
    return converted;
}

BSTR uia_make_text(const char *text)
{
    wchar_t *wide = wide_from_text(text);
    BSTR made = SysAllocString(wide);
    free(wide);
    if (!made)
        abort();
    return made;
}

int uia_length(IUIAutomationElementArray *array)
{
    int length = 0;
    if (array)
        TRACED(IUIAutomationElementArray_get_Length(array, &length));
    return length;
}

IUIAutomationElement *uia_item(IUIAutomationElementArray *array, int index)
{
    IUIAutomationElement *item = NULL;
    if (array)
        TRACED(IUIAutomationElementArray_GetElement(array, index, &item));
    return item;
}

int uia_current_number(struct provider *provider, IUIAutomationElement *native, PROPERTYID property)
{
    VARIANT value = {0};
    uia_begin(provider, 0);
    TRACED(IUIAutomationElement_GetCurrentPropertyValue(native, property, &value));
    int number = V_VT(&value) == VT_I4 ? V_I4(&value) : V_VT(&value) == VT_BOOL && V_BOOL(&value);
    VariantClear(&value);
    return number;
}
