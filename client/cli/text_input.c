#include "client/cli/text_input.h"

#include "common/base/text.h"
#include "common/win/stream.h"
#include "common/win/wide.h"

#include <stdlib.h>
#include <wchar.h>

bool text_input_is_utf16(const struct buffer *bytes)
{
    return text_starts_with(buffer_text(bytes), "\xFF\xFE") || text_starts_with(buffer_text(bytes), "\xFE\xFF");
}

bool text_input_decode(struct buffer *bytes, const char *source, struct error *error)
{
    if (text_input_is_utf16(bytes)) {
        size_t size = bytes->size;
        if (bytes->data[0] == '\xFE')
            _swab(bytes->data, bytes->data, (int)(size & ~(size_t)1));
        buffer_repeat(bytes, '\0', 3);
        const wchar_t *wide = (const wchar_t *)(const void *)bytes->data;
        char *text = wcslen(wide) * sizeof *wide == size ? wide_to_text_exact(wide) : NULL;
        if (!text)
            return error_set(error, ERR_INVALID_ARGUMENTS, "%s is not valid UTF-16 text. Save it as UTF-8.", source);
        buffer_clear(bytes);
        buffer_add(bytes, text);
        free(text);
    }
    if (text_starts_with(buffer_text(bytes), "\xEF\xBB\xBF"))
        buffer_drop_front(bytes, 3);
    return true;
}

bool text_input_read(HANDLE stream, size_t limit, const char *source, struct buffer *text, struct error *error)
{
    while (stream_read(stream, text))
        if (text->size > limit)
            return error_set(error, ERR_REQUEST_TOO_LARGE, "%s is larger than %zu bytes. Split it up.", source, limit);
    return text_input_decode(text, source, error);
}
