#include "service/views/tree_text.h"

#include "common/base/text.h"
#include "service/elements/walk.h"
#include "service/views/brief_line.h"
#include "service/views/shown_element.h"

enum {
    DIFF_VALUE_LENGTH = 200
};

static void show_heading(const struct inspected_window *window, struct lines *out)
{
    const char *owner =
        window->owner ? arena_format(out->arena, ", owner: HWND %lu", HandleToULong(window->owner)) : "";
    lines_data(out, "%s", "");
    lines_data(out, "--- HWND %lu: %s (%s, %s%s) ---", HandleToULong(window->hwnd),
               arena_quoted(out->arena, window->title), window->label, arena_one_word(out->arena, window->class_name),
               owner);
}

static void show_breadcrumb(const struct shown_element *element, struct lines *out)
{
    const struct texts *path = &element->ancestor_path;
    struct buffer line = {0};
    for (size_t i = 0; i < path->count; i++)
        buffer_printf(&line, "%s%s", i ? " > " : "", path->items[i]);
    lines_data(out, "%*s%s", 2 * (element->indent - (int)path->count), "", line.data);
    buffer_free(&line);
}

static const char *sample_selector(struct arena *arena, struct shown_element_list elements)
{
    for (size_t i = 0; i < elements.count; i++) {
        const struct shown_element *element = &elements.items[i];
        if (element->is_invokable || control_type(control_type_from_name(element->type))->interactive)
            return arena_selector(arena, element->selector);
    }
    return elements.count ? arena_selector(arena, elements.items->selector) : "<selector>";
}

static void show_footer(const struct tree_report *tree, struct lines *out)
{
    int cut_count = 0;
    for (size_t i = 0; i < tree->elements.count; i++)
        cut_count += tree->elements.items[i].has_more_children && tree->elements.items[i].indent >= tree->depth;
    lines_data(out, "%s", "");
    lines_data(out,
               "Found %zu elements (--depth %d). Use the first token as selector, e.g.: winapp-ui invoke %s -a <app>",
               tree->elements.count, tree->depth, sample_selector(out->arena, tree->elements));
    if (cut_count)
        lines_data(out, "%d element(s) have hidden children (+more) - re-run with --depth %d to expand.", cut_count,
                   min(tree->depth, WALK_MAX_DEPTH) + 4);
    if (tree->windows.count > 1)
        lines_data(out, "Use -w <HWND> to target one window.");
    if (!tree->interactive)
        lines_data(out, "Use -i to only show interactive elements.");
}

static void show_whole(const struct tree_report *tree, struct lines *out)
{
    for (size_t i = 0; i < tree->elements.count; i++) {
        const struct shown_element *element = &tree->elements.items[i], *last = i ? element - 1 : NULL;
        if (tree->windows.count > 1 && (!last || last->window.value != element->window.value))
            show_heading(&tree->windows.items[element->window.value], out);
        if (element->ancestor_path.count && (!last || !texts_equal(&last->ancestor_path, &element->ancestor_path)))
            show_breadcrumb(element, out);
        lines_data(out, "%*s%s%s%s", 2 * element->indent, "", shown_element_line(out, element, false),
                   element->is_enabled ? "" : " [disabled]", element->is_offscreen ? " [offscreen]" : "");
        if (element->has_more_children)
            lines_data(out, "%*s+more", 2 * (element->indent + 1), "");
    }
    show_footer(tree, out);
}

/* Its first member is the element's key. */
static void show_change(const cJSON *change, struct lines *out)
{
    struct buffer line = {0};
    for (const cJSON *member = change->child->next; member; member = member->next) {
        buffer_printf(&line, " %s=", member->string);
        if (cJSON_IsString(member))
            text_add_quoted(&line, member->valuestring, DIFF_VALUE_LENGTH);
        else
            json_write(&line, member, JSON_WIRE);
    }
    lines_data(out, "~ %s%s", arena_selector(out->arena, change->child->valuestring), buffer_text(&line));
    buffer_free(&line);
}

static void show_changes(const struct diff *diff, struct lines *out)
{
    const cJSON *change;
    for (size_t i = 0; i < diff->removed.count; i++)
        lines_data(out, "- %s", arena_selector(out->arena, diff->removed.items[i]));
    for (size_t i = 0; i < diff->added.count; i++) {
        const struct shown_element *element = &diff->added.items[i];
        lines_data(out, "+ %s%s%s%s", shown_element_line(out, element, false), element->is_enabled ? "" : " [disabled]",
                   element->parent ? " in " : "", element->parent ? arena_selector(out->arena, element->parent) : "");
    }
    cJSON_ArrayForEach (change, diff->changed)
        show_change(change, out);
}

void tree_text_show(const struct tree_report *tree, struct lines *out)
{
    brief_lines_show(tree->controls, out);
    if (tree->windows.items)
        show_whole(tree, out);
    else if (tree->diff && text_equal(tree->diff->status, "unchanged"))
        lines_data(out, tree->ends_above_some ? "Nothing changed in the levels that were read. --brief sees any depth."
                                              : "Nothing changed.");
    else if (tree->diff)
        show_changes(tree->diff, out);
}

bool tree_text_tells_of(const struct tree_report *tree, const struct named_window *window)
{
    for (size_t i = 0; tree && i < tree->controls.count; i++) {
        const struct brief_line *line = &tree->controls.items[i];
        if (line->hwnd.value == HandleToULong(window->hwnd) ||
            (text_equal(window->label, "popup") && text_equal(line->change, "added")))
            return true;
    }
    return false;
}
