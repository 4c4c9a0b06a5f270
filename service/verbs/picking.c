/* menu, select and select-text. */
#include "common/base/text.h"
#include "service/acting/menus.h"
#include "service/acting/pressing.h"
#include "service/acting/selecting.h"
#include "service/acting/text_selection.h"
#include "service/elements/select/labels.h"
#include "service/views/brief_line.h"
#include "service/worker/handler.h"

static bool list_items(struct call *call, struct items *items, struct brief_line_list *lines)
{
    if (!items_name_as_shown(call, items))
        return false;
    *lines =
        (struct brief_line_list){arena_new(&call->arena, items->list.count, sizeof *lines->items), items->list.count};
    for (size_t i = 0; i < lines->count; i++) {
        struct brief_line *line = &lines->items[i];
        if (!brief_line_of(&call->arena, items->list.items[i], line, &call->error))
            return false;
        line->selector = line->name ? line->name : arena_text(&call->arena, element_slug(items->list.items[i]));
        if (menu_has_submenu(items->list.items[i]))
            texts_add(&call->arena, &line->states, "submenu");
    }
    return true;
}

static const char *spell_level(struct call *call, const struct texts *opened)
{
    if (opened->count)
        return arena_format(&call->arena, "'%s'", path_spell(&call->arena, opened, opened->count));
    return call->element ? "the context menu" : "the menu bar";
}

static struct element *take_step(struct menu *menu, const char *step, struct texts *path)
{
    struct call *call = menu->person->call;
    struct element *item = items_choose(call, &menu->items, step, spell_level(call, path));
    if (!item)
        return NULL;
    texts_add(&call->arena, path, call_own(call, label_plain(item)));
    if (item->enabled)
        return item;
    error_set(&call->error, ERR_ELEMENT_DISABLED, "The menu item %s is disabled.", spell_level(call, path));
    error_hint(&call->error, "The application may want something selected or changed first.");
    return NULL;
}

static bool fail_wrong_depth(struct menu *menu, const struct texts *path, bool has_submenu)
{
    struct call *call = menu->person->call;
    if (!has_submenu) {
        error_set(&call->error, ERR_ACTION_REFUSED, "%s is a command, and has no submenu.", spell_level(call, path));
        return error_hint(&call->error, "End the path there, without --list.");
    }
    error_set(&call->error, ERR_ACTION_REFUSED, "%s is a submenu. It has:%s", spell_level(call, path),
              items_spell(call, &menu->items));
    return error_hint(&call->error, "Add one of those to the path.");
}

/* Opens each menu of the path. *command is its last item, unless that is to be listed. */
static bool follow_path(struct menu *menu, const struct menu_args *args, struct texts *path, struct element **command)
{
    struct call *call = menu->person->call;
    struct texts steps = {0};
    if (args->item && !path_parse(&call->arena, args->item, &steps, &call->error))
        return false;
    bool begun = call->element ? menu_begin_on(menu, call->element) : menu_begin_at_bar(menu, call->target.window);
    for (size_t i = 0; begun && i < steps.count; i++) {
        struct element *item = take_step(menu, steps.items[i], path);
        bool is_to_be_picked = i + 1 == steps.count && !args->list;
        if (!item)
            return false;
        if (!menu_has_submenu(item) && !is_to_be_picked)
            return fail_wrong_depth(menu, path, false);
        if (!menu_has_submenu(item)) {
            *command = item;
            break;
        }
        if (!menu_open(menu, item))
            return false;
        if (is_to_be_picked)
            return fail_wrong_depth(menu, path, true);
    }
    return begun;
}

