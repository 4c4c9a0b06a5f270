/* The standard controls as elements, after "Accessibility Framework Mapping" between MSAA and UI Automation. */
#include "tests/platform/uia/core.h"

#include "tests/platform/msaa/controls.h"

static CONTROLTYPEID type_of(const struct control *control, long role)
{
    static const struct {
        long role;
        CONTROLTYPEID type;
    } types[] = {
        {ROLE_SYSTEM_PUSHBUTTON, UIA_ButtonControlTypeId},
        {ROLE_SYSTEM_CHECKBUTTON, UIA_CheckBoxControlTypeId},
        {ROLE_SYSTEM_RADIOBUTTON, UIA_RadioButtonControlTypeId},
        {ROLE_SYSTEM_GROUPING, UIA_GroupControlTypeId},
        {ROLE_SYSTEM_STATICTEXT, UIA_TextControlTypeId},
        {ROLE_SYSTEM_GRAPHIC, UIA_ImageControlTypeId},
        {ROLE_SYSTEM_TEXT, UIA_EditControlTypeId},
        {ROLE_SYSTEM_COMBOBOX, UIA_ComboBoxControlTypeId},
        {ROLE_SYSTEM_SLIDER, UIA_SliderControlTypeId},
        {ROLE_SYSTEM_INDICATOR, UIA_ThumbControlTypeId},
        {ROLE_SYSTEM_PROGRESSBAR, UIA_ProgressBarControlTypeId},
        {ROLE_SYSTEM_SPINBUTTON, UIA_SpinnerControlTypeId},
        {ROLE_SYSTEM_LIST, UIA_ListControlTypeId},
        {ROLE_SYSTEM_LISTITEM, UIA_ListItemControlTypeId},
        {ROLE_SYSTEM_PAGETABLIST, UIA_TabControlTypeId},
        {ROLE_SYSTEM_PAGETAB, UIA_TabItemControlTypeId},
        {ROLE_SYSTEM_COLUMNHEADER, UIA_HeaderItemControlTypeId},
        {ROLE_SYSTEM_TOOLBAR, UIA_ToolBarControlTypeId},
        {ROLE_SYSTEM_SEPARATOR, UIA_SeparatorControlTypeId},
        {ROLE_SYSTEM_STATUSBAR, UIA_StatusBarControlTypeId},
        {ROLE_SYSTEM_OUTLINE, UIA_TreeControlTypeId},
    };
    if (wcsncmp(control->class->name, L"RichEdit", 8) == 0)
        return UIA_DocumentControlTypeId;
    if (role == ROLE_SYSTEM_LIST && wcscmp(control->class->name, L"SysHeader32") == 0)
        return UIA_HeaderControlTypeId;
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (types[i].role == role)
            return types[i].type;
    return UIA_PaneControlTypeId;
}

int proxy_count(HWND window, const struct request *request, HRESULT *result)
{
    struct control control;
    if (FAILED(*result) || !control_open(&control, window, request->deadline))
        return 0;
    int count = control_count(&control);
    *result = control.result;
    return count;
}

int proxy_part_at(HWND window, const struct request *request)
{
    struct control control;
    if (!control_open(&control, window, request->deadline))
        return 0;
    if (request->operation == OP_FOCUSED)
        return control.class->selected ? control.class->selected(&control) : 0;
    for (int part = control_count(&control); part > 0; part--) {
        RECT bounds = control_describe(&control, part).bounds;
        if (PtInRect(&bounds, (POINT){(LONG)request->real[0], (LONG)request->real[1]}))
            return part;
    }
    return 0;
}

static void put_selection(struct control *control, struct node node, struct buffer *out)
{
    node.part = control->class->selected(control);
    value_put(out, VALUE_NODES, &node, node.part > 0 ? sizeof node : 0);
}

static void put_value(struct control *control, struct buffer *out)
{
    BSTR value = control->class->value(control);
    if (SUCCEEDED(control->result))
        value_put_text(out, value);
    SysFreeString(value);
}

