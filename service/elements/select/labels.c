#include "service/elements/select/labels.h"

#include "common/base/text.h"
#include "common/win/wide.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_LABEL = 512,
    WIDEST_GAP_IN_LINES = 12,
    OVERLAP = 4 /* pixels by which neighbours may overlap */
};

static bool drop_ending(const char *text, size_t *length, const char *ending)
{
    size_t size = strlen(ending);
    if (*length <= size || memcmp(text + *length - size, ending, size) != 0)
        return false;
    *length -= size;
    return true;
}

/* "Datei(&F)" is how East Asian menus carry a mnemonic. */
static bool drop_bracketed_mnemonic(const char *text, size_t *length)
{
    const char *end = text + *length;
    if (*length <= 3 || end[-3] != '(' || !isupper((unsigned char)end[-2]) || end[-1] != ')' || end[-4] >= 0)
        return false;
    *length -= 3;
    return true;
}

static void make_plain(const char *text, bool underscore_is_mark, char plain[LONGEST_LABEL])
{
    size_t length = 0;
    for (text += strspn(text, " "); *text && *text != '\t'; text++) {
        bool before_letter = text[1] && text[1] != ' ';
        if (*text == '_' && underscore_is_mark && before_letter)
            underscore_is_mark = false;
        else if (*text != '&' || !before_letter)
            plain[length++] = *text;
    }
    for (bool dropped = true; dropped;) {
        dropped = drop_bracketed_mnemonic(plain, &length);
        static const char *const endings[] = {" ", ":", "...", "\xe2\x80\xa6", "\xef\xbc\x9a", "\xc2\xa0"};
        for (size_t i = 0; i < ARRAYSIZE(endings); i++)
            dropped |= drop_ending(plain, &length, endings[i]);
    }
    plain[length] = '\0';
}

bool label_is_name_of(const char *text, const struct element *element)
{
    char wanted[LONGEST_LABEL], actual[LONGEST_LABEL];
    if (!*element->name)
        return false;
    /* A row's name is data, in which every character counts. */
    if (element->in_rows || strlen(text) >= LONGEST_LABEL || strlen(element->name) >= LONGEST_LABEL)
        return wide_texts_match(text, element->name);
    bool marks_with_underscore = element->toolkit == TOOLKIT_WPF;
    make_plain(text, marks_with_underscore, wanted);
    make_plain(element->name, marks_with_underscore, actual);
    return wide_texts_match(wanted, actual);
}

char *label_plain(const struct element *element)
{
    char plain[LONGEST_LABEL];
    if (strlen(element->name) >= LONGEST_LABEL)
        return text_copy(element->name);
    /* Only the text inside a WPF control keeps its mark. Elsewhere an underscore is a letter. */
    make_plain(element->name, false, plain);
    return text_copy(plain);
}

bool label_has_a_value(const struct element *label)
{
    char *plain = label_plain(label);
    bool has_one = strpbrk(plain, ":0123456789") != NULL;
    free(plain);
    return has_one;
}

uint64_t label_key(const char *text)
{
    char plain[LONGEST_LABEL];
    if (strlen(text) >= LONGEST_LABEL)
        return 0;
    make_plain(text, false, plain);
    wchar_t *wide = wide_from_text(plain);
    uint64_t key = 0;
    CharUpperW(wide);
    for (const wchar_t *at = wide; *at; at++)
        if (*at != L'_')
            key = key * 0x100000001B3u + *at;
    free(wide);
    return key;
}

bool label_may_have_one(const struct element *element)
{
    switch (element->type) {
    case CONTROL_EDIT:
    case CONTROL_DOCUMENT:
    case CONTROL_COMBO_BOX:
    case CONTROL_SLIDER:
    case CONTROL_SPINNER:
    case CONTROL_PROGRESS_BAR:
    case CONTROL_CALENDAR:
    case CONTROL_LIST:
    case CONTROL_TREE:
    case CONTROL_TABLE:
    case CONTROL_DATA_GRID:
        return true;
    default:
        return text_equal(element->class_name, "DatePicker") || element_is_date_picker(element);
    }
}

static bool share_a_row(const RECT *a, const RECT *b)
{
    return min(a->bottom, b->bottom) - max(a->top, b->top) > min(a->bottom - a->top, b->bottom - b->top) / 2;
}

