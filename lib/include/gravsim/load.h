/* Loading a world from a scenario file. Include gravsim.h, not this file.
 * This alone is missing from libgravsim-core, since it needs the libraries that read files.
 */
#ifndef GRAVSIM_LOAD_H
#define GRAVSIM_LOAD_H

/* A finished world. Each of the `overrides`, which may be NULL, is "key.path=value". */
gs_world *gs_world_load(const char *path, const char *const *overrides, size_t override_count,
                        gs_error *error);

#endif
