#include "service/finding/misses.h"

#include "common/base/text.h"
#include "service/elements/describe.h"
#include "service/elements/select/labels.h"
#include "service/finding/reader.h"

enum {
    LISTED_MATCHES = 5,
    LISTED_NAME_LENGTH = 60
};

const char *miss_spell_query(const struct query *query)
{
    if (query->text)
        return query->text;
    return query->type ? control_type(query->type)->name : query->class_name;
}

void miss_ambiguous(struct call *call, const struct element_list *hits)
{
    struct buffer rows = {0};
    for (size_t i = 0; i < hits->count && i < LISTED_MATCHES; i++) {
        struct element *hit = hits->items[i];
        buffer_printf(&rows, "\n  [%zu] %s", i, control_type(hit->type)->name);
        if (*hit->name)
            describe_add_quoted(&rows, "", hit->name, LISTED_NAME_LENGTH);
        buffer_printf(&rows, " (%ld,%ld %ldx%ld)  -> %s", hit->bounds.left, hit->bounds.top,
                      hit->bounds.right - hit->bounds.left, hit->bounds.bottom - hit->bounds.top,
                      hit->selector ? "out of view: scroll to it first" : element_slug(hit));
    }
    if (hits->count > LISTED_MATCHES)
        buffer_printf(&rows, "\n  ... and %zu more", hits->count - LISTED_MATCHES);
    error_set(&call->error, ERR_AMBIGUOUS_SELECTOR, "Selector matched %zu elements:%s", hits->count, rows.data);
    error_hint(&call->error, "Use one of these slugs, or narrow it with --type or --root.");
    buffer_free(&rows);
}

static const char *advice_on(struct call *call, enum walk_cut cut)
{
    static const char *const advice[] = {
        [WALK_CUT_CYCLE] = "An element contains itself, and was shown once.",
        [WALK_CUT_VIRTUAL] = "A long list or grid shows only the rows in view. 'table' reads them all.",
        [WALK_CUT_UNREADABLE] = "The application gave an error for some elements. Try again.",
        [WALK_CUT_HUNG] =
            "Another window of the application is not responding, and was left out. Use -w for one window.",
        [WALK_CUT_DEPTH] = "The tree is deeper than the limit. Start again from its last element.",
        [WALK_CUT_ELEMENTS] = "There are more elements than the limit. Start from a selector, or raise --max-elements.",
        [WALK_CUT_TIME] = "The tree took too long to read. Start from a selector, or raise --request-timeout.",
    };
    if (cut != WALK_CUT_OPAQUE)
        return advice[cut];
    enum toolkit toolkit = toolkit_of(call->target.window);
    const char *way_out = call->reader->uia_tried && !call->reader->uia
                              ? "this system has none that works. Use screenshot, click --at and send-keys."
                              : "--provider uia uses that.";
    return arena_format(&call->arena,
                        "The win32 provider cannot see into this window: %s draws its own controls, and "
                        "shows them only to UI Automation; %s",
                        toolkit_is_windowless(toolkit) ? toolkit_name(toolkit) : "a part of it", way_out);
}

static const char *whole_name(const struct element *element)
{
    if (*element->name)
        return element->name;
    const struct element *label = label_of(element);
    return label ? label->name : element->automation_id;
}

void miss_incomplete(struct call *call, const struct search *search, struct element *partial)
{
    const char *query = miss_spell_query(&search->selection.query);
    if (search->cut == WALK_CUT_OPAQUE || search->cut == WALK_CUT_UNREADABLE || search->cut == WALK_CUT_HUNG) {
        error_set(&call->error, ERR_SEARCH_INCOMPLETE, "The search for '%s' could not read the whole window.", query);
        error_hint(&call->error, "%s", advice_on(call, search->cut));
    } else if (walk_missed_some(search->cut)) {
        error_set(&call->error, ERR_SEARCH_INCOMPLETE,
                  "The search for '%s' stopped at its %s limit, short of an answer.", query,
                  walk_cut_name(search->cut));
        error_hint(&call->error, "Narrow it with --root, use a slug or an AutomationId, or raise --request-timeout.");
    } else {
        error_set(&call->error, ERR_SEARCH_INCOMPLETE,
                  "No element found matching '%s' whole, but a list or a grid has rows that are out of view.", query);
        error_hint(&call->error, "Give a control's whole name, as inspect shows it. To reach a row, name its grid or "
                                 "list with --row COLUMN=VALUE, or use 'table' or 'select'.");
    }
    if (partial)
        error_reword(&call->error, "%s It is part of %s: if you mean that, use %s.", call->error.message,
                     arena_quoted(&call->arena, whole_name(partial)), element_slug(partial));
}

void miss_absent(struct call *call, const struct search *search)
{
    const char *query = miss_spell_query(&search->selection.query);
    if (walk_missed_some(search->cut) || search->rows_unknown) {
        miss_incomplete(call, search, NULL);
    } else if (search->selection.slug_has_namesake) {
        error_set(&call->error, ERR_STALE_ELEMENT,
                  "The element '%s' has been replaced: its RuntimeId hash has changed.", query);
        error_hint(&call->error, "Run inspect again for the current slugs.");
    } else {
        error_set(&call->error, ERR_ELEMENT_NOT_FOUND, "No element found matching '%s'", query);
        error_hint(&call->error, "Run inspect to see the window's elements.%s",
                   search->cut == WALK_CUT_VIRTUAL
                       ? " A long list finds a row that is out of view only by its whole name."
                       : "");
    }
}

const struct truncation *miss_report(struct call *call, const char *reason, const char *hint)
{
    struct truncation truncation = {reason, hint};
    call_warn(call, "The result was cut (%s). %s", reason, hint);
    return arena_copy(&call->arena, &truncation, sizeof truncation);
}

const struct truncation *miss_report_cut(struct call *call, enum walk_cut cut)
{
    if (!cut)
        return NULL;
    return miss_report(call, walk_cut_name(cut), advice_on(call, cut));
}
