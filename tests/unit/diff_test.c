#include "common/base/memory.h"
#include "common/base/text.h"
#include "service/elements/diff.h"
#include "tests/unit/testing.h"

#include <string.h>

/* Few selectors, so that repeats are common, and some that look like the key of a repeat. */
static cJSON *random_tree(uint64_t *seed)
{
    static const char *const selectors[] = {"a", "b", "c", "d", "e", "f", "a#2", "a#3", "b#2"};
    static const char *const values[] = {NULL, "", "x", "y"};
    cJSON *tree = cJSON_CreateArray();
    for (uint32_t left = random_below(seed, 25), deepest = 0; left > 0; left--) {
        cJSON *element = json_add_object(tree);
        uint32_t depth = random_below(seed, deepest + 1);
        json_set_text(element, "selector", selectors[random_below(seed, COUNT_OF(selectors))]);
        json_set_text(element, "value", values[random_below(seed, COUNT_OF(values))]);
        json_set_flag(element, "isEnabled", random_below(seed, 4) > 0);
        json_set_integer(element, "depth", depth);
        deepest = depth + 1;
    }
    return tree;
}

static cJSON *linked(const cJSON *tree)
{
    cJSON *copy = json_copy(tree);
    diff_link(copy);
    return copy;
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
        cJSON *old = random_tree(&seed), *new = random_tree(&seed), *rebuilt = cJSON_CreateArray();
        cJSON *before = linked(old), *after = linked(new), *diff = diff_trees(before, after);
        apply(before, diff);
        unlink_into(rebuilt, before, NULL, 0);
        assert_int_equal(cJSON_GetArraySize(before), cJSON_GetArraySize(new));
        assert_true(cJSON_Compare(rebuilt, new, true));
        assert_null(diff_trees(before, after));
        cJSON *all[] = {old, new, rebuilt, before, after, diff};
        for (size_t i = 0; i < COUNT_OF(all); i++)
            cJSON_Delete(all[i]);
    }
}

TEST(one_changed_field_is_all_that_the_diff_holds)
{
    static const char text[] = "[{\"selector\":\"w\",\"depth\":0},{\"selector\":\"e\",\"value\":\"x\",\"depth\":1}]";
    cJSON *before = cJSON_Parse(text), *after = cJSON_Parse(text);
    json_set_text(after->child->next, "value", "y");
    diff_link(before);
    diff_link(after);
    cJSON *diff = diff_trees(before, after);
    struct buffer written = {0};
    json_write(&written, diff, JSON_WIRE);
    assert_string_equal(written.data, "{\"added\":[],\"removed\":[],\"changed\":[{\"key\":\"e\",\"value\":\"y\"}]}");
    buffer_free(&written);
    cJSON_Delete(diff);
    cJSON_Delete(before);
    cJSON_Delete(after);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(baseline_plus_diff_is_the_new_tree),
        cmocka_unit_test(one_changed_field_is_all_that_the_diff_holds),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
