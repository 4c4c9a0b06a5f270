/* An element, as one read of it, and the interface through which a provider reads and drives it. */
#pragma once

#include "common/base/json.h"
#include "common/grammar/control_types.h"
#include "service/elements/select/slug.h"
#include "service/elements/toolkit.h"

#include <windows.h>

enum pattern {
    PATTERN_INVOKE = 1 << 0,
    PATTERN_TOGGLE = 1 << 1,
    PATTERN_SELECTION_ITEM = 1 << 2,
    PATTERN_EXPAND = 1 << 3,
    PATTERN_VALUE = 1 << 4,
    PATTERN_RANGE = 1 << 5,
    PATTERN_TEXT = 1 << 6,
    PATTERN_SELECTION = 1 << 7,
    PATTERN_SCROLL = 1 << 8,
    PATTERN_SCROLL_ITEM = 1 << 9,
    PATTERN_LEGACY = 1 << 10,
    PATTERN_ITEM_CONTAINER = 1 << 11,
    PATTERN_VIRTUALIZED = 1 << 12,
    PATTERN_GRID = 1 << 13,
    PATTERNS_INVOKABLE = PATTERN_INVOKE | PATTERN_TOGGLE | PATTERN_SELECTION_ITEM | PATTERN_EXPAND
};

/* Both have UI Automation's values. */
enum toggle_state {
    TOGGLE_OFF,
    TOGGLE_ON,
    TOGGLE_INDETERMINATE
};
enum expand_state {
    EXPAND_COLLAPSED,
    EXPAND_EXPANDED,
    EXPAND_PARTIAL,
    EXPAND_LEAF
};

enum kinship {
    CHILDREN_UNKNOWN,
    CHILDREN_NONE,
    CHILDREN_SOME
};

enum action {
    ACTION_INVOKE,
    ACTION_TOGGLE,
    ACTION_SELECT,
    ACTION_EXPAND,
    ACTION_COLLAPSE,
    ACTION_SET_VALUE,
    ACTION_SET_RANGE,
    ACTION_SET_LEGACY,
    ACTION_CHOOSE, /* the item of a classic combo box whose index is `number` */
    ACTION_FOCUS,
    ACTION_SCROLL_TO,
    ACTION_SCROLL_INTO_VIEW,
    ACTION_REALIZE
};

struct action_request {
    enum action action;
    const char *text;
    double number;
    bool in_background;           /* nothing may pop up */
    double horizontal, vertical;  /* percentages; negative leaves that axis alone */
    int pages_across, pages_down; /* -1 or 1, for a control that does not tell its position */
};

/* Only a provider knows whether a failed call can have reached the application. */
enum delivery {
    DELIVERY_DONE,
    DELIVERY_REFUSED,
    DELIVERY_UNKNOWN
};

struct element_list {
    struct element **items;
    size_t count, capacity;
};

/* Starts zeroed. */
struct element_set {
    uint64_t *keys;
    size_t count, capacity;
};

struct element {
    struct provider *provider;
    void *native;
    HWND window;       /* the top-level window that it was found in */
    HWND handle;       /* its own window, if it has one */
    uint64_t identity; /* a hash of the runtime id; 0 without one */
    uint16_t slug_hash;
    int type;
    char *name, *automation_id, *class_name; /* never NULL */
    RECT bounds;
    enum toolkit toolkit;
    bool offscreen, minimized;
    bool name_failed;     /* the provider gave an error for its name or its AutomationId */
    enum kinship kinship; /* spares a round trip */

    /* Its state, once `has_state` is set. Before that only PATTERN_GRID is known. A password's value is never read. */
    bool has_state;
    unsigned patterns;
    bool enabled, password, focused, focusable;
    char *value;
    bool value_failed;
    bool read_only, selected, scrolls_across, scrolls_down;
    enum toggle_state toggle;
    enum expand_state expand;
    double range, horizontal_percent, vertical_percent;

    /* Its place in a walk. */
    struct element *parent;
    struct element_list children; /* borrowed, and read once */
    bool children_read;
    bool children_cut;           /* `children` is only the first of them */
    bool children_loop;          /* its last child leads back to an earlier one */
    bool children_virtual;       /* `children` is the part of a long list that is in view */
    bool children_failed;        /* the provider gave an error for some of them */
    bool children_opaque;        /* this provider cannot see them */
    int row_count, column_count; /* of a container that virtualizes them, where it tells; else 0 */
    bool raw;                    /* its children are those of the raw view */
    bool in_rows;                /* it is inside a list, a tree or a grid */
    bool in_grid;                /* in rows that have the Grid pattern */
    bool in_title_bar;
    bool has_more; /* the last walk left some of its children out */
    int depth;
    char slug[SLUG_SIZE];
    const char *selector; /* set where selectors are promoted */
};

