/* The methods that any accessible object answers from its description. */
#include "tests/platform/msaa/objects.h"

static HRESULT describe(IAccessible *self, VARIANT child, struct control_facts *facts)
{
    return ((const struct described *)self)->describe(self, child, facts);
}

HRESULT WINAPI described_role(IAccessible *self, VARIANT child, VARIANT *out)
{
    struct control_facts facts;
    HRESULT result = describe(self, child, &facts);
    return give_number(out, result, facts.role);
}

HRESULT WINAPI described_state(IAccessible *self, VARIANT child, VARIANT *out)
{
    struct control_facts facts;
    HRESULT result = describe(self, child, &facts);
    return give_number(out, result, facts.state);
}

HRESULT WINAPI described_name(IAccessible *self, VARIANT child, BSTR *out)
{
    struct control_facts facts;
    HRESULT result = describe(self, child, &facts);
    return give_text(out, result, facts.name);
}

HRESULT WINAPI described_default_action(IAccessible *self, VARIANT child, BSTR *out)
{
    struct control_facts facts;
    HRESULT result = describe(self, child, &facts);
    return give_text(out, result, facts.action);
}

HRESULT WINAPI described_location(IAccessible *self, LONG *x, LONG *y, LONG *width, LONG *height, VARIANT child)
{
    struct control_facts facts;
    HRESULT result = describe(self, child, &facts);
    *x = facts.bounds.left;
    *y = facts.bounds.top;
    *width = facts.bounds.right - facts.bounds.left;
    *height = facts.bounds.bottom - facts.bounds.top;
    return result;
}
