/* Worlds, and things to add to a run, from scenarios. Include gravsim.h, not this file.
 * This alone is missing from libgravsim-core, since it needs the libraries that read files.
 */
#ifndef GRAVSIM_LOAD_H
#define GRAVSIM_LOAD_H

/* A finished world. Each of the `overrides`, which may be NULL, is "key.path=value". */
gs_world *gs_world_load(const char *path, const char *const *overrides, size_t override_count,
                        gs_error *error);

/* The same from UTF-8 text. `path` is where the text would be if it were a file: messages name it,
 * and the files that the text names lie beside it. With NULL they lie in the working folder. */
gs_world *gs_world_parse(const char *text, const char *path, const char *const *overrides,
                         size_t override_count, gs_error *error);

/* gs_sim_add_body, or the like for an attractor, obstacle, zone or goal, from the text of one item
 * of a scenario's list: "{shape: sphere, radius: 2}". `path` is as above.
 *
 * The item has no `count`. `around` goes by where the other thing is now. Draws go by the world's
 * `seed` and the new id, so they replay. A model is read each time, by the world's `models`. */
uint32_t gs_sim_spawn(gs_sim *sim, gs_role role, const char *text, const char *path,
                      gs_error *error);

#endif
