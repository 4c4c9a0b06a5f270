/* Values in transit, their VARIANT forms and their documented defaults. */
#include "tests/platform/uia/core.h"

static size_t padded(size_t size)
{
    return (size + 7) / 8 * 8;
}

void value_put(struct buffer *out, enum value_type type, const void *bytes, size_t size)
{
    struct value header = {type, (uint32_t)size};
    buffer_append(out, &header, sizeof header);
    if (size)
        buffer_append(out, bytes, size);
    buffer_repeat(out, 0, padded(size) - size);
}

void value_put_int(struct buffer *out, int number)
{
    value_put(out, VALUE_INT, &number, sizeof number);
}

void value_put_bool(struct buffer *out, bool flag)
{
    value_put(out, VALUE_BOOL, &(int){flag}, sizeof(int));
}

void value_put_real(struct buffer *out, double number)
{
    value_put(out, VALUE_REAL, &number, sizeof number);
}

void value_put_rect(struct buffer *out, RECT bounds)
{
    struct UiaRect box = {bounds.left, bounds.top, bounds.right - bounds.left, bounds.bottom - bounds.top};
    value_put(out, VALUE_REALS, &box, sizeof box);
}

void value_put_text(struct buffer *out, const wchar_t *text)
{
    text = text ? text : L"";
    value_put(out, VALUE_TEXT, text, (wcslen(text) + 1) * sizeof *text);
}

void value_put_variant(struct buffer *out, const VARIANT *variant)
{
    VARTYPE type = V_VT(variant);
    SAFEARRAY *array = V_ARRAY(variant);
    if (type == VT_I4)
        value_put_int(out, V_I4(variant));
    else if (type == VT_BOOL)
        value_put_bool(out, V_BOOL(variant) != 0);
    else if (type == VT_R8)
        value_put(out, VALUE_REAL, &V_R8(variant), sizeof(double));
    else if (type == VT_BSTR)
        value_put_text(out, V_BSTR(variant));
    else if ((type == (VT_ARRAY | VT_I4) || type == (VT_ARRAY | VT_R8)) && array)
        value_put(out, type == (VT_ARRAY | VT_I4) ? VALUE_INTS : VALUE_REALS, array->pvData,
                  (size_t)array->rgsabound[0].cElements * array->cbElements);
    else if (type == VT_UNKNOWN && V_UNKNOWN(variant) == value_reserved(VALUE_MIXED))
        value_put(out, VALUE_MIXED, NULL, 0);
    else
        value_put(out, VALUE_NONE, NULL, 0);
}

const struct value *value_next(const struct value *value)
{
    return (const struct value *)((const char *)value_bytes(value) + padded(value->size));
}

int value_int(const struct value *value)
{
    return value->size ? *(const int *)value_bytes(value) : 0;
}

void value_to_variant(const struct value *value, VARIANT *variant)
{
    VARTYPE item = value->type == VALUE_INTS ? VT_I4 : VT_R8;
    switch (value->type) {
    case VALUE_INT:
        V_VT(variant) = VT_I4;
        V_I4(variant) = value_int(value);
        break;
    case VALUE_BOOL:
        V_VT(variant) = VT_BOOL;
        V_BOOL(variant) = value_int(value) ? VARIANT_TRUE : VARIANT_FALSE;
        break;
    case VALUE_REAL:
        V_VT(variant) = VT_R8;
        V_R8(variant) = *(const double *)value_bytes(value);
        break;
    case VALUE_TEXT:
        V_VT(variant) = VT_BSTR;
        V_BSTR(variant) = SysAllocString(value_bytes(value));
        break;
    case VALUE_INTS:
    case VALUE_REALS:
        V_VT(variant) = VT_ARRAY | item;
        V_ARRAY(variant) = SafeArrayCreateVector(item, 0, value->size / (item == VT_I4 ? 4 : 8));
        memcpy(V_ARRAY(variant)->pvData, value_bytes(value), value->size);
        break;
    default:
        V_VT(variant) = VT_UNKNOWN;
        V_UNKNOWN(variant) = value_reserved(value->type);
    }
}

#define AMONG(id, ...) among(id, (const int[]){__VA_ARGS__, 0})
static bool among(int id, const int *ids)
{
    while (*ids && *ids != id)
        ids++;
    return *ids != 0;
}

