/* Reading as much of a window as a selector needs: its controls, then its rows, then those out of view, then raw. */
#pragma once

#include "service/elements/select/select.h"
#include "service/elements/walk.h"
#include "service/worker/call.h"

struct search {
    struct selection selection;
    bool exhaustive;    /* every match is wanted, and not only the best */
    bool controls_only; /* the selector is known to name no row */
    bool skips_insides; /* of grids, long lists and documents, which leaves a miss in doubt */

    enum walk_cut cut;          /* of all that was read */
    enum walk_cut controls_cut; /* of what lies outside grids, long lists and documents */
    bool rows_unknown;          /* a row that is out of view may bear the selector whole */

    struct walk walk;
    struct element_list deferred, holders, captioned;
};

/* Searches below `scope`, or else the target's windows. The caller sets selection.query first. */
bool search_run(struct call *call, struct element *scope, struct search *search);
void search_free(struct search *search);

/* The hits of `lowest` rank or better, with all read that judging them needs. The caller frees hits->items. */
bool search_hits(struct call *call, const struct search *search, enum rank lowest, struct element_list *hits);

/* A walk with the call's limits. */
struct walk search_walk(struct call *call);
