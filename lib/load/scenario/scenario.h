/* A scenario file: a world, and what to record and check when it runs. */
#ifndef GS_LOAD_SCENARIO_SCENARIO_H
#define GS_LOAD_SCENARIO_SCENARIO_H

#include "base/text.h"
#include "load/scenario/decode.h"
#include "load/scenario/keys.h"

/* What messages call text that was given no path. */
#define GS_TEXT_PATH "<text>"

typedef struct {
    const char *path;
    const char *name; /* the file's, without its extension */
    gs_scenario_def def;
    gs_world *world;
    gs_ids traced_bodies; /* sorted */
    gs_model_uses model_uses;
    gs_arena arena;
} gs_scenario;

/* Changes from the command line, each "key.path=value". */
typedef gs_words gs_overrides;

gs_scenario *gs_scenario_load(const char *path, gs_overrides overrides, gs_error *error);

/* The same from text, unless that is NULL; `path` is for messages and for finding the files that
 * it names. */
gs_scenario *gs_scenario_parse(const char *path, const char *text, size_t size,
                               gs_overrides overrides, gs_error *error);
void gs_scenario_free(gs_scenario *scenario);

/* A decoder's `read_files`, for models and recorded inputs. */
bool gs_scenario_read_files(const gs_decoder *decoder, const gs_record *record, void *def);

/* A scenario file that is read once, with its models, to make many scenarios on any threads. It
 * must outlive them. */
typedef struct gs_scenario_source gs_scenario_source;

gs_scenario_source *gs_scenario_source_read(const char *path, gs_error *error);
gs_scenario *gs_scenario_from_source(const gs_scenario_source *source, gs_overrides overrides,
                                     gs_error *error);
void gs_scenario_source_free(gs_scenario_source *source);

#endif