const struct value *value_or_default(const struct value *value, PROPERTYID id)
{
    static const struct {
        struct value header;
        int number[2];
    } no = {{VALUE_BOOL, 4}, {0}}, yes = {{VALUE_BOOL, 4}, {1}}, zero = {{VALUE_INT, 4}, {0}},
      empty = {{VALUE_TEXT, 2}, {0}}, custom = {{VALUE_INT, 4}, {50025}}, indeterminate = {{VALUE_INT, 4}, {2}},
      leaf = {{VALUE_INT, 4}, {3}}, nothing = {{VALUE_NODE, 0}, {0}}, nobody = {{VALUE_NODES, 0}, {0}};
    static const struct {
        struct value header;
        double number[4];
    } origin = {{VALUE_REAL, 8}, {0}}, whole = {{VALUE_REAL, 8}, {100}}, nowhere = {{VALUE_REALS, 32}, {0}};
    if (value->type != VALUE_NONE)
        return value;
    if (id == UIA_ControlTypePropertyId)
        return &custom.header;
    if (id == UIA_ToggleToggleStatePropertyId)
        return &indeterminate.header;
    if (id == UIA_ExpandCollapseExpandCollapseStatePropertyId)
        return &leaf.header;
    if (id == UIA_BoundingRectanglePropertyId)
        return &nowhere.header;
    if (AMONG(id, UIA_IsControlElementPropertyId, UIA_IsContentElementPropertyId, UIA_ValueIsReadOnlyPropertyId,
              UIA_RangeValueIsReadOnlyPropertyId))
        return &yes.header;
    if (AMONG(id, UIA_ScrollHorizontalViewSizePropertyId, UIA_ScrollVerticalViewSizePropertyId))
        return &whole.header;
    if (id >= UIA_RangeValueValuePropertyId && id <= UIA_ScrollVerticalViewSizePropertyId)
        return &origin.header;
    if (AMONG(id, UIA_LabeledByPropertyId, UIA_SelectionItemSelectionContainerPropertyId,
              UIA_GridItemContainingGridPropertyId))
        return &nothing.header;
    if (AMONG(id, UIA_SelectionSelectionPropertyId, UIA_LegacyIAccessibleSelectionPropertyId,
              UIA_TableColumnHeadersPropertyId, UIA_TableRowHeadersPropertyId, UIA_TableItemColumnHeaderItemsPropertyId,
              UIA_TableItemRowHeaderItemsPropertyId))
        return &nobody.header;
    if (AMONG(id, UIA_ProcessIdPropertyId, UIA_CulturePropertyId, UIA_NativeWindowHandlePropertyId,
              UIA_OrientationPropertyId, UIA_LegacyIAccessibleChildIdPropertyId, UIA_LegacyIAccessibleRolePropertyId,
              UIA_LegacyIAccessibleStatePropertyId, UIA_WindowWindowVisualStatePropertyId,
              UIA_WindowWindowInteractionStatePropertyId, UIA_GridRowCountPropertyId, UIA_GridColumnCountPropertyId,
              UIA_GridItemRowPropertyId, UIA_GridItemColumnPropertyId, UIA_PositionInSetPropertyId,
              UIA_SizeOfSetPropertyId))
        return &zero.header;
    if (AMONG(id, UIA_LocalizedControlTypePropertyId, UIA_NamePropertyId, UIA_AcceleratorKeyPropertyId,
              UIA_AccessKeyPropertyId, UIA_AutomationIdPropertyId, UIA_ClassNamePropertyId, UIA_HelpTextPropertyId,
              UIA_ItemTypePropertyId, UIA_FrameworkIdPropertyId, UIA_ItemStatusPropertyId, UIA_ValueValuePropertyId,
              UIA_AriaRolePropertyId, UIA_AriaPropertiesPropertyId, UIA_ProviderDescriptionPropertyId) ||
        (id >= UIA_LegacyIAccessibleNamePropertyId && id <= UIA_LegacyIAccessibleDefaultActionPropertyId))
        return &empty.header;
    return AMONG(id, UIA_ClickablePointPropertyId, UIA_RuntimeIdPropertyId) ? value : &no.header;
}

static HRESULT WINAPI reserved_query(IUnknown *self, REFIID iid, void **out)
{
    *out = IsEqualIID(iid, &IID_IUnknown) ? self : NULL;
    return *out ? S_OK : E_NOINTERFACE;
}

static ULONG WINAPI reserved_count(IUnknown *self)
{
    (void)self;
    return 1;
}

IUnknown *value_reserved(enum value_type type)
{
    static IUnknownVtbl methods = {reserved_query, reserved_count, reserved_count};
    static IUnknown not_supported = {&methods}, mixed = {&methods};
    return type == VALUE_MIXED ? &mixed : &not_supported;
}
