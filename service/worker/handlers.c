#include "service/worker/handlers.h"

#include "common/base/memory.h"
#include "common/base/text.h"

static const struct {
    const char *verb;
    call_handler *handler;
} handlers[] = {
    {"inspect", handle_inspect},
    {"search", handle_search},
    {"get-property", handle_get_property},
    {"get-value", handle_get_value},
    {"get-focused", handle_get_focused},
    {"wait-for", handle_wait_for},
    {"invoke", handle_invoke},
    {"set-value", handle_set_value},
    {"focus", handle_focus},
    {"scroll", handle_scroll},
    {"scroll-into-view", handle_scroll_into_view},
    {"snapshot", handle_snapshot},
    {"act", handle_act},
    {"screenshot", handle_screenshot},
    {"record", handle_record},
    {"click", handle_click},
    {"hover", handle_hover},
    {"drag", handle_drag},
    {"send-keys", handle_send_keys},
    {"touch", handle_touch},
    {"pen", handle_pen},
    {"launch", handle_launch},
    {"close", handle_close},
    {"release", handle_release},
    {"capabilities", handle_capabilities},
};

call_handler *handler_find(const char *verb)
{
    for (size_t i = 0; i < COUNT_OF(handlers); i++)
        if (text_equal(handlers[i].verb, verb))
            return handlers[i].handler;
    return NULL;
}
