#include "service/elements/select/select.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/win/wide.h"
#include "service/elements/select/labels.h"

#include <stdlib.h>

/* Windows 11's Notepad, and every rich edit, is a Document. WPF's has no Value pattern, so the class counts too. */
static bool is_editable_document(const struct element *element)
{
    if (element->type != CONTROL_DOCUMENT)
        return false;
    bool takes_text = (element->patterns & PATTERN_VALUE) && !element->read_only;
    return takes_text || wide_text_contains(element->class_name, "Rich") || text_is_word(element->class_name, "Edit");
}

static bool passes_filters(const struct query *query, const struct element *element)
{
    bool edits_too = query->type == CONTROL_EDIT && is_editable_document(element);
    return (!query->type || element->type == query->type || edits_too) &&
           (!query->class_name || wide_texts_match(element->class_name, query->class_name));
}

static enum rank rank_by_slug(struct selection *selection, const struct element *element)
{
    const struct query *query = &selection->query;
    char slug[SLUG_SIZE];
    element_spell_slug(element, slug_is_long(query->text), slug);
    enum slug_match likeness = slug_compare(query->text, slug);
    bool same_hash = likeness == SLUG_SAME || likeness == SLUG_RENAMED;
    if (query->slug_identity ? same_hash && element->identity == query->slug_identity : likeness == SLUG_SAME)
        return RANK_SLUG;
    if (likeness == SLUG_RENAMED && !query->slug_identity)
        return slug_is_long(query->text) ? RANK_SLUG : RANK_RENAMED_SLUG;
    selection->slug_has_namesake |= likeness == SLUG_NAMESAKE || likeness == SLUG_SAME;
    return RANK_NONE;
}

static enum rank rank_by_text(const struct query *query, const struct element *element)
{
    const char *text = query->text;
    /* Windows gives a title bar's button the id "Close", which must not beat the application's button of that name. */
    if (text_equal(element->automation_id, text))
        return element->in_title_bar ? RANK_NAME : RANK_ID;
    bool in_id = wide_text_contains(element->automation_id, text);
    bool is_name = label_is_name_of(text, element), in_name = wide_text_contains(element->name, text);
    if ((is_name || in_name) && label_misnames(element)) {
        is_name = false;
        in_name = false;
    }
    if (is_name || (in_id && wide_texts_match(element->automation_id, text)))
        return RANK_NAME;
    if (element_value_is_caption(element) && wide_texts_match(element->value, text))
        return RANK_NAME;
    /* Digits that happen to be in a hash code or a window handle name nothing. */
    if ((in_id && element_has_lasting_id(element)) || in_name)
        return RANK_PART;
    bool has_own_value = query->by_value && !element->password && element->type != CONTROL_TITLE_BAR;
    return has_own_value && wide_text_contains(element->value, text) ? RANK_PART : RANK_NONE;
}

static void add_hit(struct selection *selection, struct element *element, enum rank rank)
{
    if (!rank || !passes_filters(&selection->query, element))
        return;
    selection->hits = memory_grow(selection->hits, selection->count, &selection->capacity, sizeof *selection->hits);
    selection->hits[selection->count++] = (struct hit){.element = element, .rank = rank};
    selection->best = max(selection->best, rank);
}

void selection_offer(struct selection *selection, struct element *element)
{
    const struct query *query = &selection->query;
    bool is_slug = query->text && slug_recognize(query->text);
    if (is_slug)
        add_hit(selection, element, rank_by_slug(selection, element));
    if (element == query->scope)
        return;
    enum rank rank = query->text ? rank_by_text(query, element) : RANK_PART;
    if (is_slug && rank == RANK_PART)
        return;
    add_hit(selection, element, rank);
    /* "Total" in the label "Total: 5" is about the label, unless something is to be entered. */
    bool leads_on = rank == RANK_NAME || (rank == RANK_PART && query->text && query->purpose == PURPOSE_FILL);
    struct element *field = leads_on ? label_field(element) : NULL;
    if (field)
        add_hit(selection, field, rank);
}

struct element_list selection_hits(const struct selection *selection, enum rank lowest)
{
    struct element_list hits = {0};
    struct element_set seen = {0};
    for (size_t i = 0; i < selection->count; i++) {
        if (selection->hits[i].rank < lowest)
            continue;
        if (element_set_add(&seen, selection->hits[i].element))
            element_list_add(&hits, selection->hits[i].element);
    }
    element_set_free(&seen);
    return hits;
}

