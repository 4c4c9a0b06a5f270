/* The folder that `record --frames` fills under a staging name, and renames at the end. */
#pragma once

#include "client/output/file_system.h"
#include "common/base/json.h"

enum {
    FRAME_FOLDER_LIMIT = 1 << 30
};

struct frame_folder {
    char *path, *manifest_path, *index_path;
    char *staging; /* which stays, with what it holds, if the video fails */
    int64_t limit;
    HANDLE index;
    int64_t index_size, total_bytes, samples, images, elapsed_ms;
    char image_name[64];
    bool truncated;
    struct error failure; /* once set, no more frames are kept */
};

/* Creates nothing yet. */
void frame_folder_init(struct frame_folder *folder, const char *video_path);
void frame_folder_add(struct frame_folder *folder, const cJSON *sample, const struct buffer *jpeg);

/* Writes the manifest (taken) into the staging folder. */
bool frame_folder_seal(struct frame_folder *folder, cJSON *manifest);

/* Gives it its name. With `overwrite`, a folder of that name is kept as NAME.previous-ID. */
bool frame_folder_publish(struct frame_folder *folder, bool overwrite);
void frame_folder_free(struct frame_folder *folder);
