/* A recording as the client keeps it: the growing video file, and the folder of --frames. See output_files.h. */
#pragma once

#include "common/verbs/record.h"

struct recording;

struct recording *recording_open(const struct record_args *args, struct error *error);

/* `about` has a "kind": started, video (to append), header (to write over the start) or sample (maybe with a JPEG). */
bool recording_receive(struct recording *recording, const cJSON *about, const struct buffer *bytes, cJSON **event,
                       struct error *error);
bool recording_finish(struct recording *recording, cJSON *value, struct buffer *notes, struct error *error,
                      cJSON *error_fields);
void recording_close(struct recording *recording);
