/* A packed struct is whole without the memory that it was made from. */
#include "common/base/memory.h"
#include "common/declare/pack.h"
#include "common/verbs/inspecting.h"
#include "tests/unit/testing.h"

#include <string.h>

struct root {
    const char *note, *absent;
    struct shown_element_list elements, none;
};

TEST(texts_lists_and_objects_survive_a_move)
{
    struct arena arena = {0};
    struct shown_element *items = arena_new(&arena, 3, sizeof *items);
    items[2] = (struct shown_element){.type = arena_text(&arena, "Button"), .selector = "ok", .indent = 7};
    items[1] = (struct shown_element){.type = "Text", .name = arena_text(&arena, ""), .invokable_ancestor = &items[2]};
    items[0] = (struct shown_element){.type = "Pane", .x = -3, .children = {&items[1], 2}, .depth = some(4)};
    texts_add(&arena, &items[0].ancestor_path, arena_text(&arena, "Window"));
    texts_add(&arena, &items[0].ancestor_path, arena_text(&arena, "Grüppe"));
    cJSON *expected = shape_to_json(&shown_element_shape, items);

    struct pack pack = {0};
    pack_begin(&pack, &(struct root){.note = arena_text(&arena, "odd"), .elements = {items, 1}}, sizeof(struct root));
    pack_text(&pack, offsetof(struct root, note));
    pack_text(&pack, offsetof(struct root, absent));
    pack_list(&pack, offsetof(struct root, elements), &shown_element_shape);
    pack_list(&pack, offsetof(struct root, none), &shown_element_shape);
    pack_end(&pack);
    size_t size = pack.bytes.size;
    char *moved = memcpy(memory_new(size, 1), pack.bytes.data, size);
    buffer_free(&pack.bytes);
    arena_free(&arena);

    const struct root *root = pack_open(moved, size);
    cJSON *found = shape_to_json(&shown_element_shape, root->elements.items);
    assert_true(cJSON_Compare(found, expected, true));
    assert_int_equal(root->elements.items->children.items[1].indent, 7);
    assert_string_equal(root->note, "odd");
    assert_null(root->absent);
    assert_null(root->none.items);
    cJSON_Delete(found);
    cJSON_Delete(expected);
    free(moved);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(texts_lists_and_objects_survive_a_move),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
