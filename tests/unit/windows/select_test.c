/* Selection, from a table. It runs on Windows only because Windows' tables say which letters differ only in case. */
#include "common/base/memory.h"
#include "common/base/text.h"
#include "service/elements/select/select.h"
#include "tests/unit/testing.h"

enum {
    MOST_ELEMENTS = 6
};

/* Unless it says otherwise, each element is a child of the window, on a line of its own. */
struct sketch {
    int type;
    const char *name, *id, *value, *class_name;
    int inside; /* the number of its parent, from 1 */
    int twin;   /* the number of an element of which it is another copy */
    RECT at;
    unsigned patterns;
    bool offscreen, disabled, read_only, is_window;
};

/* clang-format off */
#define BUTTON(...) {CONTROL_BUTTON, __VA_ARGS__, .patterns = PATTERN_INVOKE}
#define LABEL(...) {CONTROL_TEXT, __VA_ARGS__}
#define EDIT(...) {CONTROL_EDIT, __VA_ARGS__, .patterns = PATTERN_VALUE}
#define ITEM(...) {CONTROL_LIST_ITEM, __VA_ARGS__, .patterns = PATTERN_SELECTION_ITEM}
#define LABELS_FIRST LABEL("Town:", .at = {0, 0, 50, 20}), LABEL("Road:", .at = {0, 50, 50, 70}), \
    EDIT("Road:", .at = {60, 0, 99, 20}, .is_window = true), EDIT("", .at = {60, 50, 99, 70}, .is_window = true)
#define PRESS(text) {text, .purpose = PURPOSE_PRESS}
#define FILL(text) {text, .purpose = PURPOSE_FILL}
#define READ(text) {text, .purpose = PURPOSE_READ}

