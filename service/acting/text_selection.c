#include "service/acting/text_selection.h"

#include "common/base/text.h"
#include "service/acting/aim.h"
#include "service/acting/focus.h"
#include "service/finding/reader.h"
#include "service/finding/search.h"

#include <stdlib.h>

static bool holds_text(const struct element *element)
{
    return element->type == CONTROL_EDIT || element->type == CONTROL_DOCUMENT;
}

static bool stop_at_text(void *found, struct element *element)
{
    if (!holds_text(element))
        return true;
    *(struct element **)found = element;
    return false;
}

/* A combo box or a spinner keeps its text in an edit inside it. */
static struct element *inner_field(struct call *call, struct element *element)
{
    struct element *field = element;
    struct walk walk = search_walk(call);
    walk.max_depth = 1;
    if (!holds_text(element) && !(element->patterns & PATTERN_TEXT) && !element_holds_rows(element))
        walk_run(&walk, element, stop_at_text, (void *)&field, &call->error);
    walk_end(&walk);
    if (element_read_state(field, &call->error))
        return field;
    return NULL;
}

/* Messages serve a classic control, whose Text pattern may be missing or may miscount. */
static struct element *text_holder(struct call *call, struct element *element)
{
    struct element *field = inner_field(call, element);
    if (!field)
        return NULL;
    if (field->password) {
        error_set(&call->error, ERR_ACTION_REFUSED, "%s holds a password, whose text is never read.",
                  element_mention(field));
        error_hint(&call->error, "Use set-value to replace all of it.");
        return NULL;
    }
    struct element *classic = field->handle ? reader_classic_window(call, field->handle) : NULL;
    if (classic && holds_text(classic))
        return classic;
    if (field->patterns & PATTERN_TEXT)
        return field;
    error_set(&call->error, ERR_PATTERN_UNSUPPORTED, "%s (%s) has no text that can be selected.",
              element_mention(element), control_type(element->type)->name);
    error_hint(&call->error, "Name an edit or a document, or use send-keys with shift and the arrow keys.");
    return NULL;
}

bool text_selection_read(struct call *call, struct element *element, char **text)
{
    struct element *holder = text_holder(call, element);
    *text = NULL;
    if (!holder || !holder->provider->ops->read_text(holder, TEXT_SELECTION, text, &call->error))
        return false;
    if (!*text)
        *text = text_copy("");
    return true;
}

static bool locate(struct call *call, struct element *holder, struct action_request *request, int *count)
{
    char *document = NULL;
    if ((holder->patterns & PATTERN_TEXT) &&
        !holder->provider->ops->read_text(holder, TEXT_DOCUMENT, &document, &call->error))
        return false;
    int asked = request->occurrence;
    request->occurrence = max(asked, 1);
    *count = text_span_find(document ? document : holder->value, request->text, request->occurrence, &request->span);
    free(document);
    if (!*count) {
        error_set(&call->error, ERR_ELEMENT_NOT_FOUND, "The text is not in %s.", element_mention(holder));
        return error_hint(&call->error, "Case and spaces count. get-value shows what is there.");
    }
    if (asked ? asked <= *count : *count == 1)
        return true;
    error_set(&call->error, asked ? ERR_ELEMENT_NOT_FOUND : ERR_AMBIGUOUS_SELECTOR, "The text is in %s %d time%s.",
              element_mention(holder), *count, *count == 1 ? "" : "s");
    return error_hint(&call->error, "Give --occurrence with a number from 1 to %d, or a longer text.", *count);
}

static enum outcome select_and_read(struct call *call, struct element *holder, const struct action_request *request)
{
    char *selected = NULL;
    enum delivery delivery = element_act(holder, request, &call->error);
    if (delivery != DELIVERY_DONE)
        return delivery == DELIVERY_REFUSED ? OUTCOME_REFUSED : OUTCOME_UNKNOWN;
    if (!holder->provider->ops->read_text(holder, TEXT_SELECTION, &selected, &call->error))
        return OUTCOME_UNKNOWN;
    bool is_right = text_same_but_for_line_ends(selected ? selected : "", request->caret ? "" : request->text);
    free(selected);
    if (is_right)
        return OUTCOME_VERIFIED;
    error_set(&call->error, ERR_OUTCOME_UNKNOWN, "The application selected other text than that.");
    error_hint(&call->error, "Do not type yet. get-value --selection shows what is selected.");
    return OUTCOME_UNKNOWN;
}

enum outcome text_selection_make(struct person *person, struct element *element, struct action_request request,
                                 int *count)
{
    struct call *call = person->call;
    struct action_request whole = request;
    struct element *holder = action_check_usable(call, element) ? text_holder(call, element) : NULL;
    if (!holder || !locate(call, holder, &whole, count))
        return OUTCOME_REFUSED;
    /* A field may select all its text, or spell it anew, as it takes the focus. */
    if (!person_turn_to(person, element) || !focus_element(call, element))
        return OUTCOME_REFUSED;
    aim_settle(element->window);
    if (!element_refresh(holder, &call->error) || !locate(call, holder, &request, count))
        return OUTCOME_REFUSED;
    /* An empty selection cannot be told from any other, so the place is first proved on the text itself. */
    whole = request;
    whole.caret = CARET_NONE;
    enum outcome outcome = select_and_read(call, holder, &whole);
    if (outcome != OUTCOME_VERIFIED || !request.caret)
        return outcome;
    return select_and_read(call, holder, &request) == OUTCOME_VERIFIED ? OUTCOME_VERIFIED : OUTCOME_UNKNOWN;
}
