/*
 * A provider's "character" may be a surrogate pair, a whole emoji or a line end of two units, and FindText is missing
 * or loose in several. So a place is found by moving, and measuring the text that lies before it.
 */
#include "service/elements/uia/uia_text_selection.h"

#include <limits.h>

#define START TextPatternRangeEndpoint_Start
#define END TextPatternRangeEndpoint_End

enum {
    MOST_ROUNDS = 64
};

/* Makes `range` the document's first `characters`, and gives their length in UTF-16 units. */
static HRESULT measure(IUIAutomationTextRange *range, int *characters, int wanted, int *length)
{
    BSTR text = NULL;
    int moved = 0;
    HRESULT result =
        TRACED(IUIAutomationTextRange_MoveEndpointByUnit(range, END, TextUnit_Character, wanted - *characters, &moved));
    *characters += moved;
    if (SUCCEEDED(result))
        result = TRACED(IUIAutomationTextRange_GetText(range, -1, &text));
    *length = (int)SysStringLen(text);
    SysFreeString(text);
    return result;
}

/* Gives a range that ends after `units` of the document's text. E_INVALIDARG if no character ends there. */
static HRESULT find_prefix(IUIAutomationTextRange *document, int units, IUIAutomationTextRange **range)
{
    int characters = 0, length = 0, too_few = 0, too_many = INT_MAX;
    HRESULT result = TRACED(IUIAutomationTextRange_Clone(document, range));
    if (SUCCEEDED(result))
        result = TRACED(IUIAutomationTextRange_MoveEndpointByRange(*range, END, document, START));
    for (int round = 0; SUCCEEDED(result) && length != units; round++) {
        if (length < units)
            too_few = characters;
        else
            too_many = characters;
        if (round == MOST_ROUNDS || too_many - too_few < 2)
            return E_INVALIDARG;
        int guess = characters + (units - length);
        if (guess <= too_few || guess >= too_many)
            guess = too_few + (too_many - too_few) / 2;
        result = measure(*range, &characters, guess, &length);
    }
    return result;
}

HRESULT uia_select_text(IUIAutomationTextPattern *pattern, const struct action_request *request)
{
    IUIAutomationTextRange *document = NULL, *before = NULL, *range = NULL;
    struct text_span span = request->span;
    HRESULT result = TRACED(IUIAutomationTextPattern_get_DocumentRange(pattern, &document));
    if (SUCCEEDED(result) && !document)
        result = UIA_NOT_SUPPORTED;
    if (SUCCEEDED(result))
        result = find_prefix(document, request->caret == CARET_AFTER ? span.end : span.start, &before);
    if (SUCCEEDED(result))
        result = find_prefix(document, request->caret == CARET_BEFORE ? span.start : span.end, &range);
    if (SUCCEEDED(result))
        result = TRACED(IUIAutomationTextRange_MoveEndpointByRange(range, START, before, END));
    if (SUCCEEDED(result))
        result = TRACED(IUIAutomationTextRange_Select(range));
    if (SUCCEEDED(result))
        TRACED(IUIAutomationTextRange_ScrollIntoView(range, FALSE));
    UIA_RELEASE(range);
    UIA_RELEASE(before);
    UIA_RELEASE(document);
    return result;
}
