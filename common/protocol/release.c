#include "common/protocol/release.h"

const struct verb release_verb = {.name = "release", .mode = MODE_NONE, .traits = VERB_RELEASES_INPUT};
