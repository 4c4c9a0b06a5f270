#include "service/views/baselines.h"

#include "common/base/memory.h"
#include "common/declare/pack.h"
#include "common/protocol/framing.h"
#include "common/protocol/limits.h"

static cJSON *name_window(struct call *call, HWND window)
{
    cJSON *params = cJSON_CreateObject();
    json_set_text(params, "key",
                  arena_format(&call->arena, "%llx/%p", (unsigned long long)window_generation(window), (void *)window));
    return params;
}

static void pack_view(struct pack *pack, const struct view *view)
{
    static const size_t texts[] = {
        offsetof(struct view, options.selector),      offsetof(struct view, options.filters.provider),
        offsetof(struct view, options.filters.root),  offsetof(struct view, options.filters.type),
        offsetof(struct view, options.filters.row),   offsetof(struct view, options.filters.class_name),
        offsetof(struct view, options.filters.column)};
    struct view without_arena = *view;
    without_arena.arena = (struct arena){0};
    pack_begin(pack, &without_arena, sizeof without_arena);
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        pack_text(pack, texts[i]);
    pack_list(pack, offsetof(struct view, windows), &inspected_window_shape);
    pack_list(pack, offsetof(struct view, elements), &shown_element_shape);
    pack_list(pack, offsetof(struct view, lines), &brief_line_shape);
    pack_end(pack);
}

void baselines_put(struct call *call, HWND window, const struct view *view)
{
    struct pack pack = {0};
    pack_view(&pack, view);
    /* Without bytes it still displaces the older view. */
    size_t size = pack.bytes.size <= FRAME_REPLY_LIMIT ? pack.bytes.size : 0;
    call->sink(call, "baseline", name_window(call, window), pack.bytes.data, size);
    buffer_free(&pack.bytes);
}

const struct view *baselines_get(struct call *call, HWND window)
{
    if (!call_ask(call, "baseline", name_window(call, window), REQUEST_DEADLINE_MS) || !call->answer_bytes.size)
        return NULL;
    size_t size = call->answer_bytes.size;
    char *block = buffer_take(&call->answer_bytes);
    arena_adopt(&call->arena, block);
    return pack_open(block, size);
}