static enum outcome pick(struct person *person, struct element *item, struct menu_result *result)
{
    struct call *call = person->call;
    struct error closed;
    const struct invocation *used;
    bool is_checkable = item->patterns & PATTERN_TOGGLE;
    enum toggle_state before = item->toggle;
    enum outcome outcome = pressing_invoke(person, item, item->patterns & PATTERN_INVOKE ? "invoke" : NULL, &used);
    if (outcome == OUTCOME_REFUSED || outcome == OUTCOME_UNKNOWN || !is_checkable || call->retire)
        return outcome;
    if (!element_refresh(item, &closed) || item->toggle == before)
        return OUTCOME_DELIVERED;
    result->toggle_state = item->toggle == TOGGLE_ON ? "on" : "off";
    return OUTCOME_VERIFIED;
}

/* Opening a menu picks nothing, so a failure before the last item is a refusal, unless asking for it left a trace. */
static enum outcome admit_what_was_done(const struct menu *menu)
{
    struct error *error = &menu->person->call->error;
    if (!menu->has_selected_row && !menu->click_is_unanswered)
        return OUTCOME_REFUSED;
    error_reword(error, "%s Nothing was picked, but %s.", error->message,
                 menu->has_selected_row ? "the row is now selected" : "the element was right-clicked");
    return OUTCOME_UNKNOWN;
}

bool handle_menu(struct call *call, const struct menu_args *args, struct menu_result *result)
{
    struct person person = {.call = call};
    struct menu menu = {.person = &person};
    struct element *command = NULL;
    enum outcome outcome = OUTCOME_REFUSED;
    bool followed = follow_path(&menu, args, &result->path, &command);
    if (followed && command)
        outcome = pick(&person, command, result);
    else if (followed && list_items(call, &menu.items, &result->items))
        outcome = OUTCOME_VERIFIED;
    if (!menu_end(&menu, command && outcome != OUTCOME_REFUSED))
        call_warn(call, "A popup is still open. Close it with: send-keys esc");
    if (outcome == OUTCOME_REFUSED)
        outcome = admit_what_was_done(&menu);
    call->failure.reached = result->path.count ? path_spell(&call->arena, &result->path, result->path.count) : NULL;
    call->element = NULL;
    result->hwnd = call->target.window;
    return action_settle(call, outcome);
}

void show_menu(const struct menu_args *args, const struct menu_result *result, struct lines *out)
{
    brief_lines_show(result->items, out);
    const char *path = path_spell(out->arena, &result->path, result->path.count);
    if (!args->list && result->toggle_state)
        lines_note(out, "Turned %s %s", result->toggle_state, path);
    else if (!args->list)
        lines_note(out, "Picked %s", path);
}

static bool check_takes_several(struct call *call, struct element *container, size_t count, bool adds)
{
    bool takes_one = (container->patterns & PATTERN_SELECTION) && !container->selects_several;
    if (!takes_one || (count == 1 && !adds))
        return true;
    error_set(&call->error, ERR_ACTION_REFUSED, "%s allows only one item to be selected.", element_slug(container));
    return error_hint(&call->error, "Give one item, without --add.");
}

static bool find_choices(struct selecting *selecting, const struct select_args *args, struct choice *choices)
{
    const cJSON *path;
    struct texts paths = {0};
    struct call *call = selecting->person->call;
    if (!args->paths) {
        *choices = (struct choice){call->element, .name = arena_format(&call->arena, "row %s", args->common.row)};
        return true;
    }
    if (!action_check_usable(call, selecting->container))
        return false;
    if (!args->remove &&
        !check_takes_several(call, selecting->container, (size_t)cJSON_GetArraySize(args->paths), args->add))
        return false;
    cJSON_ArrayForEach (path, args->paths)
        texts_add(&call->arena, &paths, path->valuestring);
    return selecting_find(selecting, &paths, choices);
}