enum element_text {
    TEXT_DOCUMENT,
    TEXT_SELECTED_ITEM,
    TEXT_ACCELERATOR,
    TEXT_ACCESS_KEY,
    TEXT_HELP
};

struct children_request {
    size_t limit; /* of all its children, earlier ones included */
    int64_t until;
    bool with_state; /* the caller will want it */
};

struct provider_ops {
    const char *name;
    bool has_raw_view;
    struct element *(*from_window)(struct provider *provider, HWND window, struct error *error);

    /* Adds to parent->children, after any that it has, and sets the parent's flags for what is left out. */
    bool (*children)(struct element *parent, const struct children_request *request, struct error *error);

    /* These three succeed with NULL where there is no such element. */
    bool (*parent)(struct element *child, struct element **parent, struct error *error);
    bool (*focused)(struct provider *provider, struct element **focused, struct error *error);
    /* What a press at `point` would reach. `near_by` is the element that is aimed at. */
    bool (*at_point)(struct element *near_by, POINT point, struct element **hit, struct error *error);

    /* Appends items that have `text` as their whole name or id: two at most, which is enough to show ambiguity. */
    bool (*find_virtual)(struct element *container, const char *text, struct element_list *items, struct error *error);

    bool (*refresh)(struct element *element, struct error *error);
    bool (*read_state)(struct element *element, struct error *error);
    bool (*read_text)(struct element *element, enum element_text which, char **text, struct error *error);

    /* Adds FontWeight, FontName and their kin to `properties`, for an element that has PATTERN_TEXT. */
    bool (*read_text_style)(struct element *element, cJSON *properties, struct error *error);
    enum delivery (*act)(struct element *element, const struct action_request *request, struct error *error);

    /* Signals `event` when something in the window changes, until the result goes to unwatch(). May be NULL. */
    void *(*watch)(struct element *root, HANDLE event);
    void (*unwatch)(struct provider *provider, void *watch);

    void *(*copy_native)(void *native);
    void (*free_native)(void *native);
};

/* One per thread. */
struct provider {
    const struct provider_ops *ops;
    int64_t deadline; /* no call waits for the application past this */
};

struct element *element_new(struct provider *provider, void *native);

/* A copy that stands alone and works through `provider`, which may belong to another thread. */
struct element *element_copy(const struct element *element, struct provider *provider);
void element_free(struct element *element);

/* Replaces a text field with `text`, which it takes; NULL becomes "". */
void element_set_text(char **field, char *text);
/* Makes it the parent's child number `index`, with all that a child inherits. */
void element_adopt(struct element *parent, struct element *child, size_t index);

void element_set_runtime_id(struct element *element, const int *parts, size_t count);

/* Reads it again, state included. Fails with stale_element once it is gone. */
bool element_refresh(struct element *element, struct error *error);
bool element_read_state(struct element *element, struct error *error);
enum delivery element_act(struct element *element, const struct action_request *request, struct error *error);

/* A slug that no other element has been given. */
const char *element_slug(struct element *element);
void element_spell_slug(const struct element *element, bool long_form, char slug[SLUG_SIZE]);

/* The promoted selector if it has one, else its slug. */
const char *element_selector(struct element *element);
/* traits.c */
bool element_invokable(const struct element *element);
bool element_interactive(const struct element *element);
bool element_holds_rows(const struct element *element);
bool element_is_row(const struct element *element);
bool element_is_area(const struct element *element); /* its children are things of their own, and not its parts */
bool element_is_date_picker(const struct element *element); /* the classic control */
bool element_encloses(const struct element *outer, const struct element *inner);
bool element_has_lasting_id(const struct element *element); /* no row number, hash code or window handle */

/* Invisible, and not merely scrolled away or minimized. Needs the state of its ancestors. */
bool element_hidden(const struct element *element);

bool element_fail_stale(struct error *error);
bool element_fail_not_responding(struct error *error);

void element_list_add(struct element_list *list, struct element *element);

/* Frees the elements too; a list that only borrows them frees `items`. */
void element_list_free(struct element_list *list);

/* element_set.c. Adding gives false for a member. */
bool element_same(const struct element *a, const struct element *b);
bool element_set_add(struct element_set *set, const struct element *element);
bool element_set_has(const struct element_set *set, const struct element *element);
void element_set_free(struct element_set *set);