static const struct {
    const char *rule;
    struct query query;
    struct sketch elements[MOST_ELEMENTS];
    const char *left; /* the numbers of the elements that are left */
} cases[] = {
    {"one element is one match", PRESS("Send"), {BUTTON("Send"), BUTTON("Send", .twin = 1)}, "1"},
    {"an id beats a name", PRESS("Save"), {BUTTON("Save"), BUTTON("Keep", "Save")}, "2"},
    {"an id in another case is as good as a name", PRESS("save"), {BUTTON("Save As"), BUTTON("Keep", "Save")}, "2"},
    {"a whole name beats a part, even on a label", PRESS("Save"), {LABEL("Save"), BUTTON("Save As...")}, "1"},
    {"and even out of view", PRESS("Order 10"), {ITEM("Order 100"), ITEM("Order 10", .offscreen = true)}, "2"},
    {"marks, endings and case do not count", PRESS("save as"), {BUTTON("Save as PDF"), BUTTON("Save &As\xe2\x80\xa6")}, "2"},
    {"nor does a shortcut", PRESS("Open"), {BUTTON("&Open...\tCtrl+O"), BUTTON("Open recent")}, "1"},
    {"nor an East Asian mnemonic", PRESS("\xe4\xbf\x9d"), {BUTTON("\xe4\xbf\x9d(&S)"), BUTTON("\xe4\xbf\x9d\xe5\xad\x98")}, "1"},
    {"letters outside ASCII have case too", PRESS("\xc3\xa9t\xc3\xa9"), {BUTTON("\xc3\x89T\xc3\x89"), BUTTON("\xc3\xa9t\xc3\xa9s")}, "1"},
    {"the very spelling decides last", PRESS("Save"), {BUTTON("Save..."), BUTTON("Save")}, "2"},
    {"in a row every character counts", PRESS("RD"),
     {{CONTROL_LIST}, ITEM("R&D", .inside = 1), ITEM("third", .inside = 1)}, "3"},
    {"a shared id is several", PRESS("1"), {BUTTON("Open", "1"), ITEM("a.txt", "1")}, "12"},
    {"what is on show comes first", PRESS("OK"), {BUTTON("OK", .offscreen = true), BUTTON("OK")}, "2"},
    {"then what is enabled", PRESS("OK"), {BUTTON("OK", .disabled = true), BUTTON("OK")}, "2"},
    {"an edit before its label", READ("Name"), {LABEL("Name"), EDIT("Name")}, "2"},
    {"a button before its caption", {"Go"}, {BUTTON("Go"), LABEL("Go", .inside = 1, .at = {0, 0, 9, 9})}, "1"},
    {"a combo box before its edit", FILL("City"),
     {{CONTROL_COMBO_BOX, "City", .patterns = PATTERN_VALUE}, EDIT("City", .inside = 1, .at = {0, 0, 9, 9})}, "1"},
    {"a tab and a button on its page are two", PRESS("Save"),
     {{CONTROL_TAB_ITEM, "Save", .patterns = PATTERN_SELECTION_ITEM}, BUTTON("Save", .inside = 1)}, "12"},
    {"the application's Close before the title bar's", PRESS("Close"),
     {{CONTROL_TITLE_BAR}, BUTTON("Close", .inside = 1), BUTTON("Close")}, "3"},
    {"a writable edit before a read-only one", {NULL, CONTROL_EDIT, .purpose = PURPOSE_FILL},
     {EDIT("", .read_only = true), EDIT("")}, "2"},
    {"a lone label leads to the field below it", FILL("Town"), {LABEL("Town:"), EDIT(""), LABEL("Road"), EDIT("")}, "2"},
    {"or beside it, when all the labels come first", FILL("Road"),
     {LABEL("Town", .at = {0, 0, 50, 20}), LABEL("Road", .at = {0, 20, 50, 40}), EDIT("", .at = {60, 0, 99, 20}),
      EDIT("", .at = {60, 20, 99, 40})}, "4"},
    {"but not to one in the next column", FILL("Town"),
     {LABEL("Town", .at = {0, 20, 50, 40}), EDIT("", .at = {0, 40, 50, 60}), LABEL("Road", .at = {55, 0, 99, 20}),
      EDIT("", .at = {55, 20, 99, 40})}, "2"},
    {"nor to a field with another name", FILL("Town"), {LABEL("Town"), EDIT("Road")}, "1"},
    {"a name borrowed from a distant label does not count", FILL("Road"), {LABELS_FIRST}, "4"},
    {"nor does part of it", FILL("Roa"), {LABELS_FIRST}, "4"},
    {"nor does it hide the field from its own label", FILL("Town"), {LABELS_FIRST}, "3"},
    {"the edit in a combo box borrows with it", FILL("Road"),
     {LABEL("Town", .at = {0, 0, 50, 20}), LABEL("Road", .at = {0, 50, 50, 70}),
      {CONTROL_COMBO_BOX, "Road", .at = {60, 0, 99, 20}, .is_window = true},
      EDIT("Road", .inside = 3, .at = {60, 0, 80, 20}, .is_window = true), EDIT("", .at = {60, 50, 99, 70})}, "5"},
    {"a distant label counts where nothing speaks against it", FILL("Road"),
     {LABEL("Road"), EDIT("Road", .at = {0, 90, 99, 110}, .is_window = true)}, "2"},
    {"and so does one that overlaps its field", FILL("Town"),
     {LABEL("Town", .at = {0, 0, 80, 20}), EDIT("Town", .at = {60, 0, 99, 20}, .is_window = true),
      LABEL("Road", .at = {0, 25, 80, 45}), EDIT("Road", .at = {60, 25, 99, 45}, .is_window = true)}, "2"},
    {"a label does not lead past a button", FILL("Town"), {LABEL("Town"), BUTTON("Pick"), EDIT("")}, "1"},
    {"a filter looks at the field", {"Town", CONTROL_EDIT}, {LABEL("Town"), EDIT("")}, "2"},
    {"part of a label is read as the label", READ("Total"), {LABEL("Total: 5"), EDIT("")}, "1"},
    {"but is in doubt if the label has no value", READ("Customer"), {LABEL("Customer name:"), EDIT("")}, "12"},
    {"unless a filter says which", {"Customer", CONTROL_TEXT, .purpose = PURPOSE_READ},
     {LABEL("Customer name:"), EDIT("")}, "1"},
    {"only search matches values", READ("s7"), {EDIT("Cell", .value = "s7")}, ""},
    {"as here", {"S7", .by_value = true}, {EDIT("Cell", .value = "s7"), EDIT("Cell", .value = "s8")}, "1"},
    {"digits in a hash code match nothing", {"711", .by_value = true},
     {{CONTROL_DATA_GRID}, ITEM("Cell", "42711", .inside = 1)}, ""},
    {"a document that takes text is an edit, and no other is", {NULL, CONTROL_EDIT},
     {{CONTROL_DOCUMENT, .patterns = PATTERN_VALUE, .read_only = true}, {CONTROL_DOCUMENT, .patterns = PATTERN_VALUE}}, "2"},
    {"so is a rich edit", {NULL, CONTROL_EDIT}, {{CONTROL_DOCUMENT, .class_name = "RichEditD2DPT"}}, "1"},
    {"unless there is a plain one", {NULL, CONTROL_EDIT},
     {{CONTROL_DOCUMENT, .class_name = "RichEditD2DPT"}, {CONTROL_EDIT}}, "2"},
    {"a slug names one namesake", PRESS("btn-go-0002"), {BUTTON("Go"), BUTTON("Go")}, "2"},
    {"a slug that is remembered lasts through a rename", {"btn-start-0001", .slug_identity = 1}, {BUTTON("Stop")}, "1"},
    {"and is not another's with the same hash", {"btn-go-0001", .slug_identity = 99}, {BUTTON("Go")}, ""},
    {"a name may look like a slug", PRESS("doc-2024"), {BUTTON("doc-2024")}, "1"},
};
/* clang-format on */

