/* The format that the name of a picture or a video asks for. */
#pragma once

#include "common/base/error.h"

/* Lists of extensions, each followed by a space, so that they can be joined. */
#define MEDIA_PNG ".png "
#define MEDIA_JPEG ".jpg .jpeg "
#define MEDIA_MP4 ".mp4 .m4v "

/* `path` may be NULL. */
bool media_name_asks_for(const char *path, const char *extensions);

/* Refuses a name that promises a format which is not among `writable`. One that promises none, such as x.tmp, passes.
 */
bool media_name_check(const char *path, const char *writable, struct error *error);
