#include "service/elements/uia/uia_calls.h"

#include "common/base/memory.h"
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

/* Windows has no words for the codes of UI Automation (uiautomationcoreapi.h) or of .NET's exceptions (corerror.h). */
static const char *words_for(DWORD native)
{
    static const struct {
        DWORD code;
        const char *words;
    } known[] = {{0x80040200, "The element is disabled. "},
                 {0x80040201, "The element has gone. "},
                 {0x80040204, "The element does not support that. "},
                 {0x80131502, "The value is out of range. "},
                 {0x80131505, "The application did not answer in time. "},
                 {0x80131509, "That cannot be done in the element's present state. "},
                 {0x80131515, "The element does not support that. "},
                 {0x80131516, "The number is too large or too small. "},
                 {0x80131537, "The value is not in the format that the application expects. "}};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (known[i].code == native)
            return known[i].words;
    return native >> 16 == 0x8013 ? "The application's own code threw an exception. " : NULL;
}

bool uia_fail_with_cause(struct error *error, enum error_code code, HRESULT result, const char *what)
{
    wide_fail(error, code, (DWORD)result, what);
    const char *words = words_for((DWORD)result);
    if (words)
        error_reword(error, "%s: %s(0x%08lX)", what, words, (DWORD)result);
    return false;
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
    uia_fail_with_cause(error, ERR_INTERNAL, result, "UI Automation failed");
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