/* How far `other` is to the right of the label or else below it. Negative if it is neither, or is too far. */
static long distance(const struct element *label, const struct element *other)
{
    const RECT *from = &label->bounds, *to = &other->bounds;
    long line = from->bottom - from->top, reach = WIDEST_GAP_IN_LINES * line;
    long across = to->left - from->right + OVERLAP, down = to->top - from->bottom + OVERLAP;
    bool same_column = min(from->right, to->right) > max(from->left, to->left);
    if (share_a_row(from, to) && across >= 0 && across <= reach)
        return across;
    return same_column && down >= 0 && down <= line + OVERLAP ? reach + down : -1;
}

static bool follows_its_label(const struct element_list *siblings, size_t at)
{
    return at > 0 && siblings->items[at - 1]->type == CONTROL_TEXT && siblings->items[at]->type != CONTROL_TEXT &&
           distance(siblings->items[at - 1], siblings->items[at]) >= 0;
}

/* Markup most often has a label just before its field. Where it has not, what is nearest on screen decides. */
static struct element *neighbour_of(const struct element *label)
{
    const struct element_list *siblings = &label->parent->children;
    struct element *nearest = NULL;
    long shortest = 0;
    for (size_t i = 0; i < siblings->count; i++) {
        if (follows_its_label(siblings, i)) {
            if (siblings->items[i - 1] == label)
                return siblings->items[i];
            continue;
        }
        long gap = distance(label, siblings->items[i]);
        if (gap >= 0 && (!nearest || gap < shortest)) {
            nearest = siblings->items[i];
            shortest = gap;
        }
    }
    return nearest;
}

static bool is_label(const struct element *element)
{
    if (element->type != CONTROL_TEXT || !element->parent || !*element->name || IsRectEmpty(&element->bounds))
        return false;
    bool is_link = element->children.count && element->children.items[0]->type == CONTROL_HYPERLINK;
    bool is_tab_caption = element->parent->type == CONTROL_TAB_ITEM && element_encloses(element->parent, element);
    return !is_link && !is_tab_caption;
}

static struct element *field_beside(const struct element *label)
{
    struct element *field = is_label(label) ? neighbour_of(label) : NULL;
    return field && label_may_have_one(field) ? field : NULL;
}

/*
 * Windows names a field after the label before it in z-order, wherever that is on screen (Microsoft's "Ensuring That
 * UI Elements Are Correctly Named"). This gives that label, unless it is adjacent or begins the field's own row.
 */
static const struct element *distant_lender(const struct element *field)
{
    if (!field->handle || !field->parent || !*field->name || IsRectEmpty(&field->bounds))
        return NULL;
    const struct element_list *siblings = &field->parent->children;
    const struct element *lender = NULL;
    for (size_t i = 0; i < siblings->count && siblings->items[i] != field; i++)
        if (siblings->items[i]->type == CONTROL_TEXT)
            lender = siblings->items[i];
    if (!lender || !is_label(lender) || !label_is_name_of(lender->name, field))
        return NULL;
    bool begins_row = share_a_row(&lender->bounds, &field->bounds) && lender->bounds.left < field->bounds.left;
    return begins_row || distance(lender, field) >= 0 ? NULL : lender;
}

struct element *label_field(const struct element *label)
{
    struct element *field = field_beside(label);
    if (!field)
        return NULL;
    /* A classic rich edit may give its content as its name. */
    bool named_otherwise = *field->name && field->type != CONTROL_DOCUMENT && !label_is_name_of(label->name, field);
    return named_otherwise && !distant_lender(field) ? NULL : field;
}

struct element *label_of(const struct element *field)
{
    const struct element_list *siblings = field->parent && label_may_have_one(field) ? &field->parent->children : NULL;
    for (size_t i = 0; siblings && i < siblings->count; i++) {
        struct element *sibling = siblings->items[i];
        if (sibling->type == CONTROL_TEXT && distance(sibling, field) >= 0 && label_field(sibling) == field)
            return sibling;
    }
    return NULL;
}

bool label_misnames(const struct element *field)
{
    /* The parts of a combo box or a spinner share its name. */
    const struct element *outer = field->parent;
    if (outer && (outer->type == CONTROL_COMBO_BOX || outer->type == CONTROL_SPINNER) &&
        text_equal(outer->name, field->name))
        field = outer;
    const struct element *lender = label_may_have_one(field) ? distant_lender(field) : NULL;
    if (!lender)
        return false;
    const struct element *own_label = label_of(field);
    if (own_label)
        return !label_is_name_of(own_label->name, field);
    return field_beside(lender) != NULL;
}
