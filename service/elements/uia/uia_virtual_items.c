#include "service/elements/uia/uia_virtual_items.h"

#include "common/base/text.h"
#include "service/elements/uia/uia_patterns.h"
#include "service/elements/uia/uia_properties.h"

/* Until it is realized, a placeholder need answer nothing, so it is described by what found it. */
static struct element *wrap_placeholder(const struct element *container, IUIAutomationElement *found, const char *text)
{
    struct error unanswered;
    struct element *item = uia_wrap_unread(container->provider->ops->copy_native(found), container);
    item->in_rows = true;
    if (!element_refresh(item, &unanswered) || !*item->name) {
        item->type = CONTROL_LIST_ITEM;
        item->patterns |= PATTERN_VIRTUALIZED;
        item->enabled = item->has_state = true;
        item->name_failed = false;
        element_set_text(&item->name, text_copy(text));
    }
    item->offscreen |= element_is_placeholder(item);
    return item;
}

static HRESULT find_items(const struct element *container, IUIAutomationItemContainerPattern *pattern,
                          PROPERTYID property, const char *text, struct element_list *items)
{
    IUIAutomationElement *first = NULL, *second = NULL;
    VARIANT wanted;
    V_VT(&wanted) = VT_BSTR;
    V_BSTR(&wanted) = uia_make_text(text);
    HRESULT result =
        TRACED(IUIAutomationItemContainerPattern_FindItemByProperty(pattern, NULL, property, wanted, &first));
    if (first)
        result =
            TRACED(IUIAutomationItemContainerPattern_FindItemByProperty(pattern, first, property, wanted, &second));

    /* A search may void the placeholder that the last one gave, so the item to be acted on is fetched last. */
    if (first && !second && result != UIA_TIMED_OUT) {
        UIA_RELEASE(first);
        first = NULL;
        result = TRACED(IUIAutomationItemContainerPattern_FindItemByProperty(pattern, NULL, property, wanted, &first));
    }
    if (first)
        element_list_add(items, wrap_placeholder(container, first, text));
    if (second)
        element_list_add(items, wrap_placeholder(container, second, text));
    UIA_RELEASE(first);
    UIA_RELEASE(second);
    VariantClear(&wanted);
    return result;
}

static bool rows_have_ids(const struct element *container)
{
    for (size_t i = 0; i < container->children.count; i++)
        if (element_is_row(container->children.items[i]) && *container->children.items[i]->automation_id)
            return true;
    return false;
}

bool uia_find_virtual(struct element *container, const char *text, struct element_list *items, struct error *error)
{
    IUIAutomationItemContainerPattern *pattern = uia_get_pattern(container, PATTERN_ITEM_CONTAINER, error);
    if (!pattern)
        return error->code != ERR_TARGET_NOT_RESPONDING;
    /* A container answers E_INVALIDARG for a property that it cannot search by. */
    HRESULT result = find_items(container, pattern, UIA_NamePropertyId, text, items);
    if (!items->count && result != UIA_TIMED_OUT && rows_have_ids(container))
        result = find_items(container, pattern, UIA_AutomationIdPropertyId, text, items);
    UIA_RELEASE(pattern);
    if (result == UIA_TIMED_OUT)
        return uia_fail(result, error);
    return true;
}