void selection_free(struct selection *selection)
{
    free(selection->hits);
}

bool select_serves(const struct query *query, const struct element *element)
{
    if (query->purpose == PURPOSE_FILL)
        return element->type == CONTROL_COMBO_BOX || element->type == CONTROL_SPINNER ||
               ((element->patterns & PURPOSE_FILL) && !element->read_only);
    return query->purpose ? (element->patterns & query->purpose) != 0 : element->type != CONTROL_TEXT;
}

/* Each preference gives a score, and only the hits with the highest go on to the next. */
struct field_of_hits {
    const struct query *query;
    struct element_set members;
};
typedef int preference(const struct field_of_hits *field, const struct element *element);

static int not_a_caption_or_label(const struct field_of_hits *field, const struct element *element)
{
    if (element->type != CONTROL_TEXT)
        return 1;
    const struct element *labelled = label_field(element);
    bool is_caption = element->parent && element_set_has(&field->members, element->parent) &&
                      element_encloses(element->parent, element) && !element_is_area(element->parent);
    return !is_caption && !(labelled && element_set_has(&field->members, labelled));
}

static int on_show(const struct field_of_hits *field, const struct element *element)
{
    (void)field;
    if (!element->offscreen)
        return 2;
    return !element_hidden(element);
}

static int takes_the_verb(const struct field_of_hits *field, const struct element *element)
{
    if (!select_serves(field->query, element))
        return 0;
    bool is_control = control_type(element->type)->interactive || label_may_have_one(element);
    bool acts = field->query->purpose == PURPOSE_PRESS || field->query->purpose == PURPOSE_FILL;
    return 1 + is_control + 2 * (acts && element->enabled);
}

/* Every captioned window has a Close button of the system's, and a classic combo box an Open button. */
static int not_a_fitting(const struct field_of_hits *field, const struct element *element)
{
    (void)field;
    return !element_is_fitting(element);
}

static int of_the_very_type(const struct field_of_hits *field, const struct element *element)
{
    return !field->query->type || element->type == field->query->type;
}

/* A combo box before the edit inside it, a row before its first cell. */
static int not_a_part_of_another(const struct field_of_hits *field, const struct element *element)
{
    const struct element *outer = element->parent;
    return !field->query->text || !outer || !element_set_has(&field->members, outer) || element_is_area(outer) ||
           outer->type == element->type || !element_encloses(outer, element);
}

static int spelled_the_same(const struct field_of_hits *field, const struct element *element)
{
    return field->query->text && wide_texts_match(element->name, field->query->text);
}

/* Part of "Customer name" may mean that label or its field, and the one's text must not pass for the other's. */
static void add_field_in_doubt(const struct query *query, struct element_list *hits)
{
    const struct element *label = hits->items[0];
    if (query->purpose != PURPOSE_READ || !query->text || rank_by_text(query, label) != RANK_PART)
        return;
    struct element *field = label_has_a_value(label) ? NULL : label_field(label);
    if (field && !element_holds_rows(field) && passes_filters(query, field))
        element_list_add(hits, field);
}

void select_narrow(const struct query *query, struct element_list *hits)
{
    static preference *const preferences[] = {not_a_caption_or_label, on_show,       takes_the_verb,
                                              of_the_very_type,       not_a_fitting, not_a_part_of_another,
                                              spelled_the_same};
    for (size_t step = 0; step < COUNT_OF(preferences) && hits->count > 1; step++) {
        struct field_of_hits field = {.query = query};
        for (size_t i = 0; i < hits->count; i++)
            element_set_add(&field.members, hits->items[i]);
        size_t kept = 0;
        int best = 0;
        for (size_t i = 0; i < hits->count; i++) {
            struct element *hit = hits->items[i];
            int score = preferences[step](&field, hit);
            if (score > best)
                kept = 0;
            best = max(best, score);
            if (score == best)
                hits->items[kept++] = hit;
        }
        hits->count = kept;
        element_set_free(&field.members);
    }
    if (hits->count == 1)
        add_field_in_doubt(query, hits);
}