static enum outcome apply_choices(struct selecting *selecting, const struct select_args *args, struct choice *choices,
                                  size_t count, struct texts *done)
{
    struct call *call = selecting->person->call;
    enum outcome worst = OUTCOME_VERIFIED;
    for (size_t i = 0; i < count; i++) {
        enum action action = args->add || i > 0 ? ACTION_ADD_TO_SELECTION : ACTION_SELECT;
        struct element *item = call_cancelled(call) ? NULL : selecting_reach(selecting, &choices[i]);
        enum outcome outcome = OUTCOME_REFUSED;
        if (item)
            outcome = selecting_apply(selecting->person, item, args->remove ? ACTION_REMOVE_FROM_SELECTION : action);
        if (outcome == OUTCOME_REFUSED || outcome == OUTCOME_UNKNOWN)
            return i > 0 ? OUTCOME_UNKNOWN : outcome;
        if (outcome == OUTCOME_DELIVERED)
            worst = outcome;
        texts_add(&call->arena, done, choices[i].name);
    }
    return worst;
}

/* A grid that takes one row, and does not say so, drops the first as it takes the next. */
static enum outcome confirm_first(struct call *call, struct element *first, enum outcome outcome)
{
    struct error out_of_view;
    if (!element_refresh(first, &out_of_view) || first->selected)
        return outcome;
    error_set(&call->error, ERR_OUTCOME_UNKNOWN, "The first item is no longer selected, so only one may be allowed.");
    return OUTCOME_UNKNOWN;
}

static void say_how_far(struct call *call, const struct texts *done, size_t count)
{
    call->failure.reached = done->items[done->count - 1];
    error_reword(&call->error, "%s %zu of the %zu items had been done.", call->error.message, done->count, count);
    error_hint(&call->error, "Look at what is selected before you try again.");
}

bool handle_select(struct call *call, const struct select_args *args, struct select_result *result)
{
    struct person person = person_for(call);
    struct selecting selecting = {.person = &person, .container = call->element};
    size_t count = (size_t)max(cJSON_GetArraySize(args->paths), 1);
    struct choice *choices = arena_new(&call->arena, count, sizeof *choices);
    result->element_id = arena_text(&call->arena, element_slug(call->element));
    result->hwnd = call->target.window;
    enum outcome outcome = OUTCOME_REFUSED;
    if (find_choices(&selecting, args, choices))
        outcome = apply_choices(&selecting, args, choices, count, &result->items);
    if (outcome == OUTCOME_UNKNOWN && result->items.count)
        say_how_far(call, &result->items, count);
    else if (result->items.count > 1 && !args->remove)
        outcome = confirm_first(call, choices->element, outcome);
    selecting_end(&selecting, outcome == OUTCOME_REFUSED);
    call->element = NULL;
    return person_conclude(&person, outcome);
}

void show_select(const struct select_args *args, const struct select_result *result, struct lines *out)
{
    struct buffer names = {0};
    for (size_t i = 0; i < result->items.count; i++) {
        buffer_add(&names, i ? ", " : "");
        text_add_quoted(&names, result->items.items[i], SIZE_MAX);
    }
    lines_note(out, "%s %s", args->remove ? "Deselected" : "Selected", buffer_text(&names));
    buffer_free(&names);
}

bool handle_select_text(struct call *call, const struct select_text_args *args, struct select_text_result *result)
{
    struct person person = {.call = call};
    struct action_request request = {.action = ACTION_SELECT_TEXT, .text = args->text, .occurrence = args->occurrence};
    if (args->caret)
        request.caret = text_equal(args->caret, "before") ? CARET_BEFORE : CARET_AFTER;
    result->element_id = arena_text(&call->arena, element_slug(call->element));
    result->occurrence = max(args->occurrence, 1);
    result->hwnd = call->target.window;
    enum outcome outcome = text_selection_make(&person, call->element, request, &result->occurrences);
    call->element = NULL;
    return person_conclude(&person, outcome);
}

void show_select_text(const struct select_text_args *args, const struct select_text_result *result, struct lines *out)
{
    const char *subject = lines_subject(out, &args->common, result->element_id);
    if (args->caret)
        lines_note(out, "Put the caret %s it in %s", args->caret, subject);
    else
        lines_note(out, "Selected it in %s", subject);
}
