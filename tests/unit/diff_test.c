#include "common/base/memory.h"
#include "common/base/text.h"
#include "service/views/diff.h"
#include "tests/unit/testing.h"

#include <string.h>

static struct arena arena;

/* Few selectors, so that repeats are common, and some that look like the key of a repeat. */
static struct shown_element_list random_tree(uint64_t *seed)
{
    static const char *const selectors[] = {"a", "b", "c", "d", "e", "f", "a#2", "a#3", "b#2"};
    static const char *const values[] = {NULL, "", "x", "y"};
    struct shown_element_list tree = {.count = random_below(seed, 25)};
    tree.items = arena_new(&arena, tree.count, sizeof *tree.items);
    uint32_t deepest = 0;
    for (size_t i = 0; i < tree.count; i++) {
        uint32_t depth = random_below(seed, deepest + 1);
        tree.items[i].selector = selectors[random_below(seed, COUNT_OF(selectors))];
        tree.items[i].value = values[random_below(seed, COUNT_OF(values))];
        tree.items[i].is_enabled = random_below(seed, 4) > 0;
        tree.items[i].depth = some(depth);
        deepest = depth + 1;
    }
    return tree;
}

static cJSON *as_json(struct shown_element_list tree)
{
    cJSON *json = cJSON_CreateArray();
    for (size_t i = 0; i < tree.count; i++)
        cJSON_AddItemToArray(json, shape_to_json(&shown_element_shape, &tree.items[i]));
    return json;
}

static cJSON *diff_as_json(struct shown_element_list before, struct shown_element_list after)
{
    const struct diff *diff = diff_trees(&arena, before, after);
    return diff ? shape_to_json(&diff_shape, diff) : NULL;
}

static cJSON *with_key(const cJSON *elements, const char *key)
{
    cJSON *element, *found = NULL;
    cJSON_ArrayForEach (element, elements) {
        if (text_equal(json_text(element, "key"), key)) {
            assert_null(found);
            found = element;
        }
    }
    assert_non_null(found);
    return found;
}

static void apply(cJSON *elements, const cJSON *diff)
{
    const cJSON *item, *member;
    cJSON_ArrayForEach (item, json_get(diff, "removed"))
        cJSON_Delete(cJSON_DetachItemViaPointer(elements, with_key(elements, item->valuestring)));
    cJSON_ArrayForEach (item, json_get(diff, "added"))
        cJSON_AddItemToArray(elements, json_copy(item));
    cJSON_ArrayForEach (item, json_get(diff, "changed")) {
        cJSON *element = with_key(elements, json_text(item, "key"));
        cJSON_ArrayForEach (member, item) {
            if (cJSON_IsNull(member))
                json_remove(element, member->string);
            else
                json_set(element, member->string, json_copy(member));
        }
    }
}

/* Appends the children of `parent` in depth-first order, knowing only the links. */
static void unlink_into(cJSON *tree, const cJSON *elements, const char *parent, int depth)
{
    const char *after = NULL;
    for (const cJSON *element = elements->child; element;) {
        if (!text_equal(json_text(element, "parent"), parent) || !text_equal(json_text(element, "after"), after)) {
            element = element->next;
            continue;
        }
        cJSON *plain = json_copy(element);
        json_remove(plain, "key");
        json_remove(plain, "parent");
        json_remove(plain, "after");
        json_set_integer(plain, "depth", depth);
        cJSON_AddItemToArray(tree, plain);
        after = json_text(element, "key");
        unlink_into(tree, elements, after, depth + 1);
        element = elements->child;
    }
}

TEST(baseline_plus_diff_is_the_new_tree)
{
    uint64_t seed = 7;
    for (int round = 0; round < 2000; round++) {
        struct shown_element_list old_tree = random_tree(&seed), new_tree = random_tree(&seed);
        cJSON *new = as_json(new_tree), *rebuilt = cJSON_CreateArray();
        cJSON *before = as_json(diff_link(&arena, old_tree)), *diff = diff_as_json(old_tree, new_tree);
        apply(before, diff);
        unlink_into(rebuilt, before, NULL, 0);
        assert_int_equal(cJSON_GetArraySize(before), cJSON_GetArraySize(new));
        assert_true(cJSON_Compare(rebuilt, new, true));
        cJSON *after = as_json(diff_link(&arena, new_tree));
        const cJSON *element;
        cJSON_ArrayForEach (element, after)
            assert_true(cJSON_Compare(element, with_key(before, json_text(element, "key")), true));
        assert_null(diff_trees(&arena, new_tree, new_tree));
        cJSON *all[] = {new, rebuilt, before, after, diff};
        for (size_t i = 0; i < COUNT_OF(all); i++)
            cJSON_Delete(all[i]);
        arena_free(&arena);
    }
}

TEST(one_changed_field_is_all_that_the_diff_holds)
{
    struct shown_element before[] = {{.selector = "w", .depth = {true, 0}},
                                     {.selector = "e", .value = "x", .depth = {true, 1}}};
    struct shown_element after[] = {before[0], before[1]};
    after[1].value = "y";
    cJSON *diff = diff_as_json((struct shown_element_list){before, 2}, (struct shown_element_list){after, 2});
    struct buffer written = {0};
    json_write(&written, diff, JSON_WIRE);
    assert_string_equal(written.data, "{\"added\":[],\"removed\":[],\"changed\":[{\"key\":\"e\",\"value\":\"y\"}]}");
    buffer_free(&written);
    cJSON_Delete(diff);
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(baseline_plus_diff_is_the_new_tree),
        cmocka_unit_test(one_changed_field_is_all_that_the_diff_holds),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
