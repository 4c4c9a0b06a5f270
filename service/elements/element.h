/* An element, as one read of it, and the interface through which a provider reads and drives it. */
#pragma once

#include "common/base/json.h"
#include "service/elements/element_actions.h"
#include "service/elements/element_data.h"
#include "service/elements/element_set.h"
#include "service/elements/traits.h"

enum element_text {
    TEXT_DOCUMENT,
    TEXT_DOCUMENT_START, /* enough of it to show in a line */
    TEXT_SELECTED_ITEM,
    TEXT_SELECTION,
    TEXT_RANGE_LIMITS, /* "0 to 10" */
    TEXT_ACCELERATOR,
    TEXT_ACCESS_KEY,
    TEXT_HELP
};

struct sheet;

struct children_request {
    size_t limit; /* of all its children, earlier ones included */
    int64_t until;
    bool with_state; /* the caller will want it */
    bool every_row;  /* of a long grid too, and not only those in view */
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

    /* Leaves sheet->ops NULL for a container whose rows are only its children. */
    bool (*open_sheet)(struct sheet *sheet, struct error *error);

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

/* Whether a walk may scroll a grid, to read it right. */
enum scrolling {
    SCROLLING_NEVER,
    SCROLLING_NEEDS_TURN,
    SCROLLING_ALLOWED
};

/* One per thread. */
struct provider {
    const struct provider_ops *ops;
    int64_t deadline; /* no call waits for the application past this */
    int64_t rested;   /* when it last left the application in peace */
    size_t fetched;   /* the elements that it has read, for the trace */
    enum scrolling scrolling;
    uint64_t renewed_grid; /* one whose rows this call has brought up to date, and how far it was scrolled then */
    double renewed_percent;
};

struct element *element_new(struct provider *provider, void *native);

/* A copy that stands alone and works through `provider`, which may belong to another thread. */
struct element *element_copy(const struct element *element, struct provider *provider);
void element_free(struct element *element);

/* For an element that no walk owns: frees its descendants too. */
void element_free_tree(struct element *element);

/* Call before each request. Windows serves those ahead of a person's input, so a long read pauses now and then. */
void provider_pace(struct provider *provider);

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

/* What a message calls it: the row and column by which it or its cell was named, or else its slug. */
const char *element_mention(struct element *element);

/* The promoted selector if it has one, else its slug. */
const char *element_selector(struct element *element);

bool element_fail_stale(struct error *error);
bool element_fail_not_responding(struct error *error);

void element_list_add(struct element_list *list, struct element *element);

/* Frees the elements too; a list that only borrows them frees `items`. */
void element_list_free(struct element_list *list);
