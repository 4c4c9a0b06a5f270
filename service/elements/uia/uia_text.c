#include "service/elements/uia/uia_text.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/win/wide.h"
#include "service/elements/describe.h"
#include "service/elements/uia/uia_patterns.h"
#include "service/elements/uia/uia_properties.h"

#include <stdlib.h>

enum {
    MOST_ITEM_PARTS = 16
};

/* Leaves *range NULL if the element has no text after all. */
static bool get_document(struct element *element, IUIAutomationTextRange **range, struct error *error)
{
    IUIAutomationTextPattern *pattern = uia_get_pattern(element, PATTERN_TEXT, error);
    if (!pattern)
        return error->code == ERR_PATTERN_UNSUPPORTED;
    HRESULT result = TRACED(IUIAutomationTextPattern_get_DocumentRange(pattern, range));
    UIA_RELEASE(pattern);
    return uia_check(result, error);
}

static bool read_document(struct element *element, int most, BSTR *text, struct error *error)
{
    IUIAutomationTextRange *range = NULL;
    if (!get_document(element, &range, error))
        return false;
    if (!range)
        return true;
    HRESULT result = TRACED(IUIAutomationTextRange_GetText(range, most, text));
    UIA_RELEASE(range);
    return uia_check(result, error);
}

/* A WPF item that is bound to an object is named by its ToString() (ItemAutomationPeer.cs), and shows text children. */
static void prefer_shown_text(const struct element *list, IUIAutomationElement *item, BSTR *name)
{
    struct uia *uia = uia_begin(list->provider, 0);
    IUIAutomationTreeWalker *walker = uia->walkers[UIA_RAW_VIEW];
    IUIAutomationCacheRequest *request = uia->requests[UIA_RAW_VIEW][UIA_TO_MATCH][UIA_ELEMENT];
    IUIAutomationElement *native = NULL;
    struct buffer shown = {0};
    char *own = wide_to_text(*name ? *name : L"");
    bool shows_name = false;
    TRACED(IUIAutomationTreeWalker_GetFirstChildElementBuildCache(walker, item, request, &native));
    for (int i = 0; native && i < MOST_ITEM_PARTS; i++) {
        struct element *part = uia_wrap(list->provider, native, UIA_TO_MATCH, list);
        if (part->type == CONTROL_TEXT && *part->name) {
            shows_name |= text_equal(part->name, own);
            buffer_printf(&shown, "%s%s", shown.data ? " " : "", part->name);
        }
        native = NULL;
        TRACED(IUIAutomationTreeWalker_GetNextSiblingElementBuildCache(walker, part->native, request, &native));
        element_free(part);
    }
    if (shown.data && !shows_name) {
        SysFreeString(*name);
        *name = uia_make_text(shown.data);
    }
    UIA_RELEASE(native);
    buffer_free(&shown);
    free(own);
}

static bool read_selected_name(struct element *element, BSTR *text, struct error *error)
{
    IUIAutomationElementArray *selection = NULL;
    IUIAutomationElement *first = NULL;
    IUIAutomationSelectionPattern *pattern = uia_get_pattern(element, PATTERN_SELECTION, error);
    if (!pattern)
        return error->code == ERR_PATTERN_UNSUPPORTED;
    HRESULT result = TRACED(IUIAutomationSelectionPattern_GetCurrentSelection(pattern, &selection));
    if (uia_length(selection))
        first = uia_item(selection, 0);
    if (first)
        result = TRACED(IUIAutomationElement_get_CurrentName(first, text));
    bool has_list_items = element->type == CONTROL_COMBO_BOX || element->type == CONTROL_LIST;
    if (first && SUCCEEDED(result) && has_list_items && element->toolkit == TOOLKIT_WPF)
        prefer_shown_text(element, first, text);
    UIA_RELEASE(first);
    UIA_RELEASE(selection);
    UIA_RELEASE(pattern);
    return uia_check(result, error);
}

static bool read_selection(struct element *element, BSTR *text, struct error *error)
{
    IUIAutomationTextRangeArray *ranges = NULL;
    IUIAutomationTextRange *range = NULL;
    int count = 0;
    IUIAutomationTextPattern *pattern = uia_get_pattern(element, PATTERN_TEXT, error);
    if (!pattern)
        return false;
    HRESULT result = TRACED(IUIAutomationTextPattern_GetSelection(pattern, &ranges));
    if (ranges)
        result = TRACED(IUIAutomationTextRangeArray_get_Length(ranges, &count));
    if (count)
        result = TRACED(IUIAutomationTextRangeArray_GetElement(ranges, 0, &range));
    if (range)
        result = TRACED(IUIAutomationTextRange_GetText(range, VALUE_MAX_CHARACTERS, text));
    UIA_RELEASE(range);
    UIA_RELEASE(ranges);
    UIA_RELEASE(pattern);
    return uia_check(result, error);
}

