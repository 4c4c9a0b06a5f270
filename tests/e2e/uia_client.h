/* For the tests that call UI Automation themselves. It defines the GUIDs, so one file of a program includes it. */
#pragma once

#include "tests/e2e/harness.h"

#include <ole2.h>

#include <initguid.h>

#include "tests/fixtures/drawn/uia_api.h"

#include <oleacc.h>

#define OK(call) assert_int_equal(call, S_OK)
#define RELEASE(object) IUnknown_Release((IUnknown *)(object))

static IUIAutomation2 *automation;

static inline IUIAutomationElement *root_of(const struct fixture *fixture)
{
    IUIAutomationElement *root;
    OK(IUIAutomation2_ElementFromHandle(automation, fixture->window, &root));
    return root;
}

/* Releases the root. */
static inline HRESULT find_in(IUIAutomationElement *root, const wchar_t *name, IUIAutomationElement **found)
{
    IUIAutomationCondition *condition;
    VARIANT wanted = {0};
    V_VT(&wanted) = VT_BSTR;
    V_BSTR(&wanted) = SysAllocString(name);
    OK(IUIAutomation2_CreatePropertyCondition(automation, UIA_NamePropertyId, wanted, &condition));
    HRESULT result = IUIAutomationElement_FindFirst(root, TreeScope_Descendants, condition, found);
    VariantClear(&wanted);
    RELEASE(condition);
    RELEASE(root);
    return result;
}

static inline HRESULT find_under(HWND window, const wchar_t *name, IUIAutomationElement **found)
{
    IUIAutomationElement *root;
    OK(IUIAutomation2_ElementFromHandle(automation, window, &root));
    return find_in(root, name, found);
}

static inline HRESULT find(const struct fixture *fixture, const wchar_t *name, IUIAutomationElement **found)
{
    return find_under(fixture->window, name, found);
}

static inline bool create_automation(void)
{
    CoInitializeEx(NULL, COINIT_MULTITHREADED);
    return SUCCEEDED(
        CoCreateInstance(&CLSID_CUIAutomation8, NULL, CLSCTX_INPROC_SERVER, &IID_IUIAutomation2, (void **)&automation));
}
