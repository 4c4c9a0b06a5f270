/* UI Automation's control types, which both providers report. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* In the order of their ids: constant, name, slug prefix, and whether a person operates it. */
#define CONTROL_TYPES(X)                                                                                               \
    X(BUTTON, "Button", "btn", true)                                                                                   \
    X(CALENDAR, "Calendar", "elm", false)                                                                              \
    X(CHECK_BOX, "CheckBox", "chk", true)                                                                              \
    X(COMBO_BOX, "ComboBox", "cmb", true)                                                                              \
    X(EDIT, "Edit", "txt", true)                                                                                       \
    X(HYPERLINK, "Hyperlink", "lnk", true)                                                                             \
    X(IMAGE, "Image", "img", false)                                                                                    \
    X(LIST_ITEM, "ListItem", "itm", true)                                                                              \
    X(LIST, "List", "lst", false)                                                                                      \
    X(MENU, "Menu", "mnu", false)                                                                                      \
    X(MENU_BAR, "MenuBar", "mnb", false)                                                                               \
    X(MENU_ITEM, "MenuItem", "mnu", true)                                                                              \
    X(PROGRESS_BAR, "ProgressBar", "prg", false)                                                                       \
    X(RADIO_BUTTON, "RadioButton", "rdo", true)                                                                        \
    X(SCROLL_BAR, "ScrollBar", "scr", false)                                                                           \
    X(SLIDER, "Slider", "sld", true)                                                                                   \
    X(SPINNER, "Spinner", "elm", false)                                                                                \
    X(STATUS_BAR, "StatusBar", "stb", false)                                                                           \
    X(TAB, "Tab", "tab", true)                                                                                         \
    X(TAB_ITEM, "TabItem", "tab", true)                                                                                \
    X(TEXT, "Text", "lbl", false)                                                                                      \
    X(TOOL_BAR, "ToolBar", "tlb", false)                                                                               \
    X(TOOL_TIP, "ToolTip", "tip", false)                                                                               \
    X(TREE, "Tree", "tre", false)                                                                                      \
    X(TREE_ITEM, "TreeItem", "tri", true)                                                                              \
    X(CUSTOM, "Custom", "elm", false)                                                                                  \
    X(GROUP, "Group", "grp", false)                                                                                    \
    X(THUMB, "Thumb", "thm", false)                                                                                    \
    X(DATA_GRID, "DataGrid", "grd", false)                                                                             \
    X(DATA_ITEM, "DataItem", "dat", true)                                                                              \
    X(DOCUMENT, "Document", "doc", false)                                                                              \
    X(SPLIT_BUTTON, "SplitButton", "spl", true)                                                                        \
    X(WINDOW, "Window", "win", false)                                                                                  \
    X(PANE, "Pane", "pn", false)                                                                                       \
    X(HEADER, "Header", "hdr", false)                                                                                  \
    X(HEADER_ITEM, "HeaderItem", "hdi", false)                                                                         \
    X(TABLE, "Table", "tbl", false)                                                                                    \
    X(TITLE_BAR, "TitleBar", "ttl", false)                                                                             \
    X(SEPARATOR, "Separator", "sep", false)                                                                            \
    X(SEMANTIC_ZOOM, "SemanticZoom", "elm", false)                                                                     \
    X(APP_BAR, "AppBar", "elm", false)

enum {
    CONTROL_BEFORE_FIRST = 49999,
#define X(constant, name, prefix, interactive) CONTROL_##constant,
    CONTROL_TYPES(X)
#undef X
};

struct control_type {
    const char *name;
    const char *prefix;
    bool interactive;
};

/* Never NULL: an id from a later Windows is "Unknown". */
const struct control_type *control_type(int id);

/* Any case. 0 for an unknown name. */
int control_type_from_name(const char *name);
bool control_type_has_prefix(const char *prefix, size_t length);