static bool read_limits(struct element *element, char **text, struct error *error)
{
    double least = 0, most = 0;
    IUIAutomationRangeValuePattern *pattern = uia_get_pattern(element, PATTERN_RANGE, error);
    if (!pattern)
        return false;
    HRESULT result = TRACED(IUIAutomationRangeValuePattern_get_CurrentMinimum(pattern, &least));
    if (SUCCEEDED(result))
        result = TRACED(IUIAutomationRangeValuePattern_get_CurrentMaximum(pattern, &most));
    if (SUCCEEDED(result))
        *text = text_format("%.15g to %.15g", least, most);
    UIA_RELEASE(pattern);
    return uia_check(result, error);
}

static bool read_current_text(struct element *element, enum element_text which, BSTR *text, struct error *error)
{
    IUIAutomationElement *native = element->native;
    HRESULT result;
    uia_begin(element->provider, 0);
    if (which == TEXT_ACCELERATOR)
        result = TRACED(IUIAutomationElement_get_CurrentAcceleratorKey(native, text));
    else if (which == TEXT_ACCESS_KEY)
        result = TRACED(IUIAutomationElement_get_CurrentAccessKey(native, text));
    else
        result = TRACED(IUIAutomationElement_get_CurrentHelpText(native, text));
    if (element->patterns & PATTERN_VIRTUALIZED)
        return true;
    return uia_check(result, error);
}

bool uia_read_text(struct element *element, enum element_text which, char **text, struct error *error)
{
    BSTR wide = NULL;
    bool read;
    *text = NULL;
    if (which == TEXT_RANGE_LIMITS)
        read = read_limits(element, text, error);
    else if (which == TEXT_SELECTION)
        read = read_selection(element, &wide, error);
    else if (which == TEXT_DOCUMENT)
        read = read_document(element, VALUE_MAX_CHARACTERS, &wide, error);
    else if (which == TEXT_DOCUMENT_START)
        read = read_document(element, VALUE_START_CHARACTERS, &wide, error);
    else if (which == TEXT_SELECTED_ITEM)
        read = read_selected_name(element, &wide, error);
    else
        read = read_current_text(element, which, &wide, error);
    if (wide)
        *text = uia_take_text(wide);
    return read;
}

static char *spell_attribute(struct uia *uia, const VARIANT *value)
{
    IUnknown *mixed = NULL;
    switch (V_VT(value)) {
    case VT_BSTR:
        return wide_to_text(V_BSTR(value));
    case VT_BOOL:
        return text_copy(V_BOOL(value) ? "True" : "False");
    case VT_I4:
        return text_format("%ld", V_I4(value));
    case VT_R8:
        return text_format("%.15g", V_R8(value));
    default:
        /* The two reserved values are singletons, told apart by address. */
        TRACED(IUIAutomation2_get_ReservedMixedAttributeValue(uia->automation, &mixed));
        bool is_mixed = V_VT(value) == VT_UNKNOWN && V_UNKNOWN(value) == mixed;
        UIA_RELEASE(mixed);
        return text_copy(is_mixed ? "Mixed" : "NotSupported");
    }
}

bool uia_read_text_style(struct element *element, cJSON *properties, struct error *error)
{
    /* mingw-w64 has no names for the ids. */
    static const struct {
        const char *name;
        TEXTATTRIBUTEID id;
    } attributes[] = {{.name = "FontWeight", .id = 40007}, {.name = "FontName", .id = 40005},
                      {.name = "FontSize", .id = 40006},   {.name = "ForegroundColor", .id = 40008},
                      {.name = "IsItalic", .id = 40014},   {.name = "StrikethroughStyle", .id = 40026}};
    IUIAutomationTextRange *range = NULL;
    HRESULT result = S_OK;
    if (!get_document(element, &range, error))
        return false;
    for (size_t i = 0; range && i < COUNT_OF(attributes) && result != UIA_TIMED_OUT; i++) {
        VARIANT value;
        VariantInit(&value);
        struct uia *uia = uia_begin(element->provider, 0);
        result = TRACED(IUIAutomationTextRange_GetAttributeValue(range, attributes[i].id, &value));
        char *text = SUCCEEDED(result) ? spell_attribute(uia, &value) : text_copy("Unavailable");
        json_set_text(properties, attributes[i].name, text);
        free(text);
        VariantClear(&value);
    }
    UIA_RELEASE(range);
    if (result == UIA_TIMED_OUT)
        return uia_fail(result, error);
    return true;
}