static void draw(const struct sketch *sketch, int number, struct element *elements)
{
    struct element *element = &elements[number], *parent = &elements[sketch->inside];
    int place = sketch->twin ? sketch->twin : number;
    *element = (struct element){.type = sketch->type,
                                .name = (char *)(sketch->name ? sketch->name : ""),
                                .automation_id = (char *)(sketch->id ? sketch->id : ""),
                                .class_name = (char *)(sketch->class_name ? sketch->class_name : ""),
                                .value = (char *)(sketch->value ? sketch->value : ""),
                                .identity = (uint64_t)place,
                                .slug_hash = (uint16_t)place,
                                .bounds = {0, 20 * (place - 1), 100, 20 * place},
                                .handle = sketch->is_window ? (HWND)4660 : NULL,
                                .patterns = sketch->patterns,
                                .offscreen = sketch->offscreen,
                                .enabled = !sketch->disabled,
                                .read_only = sketch->read_only};
    if (!IsRectEmpty(&sketch->at))
        element->bounds = sketch->at;
    element_adopt(parent, element, parent->children.count);
    element_list_add(&parent->children, element);
}

static void check(size_t row)
{
    struct element elements[1 + MOST_ELEMENTS] = {{.type = CONTROL_WINDOW, .name = "", .class_name = ""}};
    struct selection selection = {.query = cases[row].query};
    char left[MOST_ELEMENTS + 1] = "";
    int count = 0;
    for (; count < MOST_ELEMENTS && cases[row].elements[count].type; count++)
        draw(&cases[row].elements[count], count + 1, elements);
    for (int number = 1; number <= count; number++)
        selection_offer(&selection, &elements[number]);
    struct element_list hits = selection_hits(&selection, selection.best);
    select_narrow(&selection.query, &hits);
    for (size_t i = 0; i < hits.count; i++)
        left[i] = (char)('0' + (hits.items[i] - elements));
    if (!text_equal(left, cases[row].left))
        fail_msg("%s: \"%s\" are left, and not \"%s\"", cases[row].rule, left, cases[row].left);
    for (int number = 0; number <= count; number++)
        free((void *)elements[number].children.items);
    free((void *)hits.items);
    selection_free(&selection);
}

TEST(each_rule_leaves_its_elements)
{
    for (size_t row = 0; row < COUNT_OF(cases); row++)
        check(row);
}

TEST(two_elements_with_one_hash_get_two_slugs)
{
    struct element first = {.type = CONTROL_BUTTON, .name = "Go", .automation_id = "", .identity = 1, .slug_hash = 7};
    struct element second = first;
    second.identity = UINT64_C(0xabcd) << 48;
    assert_string_equal(element_slug(&first), "btn-go-0007");
    assert_string_equal(element_slug(&second), "btn-go-0007abcd");
}

TEST(row_numbers_hash_codes_and_handles_are_no_ids)
{
    static const struct {
        char *id;
        bool in_rows, lasts;
    } ids[] = {{"3", true, false},   {"ListViewItem-3", true, false}, {"4211421492", true, false},
               {"Box2", true, true}, {"4660", false, false},          {"1001", false, true},
               {" ", false, false}};
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        struct element element = {.automation_id = ids[i].id, .in_rows = ids[i].in_rows, .handle = (HWND)4660};
        assert_int_equal(element_has_lasting_id(&element), ids[i].lasts);
    }
}

TEST(an_invisible_element_is_told_from_one_that_is_scrolled_away)
{
    struct element pane = {.type = CONTROL_PANE, .scrolls_down = true};
    struct element button = {.type = CONTROL_BUTTON, .offscreen = true, .parent = &pane, .toolkit = TOOLKIT_XAML};
    assert_false(element_hidden(&button));
    button.toolkit = TOOLKIT_WPF;
    assert_true(element_hidden(&button));
    button.type = CONTROL_LIST_ITEM;
    assert_false(element_hidden(&button));
    pane = (struct element){.type = CONTROL_COMBO_BOX, .expand = EXPAND_COLLAPSED};
    assert_true(element_hidden(&button));
    button.minimized = true;
    assert_false(element_hidden(&button));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_rule_leaves_its_elements),
        cmocka_unit_test(two_elements_with_one_hash_get_two_slugs),
        cmocka_unit_test(row_numbers_hash_codes_and_handles_are_no_ids),
        cmocka_unit_test(an_invisible_element_is_told_from_one_that_is_scrolled_away),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
