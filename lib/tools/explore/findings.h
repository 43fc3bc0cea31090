/* Turning a search into targets, findings and places, with their recordings. */
#ifndef GS_TOOLS_EXPLORE_FINDINGS_H
#define GS_TOOLS_EXPLORE_FINDINGS_H

#include "tools/explore/search.h"

/* Of the search of the whole level. */
bool gs_collect_findings(gs_search *search, gs_exploration *result, gs_error *error);

/* Of one that kept out of a zone. */
bool gs_collect_skip(gs_search *search, gs_exploration *result, gs_error *error);

/* Answers the question that the search was made for. */
bool gs_answer_question(gs_search *search, gs_explore_question *question, gs_arena *arena,
                        gs_error *error);

#endif
