#include "service/broker/local_call.h"

void local_say(struct local_call *call, enum local_line kind, const char *format, ...)
{
    static const char *const members[] = {[LINE_DATA] = "data", [LINE_NOTE] = "note", [LINE_WARNING] = "warning"};
    if (!call->lines)
        return;
    struct buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    json_set_text(json_add_object(call->lines), members[kind], text.data);
    buffer_free(&text);
}
