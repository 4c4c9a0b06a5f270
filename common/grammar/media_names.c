#include "common/grammar/media_names.h"

#include "common/base/text.h"

#include <ctype.h>
#include <string.h>

bool media_name_asks_for(const char *path, const char *extensions)
{
    const char *dot = path ? strrchr(text_file_name(path), '.') : NULL;
    char wanted[8] = "";
    /* Windows drops a name's final spaces. */
    size_t length = dot ? strcspn(dot, " ") : 0;
    if (length < 2 || length + 2 > sizeof wanted || !text_blank(dot + length))
        return false;
    for (size_t i = 0; i < length; i++)
        wanted[i] = (char)tolower((unsigned char)dot[i]);
    wanted[length] = ' ';
    return strstr(extensions, wanted) != NULL;
}

bool media_name_check(const char *path, const char *writable, struct error *error)
{
    static const char known[] = MEDIA_PNG MEDIA_JPEG MEDIA_MP4
        ".avi .avif .bmp .gif .heic .heif .ico .jxl .jxr .mkv .mov .mpg .pdf .svg .tif .tiff .webm .webp .wmv ";
    if (!media_name_asks_for(path, known) || media_name_asks_for(path, writable))
        return true;
    error_set(error, ERR_INVALID_ARGUMENTS, "--output names a %s file, which is a format that this cannot write.",
              strrchr(path, '.'));
    return error_hint(error, "End the name with one of these: %.*s", (int)strlen(writable) - 1, writable);
}