static void put_pattern_property(struct control *control, struct node node, const struct control_facts *facts,
                                 PROPERTYID id, struct buffer *out)
{
    bool has_value = !node.part && control->class->value,
         has_selection = !node.part && !node.server && control->class->selected;
    bool toggles = facts->role == ROLE_SYSTEM_CHECKBUTTON, expands = facts->role == ROLE_SYSTEM_COMBOBOX;
    bool selects = facts->role == ROLE_SYSTEM_RADIOBUTTON || (facts->state & STATE_SYSTEM_SELECTABLE);
    enum ToggleState checked = facts->state & STATE_SYSTEM_CHECKED ? ToggleState_On : ToggleState_Off;
    if ((id == UIA_IsInvokePatternAvailablePropertyId && facts->action) ||
        (id == UIA_IsTogglePatternAvailablePropertyId && toggles) ||
        (id == UIA_IsSelectionItemPatternAvailablePropertyId && selects) ||
        (id == UIA_IsSelectionPatternAvailablePropertyId && has_selection) ||
        (id == UIA_IsExpandCollapsePatternAvailablePropertyId && expands) ||
        (id == UIA_IsValuePatternAvailablePropertyId && has_value))
        value_put_bool(out, true);
    else if (id == UIA_ToggleToggleStatePropertyId && toggles)
        value_put_int(out, facts->state & STATE_SYSTEM_MIXED ? ToggleState_Indeterminate : (int)checked);
    else if (id == UIA_SelectionItemIsSelectedPropertyId && selects)
        value_put_bool(out, facts->state & (STATE_SYSTEM_SELECTED | STATE_SYSTEM_CHECKED));
    else if (id == UIA_SelectionSelectionPropertyId && has_selection)
        put_selection(control, node, out);
    else if (id == UIA_ExpandCollapseExpandCollapseStatePropertyId && expands)
        value_put_int(out, (facts->state & STATE_SYSTEM_EXPANDED) != 0);
    else if (id == UIA_ValueIsReadOnlyPropertyId && has_value)
        value_put_bool(out, facts->state & STATE_SYSTEM_READONLY);
    else if (id == UIA_ValueValuePropertyId && has_value)
        put_value(control, out);
}

HRESULT proxy_property(struct node node, PROPERTYID id, const struct request *request, struct buffer *out)
{
    struct control control;
    if (!control_open(&control, node.window, request->deadline))
        return S_OK;
    if (node.part && node.part > control_count(&control))
        return FAILED(control.result) ? control.result : E_GONE;
    struct control_facts facts = control_describe(&control, node.part);
    if (FAILED(control.result))
        return control.result;
    if (id == UIA_ControlTypePropertyId)
        value_put_int(out, type_of(&control, facts.role));
    else if (id == UIA_NamePropertyId)
        value_put_text(out, facts.name);
    else if (id == UIA_IsPasswordPropertyId)
        value_put_bool(out, facts.state & STATE_SYSTEM_PROTECTED);
    else if (id == UIA_IsKeyboardFocusablePropertyId)
        value_put_bool(out, facts.state & STATE_SYSTEM_FOCUSABLE);
    else if (id == UIA_IsEnabledPropertyId)
        value_put_bool(out, !(facts.state & STATE_SYSTEM_UNAVAILABLE));
    else if (id == UIA_BoundingRectanglePropertyId && node.part)
        value_put_rect(out, facts.bounds);
    else if (id == UIA_IsOffscreenPropertyId && node.part)
        value_put_bool(out, facts.state & STATE_SYSTEM_INVISIBLE);
    else if (id == UIA_HasKeyboardFocusPropertyId && node.part)
        value_put_bool(out, facts.state & STATE_SYSTEM_FOCUSED);
    else
        put_pattern_property(&control, node, &facts, id, out);
    return control.result;
}

HRESULT proxy_call(const struct request *request, const struct value *argument)
{
    struct control control;
    int part = request->node.part;
    if (!control_open(&control, request->node.window, request->deadline))
        return E_UNSUPPORTED;
    struct control_facts facts = control_describe(&control, part);
    bool is_open = facts.state & STATE_SYSTEM_EXPANDED;
    if (facts.state & STATE_SYSTEM_UNAVAILABLE)
        return (HRESULT)UIA_E_ELEMENTNOTENABLED;
    if (request->id == UIA_ValuePatternId) {
        if ((facts.state & STATE_SYSTEM_READONLY) || !control.class->set_value)
            return (HRESULT)UIA_E_INVALIDOPERATION;
        control.class->set_value(&control, value_bytes(argument));
    } else if (request->id == UIA_ExpandCollapsePatternId) {
        if (is_open != (request->method == METHOD(IExpandCollapseProvider, Expand)))
            control.class->do_default(&control, part);
    } else if (request->id == UIA_SelectionItemPatternId && control.class->select) {
        control.class->select(&control, part);
    } else if (facts.action) {
        control.class->do_default(&control, part);
    } else {
        return E_UNSUPPORTED;
    }
    return control.result;
}
