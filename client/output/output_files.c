#include "client/output/output_files.h"

#include "client/output/file_system.h"
#include "client/output/recording.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/declare/arguments.h"

#include <stdlib.h>

struct output_files {
    struct buffer piece;         /* gathered until a message comes without "more" */
    struct recording *recording; /* NULL for a screenshot */
    char *path;                  /* of a screenshot or a table that is to be saved */
    struct file_draft draft;     /* of a table, which is written as it comes */
    bool in_memory;
    struct arena arena;
};

static bool choose_path(struct output_files *files, const char *path, struct error *error)
{
    files->path = file_full_path(path, error);
    if (!files->path)
        return false;
    return file_check_writable(files->path, error);
}

bool output_files_open(const struct verb *verb, const cJSON *args, bool in_memory, struct output_files **files,
                       struct error *error)
{
    *files = NULL;
    const char *streamed = cJSON_GetStringValue(verb_given(verb, args, OPTION_STREAMED_FILE));
    if (!streamed && !(verb->traits & VERB_CAPTURES))
        return true;
    struct output_files *opened = memory_new(1, sizeof *opened);
    bool ready = true;
    const void *decoded = arguments_decode(verb, args, &opened->arena);
    const struct screenshot_args *screenshot = decoded;
    if (streamed) {
        ready = choose_path(opened, streamed, error);
        opened->draft.path = opened->path;
    } else if (verb->traits & VERB_RECORDS) {
        opened->recording = recording_open(decoded, error);
        ready = opened->recording != NULL;
    } else if (!in_memory || screenshot->output) {
        ready = choose_path(opened, screenshot->output ? screenshot->output : "screenshot.png", error);
    }
    opened->in_memory = in_memory && !opened->recording;
    if (ready)
        *files = opened;
    else
        output_files_close(opened);
    return ready;
}

bool output_files_receive(struct output_files *files, const cJSON *about, const void *bytes, size_t size, cJSON **event,
                          struct error *error)
{
    if (files->draft.path && !json_integer(about, "offset"))
        file_draft_discard(&files->draft);
    if (files->draft.path)
        return file_draft_write(&files->draft, (ULONGLONG)json_integer(about, "offset"), bytes, size, error);
    if (size)
        buffer_append(&files->piece, bytes, size);
    if (!files->recording || json_flag(about, "more"))
        return true;
    bool taken = recording_receive(files->recording, about, &files->piece, event, error);
    buffer_clear(&files->piece);
    return taken;
}

void output_files_restart(struct output_files *files)
{
    buffer_clear(&files->piece);
}

static bool save_screenshot(struct output_files *files, cJSON *value, struct buffer *notes, struct error *error)
{
    if (!files->piece.size || (int64_t)files->piece.size != json_integer(value, "fileSize"))
        return error_set(error, ERR_CAPTURE_UNAVAILABLE, "The image did not arrive whole, so nothing was saved.");
    if (!files->path) {
        json_remove(value, "filePath");
        return true;
    }
    if (!file_put(files->path, files->piece.data, files->piece.size, true, error))
        return false;
    json_set_text(value, "filePath", files->path);
    if (json_has(value, "windows")) {
        buffer_printf(notes, "Saved composite: %s\n", files->path);
        return true;
    }
    if (json_has(value, "monitors")) {
        buffer_printf(notes, "Screenshot of the desktop saved to %s (%dx%d)\n", files->path, json_int(value, "width"),
                      json_int(value, "height"));
        return true;
    }
    buffer_add(notes, "Screenshot of ");
    text_add_quoted(notes, json_text_or(value, "windowTitle", ""), SIZE_MAX);
    buffer_printf(notes, " (PID %d) saved to %s (%dx%d, %zuKB)\n", json_int(value, "processId"), files->path,
                  json_int(value, "width"), json_int(value, "height"), files->piece.size / 1024);
    return true;
}

static bool save_table(struct output_files *files, cJSON *value, struct error *error)
{
    if (!files->draft.staging || (int64_t)files->draft.size != json_integer(value, "fileSize"))
        return error_set(error, ERR_OUTPUT_UNWRITABLE, "The table did not arrive whole, so nothing was saved.");
    json_set_text(value, "filePath", files->path);
    return file_draft_finish(&files->draft, true, error);
}

bool output_files_finish(struct output_files *files, cJSON *value, struct buffer *notes, struct error *error,
                         cJSON *error_fields)
{
    if (files->recording)
        return recording_finish(files->recording, value, notes, error, error_fields);
    if (!value)
        return true;
    if (files->draft.path)
        return save_table(files, value, error);
    return save_screenshot(files, value, notes, error);
}

const struct buffer *output_files_image(const struct output_files *files)
{
    return files && files->in_memory && files->piece.size ? &files->piece : NULL;
}

void output_files_close(struct output_files *files)
{
    if (!files)
        return;
    recording_close(files->recording);
    file_draft_discard(&files->draft);
    buffer_free(&files->piece);
    free(files->path);
    arena_free(&files->arena);
    free(files);
}

bool output_file_write(const char *path, const void *bytes, size_t size, struct error *error)
{
    char *full = file_full_path(path, error);
    if (!full)
        return false;
    bool written = file_make_parents(full, error);
    if (written)
        written = file_put(full, bytes, size, true, error);
    free(full);
    return written;
}
