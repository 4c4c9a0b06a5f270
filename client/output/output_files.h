/* The files that screenshot, record and table produce. The client writes them; the broker never opens a path. */
#pragma once

#include "common/base/json.h"
#include "common/declare/verb.h"

struct output_files;

/*
 * Runs before connecting, and proves that the output can be written. `args` has its defaults and its OPTION_LOCAL
 * members. With `in_memory` (MCP), a screenshot keeps its image, and is saved only if `output` was given.
 * Leaves *files NULL for a verb that writes none.
 */
bool output_files_open(const struct verb *verb, const cJSON *args, bool in_memory, struct output_files **files,
                       struct error *error);

/*
 * Takes what call_send_data() sent. A failure cancels the command. It may set *event to an object for the user,
 * such as recording-started: one stderr line under --json, else its "text" member as a note.
 */
bool output_files_receive(struct output_files *files, const cJSON *about, const void *bytes, size_t size, cJSON **event,
                          struct error *error);

/* The command is starting again after a broker crash: forget what came so far. Never called for a recording. */
void output_files_restart(struct output_files *files);

/*
 * The command has ended: `value` is its result, or NULL if it failed with `error`. Puts the files in place or removes
 * them, completes `value` (paths, sizes) and appends the text output's closing lines to `notes`. To fail, or to
 * reword a failure, it returns false with `error` set and any further members (partialOutput) in `error_fields`.
 */
bool output_files_finish(struct output_files *files, cJSON *value, struct buffer *notes, struct error *error,
                         cJSON *error_fields);

/* The PNG that `in_memory` kept; NULL otherwise. */
const struct buffer *output_files_image(const struct output_files *files);

/* Accepts NULL. */
void output_files_close(struct output_files *files);

/* Replaces `path` with these bytes, or leaves it as it was. Makes its parent folders. */
bool output_file_write(const char *path, const void *bytes, size_t size, struct error *error);
