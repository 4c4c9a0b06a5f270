#include "service/acting/cells.h"

#include "common/base/text.h"
#include "service/finding/lookup.h"
#include "service/finding/reader.h"

static bool is_wpf_cell(const struct element *element)
{
    return element->toolkit == TOOLKIT_WPF && text_equal(element->class_name, "DataGridCell");
}

static bool read_part(void *error, struct element *part)
{
    return element_read_state(part, error);
}

/* A cell replaces its content whenever an edit begins or ends, so this reads a fresh copy. The list is borrowed. */
static struct element_list parts_of(struct call *call, struct element *cell)
{
    if (!is_wpf_cell(cell))
        return (struct element_list){0};
    struct element *fresh = reader_keep(call, element_copy(cell, cell->provider));
    struct error unread;
    struct walk walk = search_walk(call);
    fresh->parent = cell->parent;
    fresh->place = cell->place;
    walk.max_depth = 1;
    walk.with_state = true;
    walk_run(&walk, fresh, read_part, &unread, &unread);
    walk_end(&walk);
    return fresh->children;
}

struct element *cell_check_box(struct call *call, struct element *cell)
{
    struct element_list parts = parts_of(call, cell);
    return parts.count == 1 && parts.items[0]->type == CONTROL_CHECK_BOX ? parts.items[0] : NULL;
}

/* Outside an edit, the column's box takes neither the focus nor a click (DataGridCheckBoxColumn.cs). */
bool cell_behind_check_box(struct call *call, struct element *box, struct element **cell)
{
    struct element *parent = NULL;
    *cell = NULL;
    if (box->toolkit != TOOLKIT_WPF || box->type != CONTROL_CHECK_BOX || box->focusable)
        return true;
    if (!lookup_parent(call, box, &parent))
        return false;
    if (parent && is_wpf_cell(parent))
        *cell = parent;
    return true;
}

bool cell_can_use_editor(const struct element *editor)
{
    if (editor->type == CONTROL_CHECK_BOX)
        return editor->toolkit == TOOLKIT_WPF && editor->focusable;
    return (editor->type == CONTROL_EDIT || editor->type == CONTROL_COMBO_BOX) && (editor->patterns & PATTERN_VALUE);
}

struct element *cell_inner_editor(struct call *call, struct element *cell)
{
    struct element_list parts = parts_of(call, cell);
    struct element *editor = NULL;
    for (size_t i = 0; i < parts.count; i++) {
        if (!cell_can_use_editor(parts.items[i]))
            continue;
        if (editor)
            return NULL;
        editor = parts.items[i];
    }
    return editor;
}

const char *cell_mark_text(enum toggle_state state)
{
    if (state == TOGGLE_INDETERMINATE)
        return "";
    return state == TOGGLE_ON ? "True" : "False";
}

/* A cell's Value is its column's clipboard content, which a template column lacks (DataGridCellItemAutomationPeer.cs).
 */
void cell_read_shown(struct call *call, struct element *cell)
{
    if (*cell->value)
        return;
    struct element_list parts = parts_of(call, cell);
    if (parts.count != 1)
        return;
    const struct element *part = parts.items[0];
    if (part->type == CONTROL_CHECK_BOX)
        element_set_text(&cell->value, text_copy(cell_mark_text(part->toggle)));
    else
        element_set_text(&cell->value, text_copy(part->type == CONTROL_TEXT ? part->name : part->value));
}
