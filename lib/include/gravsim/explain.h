/* Why gravity at a point is what it is. Include gravsim.h, not this file.
 * The steps are those of the pipeline in gravsim-scenario(5). */
#ifndef GRAVSIM_EXPLAIN_H
#define GRAVSIM_EXPLAIN_H

/* Why an attractor counts or does not, in the order of the pipeline. */
typedef enum {
    GS_KEPT,
    GS_SWITCHED_OFF,
    GS_WEIGHTLESS,
    GS_STOPPED,
    GS_REPLACED,
    GS_NOT_IN_ITS_ZONES,
    GS_EXCLUDED,
    GS_SUBTRACTED,
    GS_FEATURE_DISABLED,
    GS_OUT_OF_RANGE,
    GS_OUT_OF_SECTOR,
    GS_ZERO_FACTOR,
    GS_NONE_INSIDE,
    GS_LOWER_PRIORITY,
    GS_FARTHER_IN_GROUP,
    GS_PAST_CUTOFF,
    GS_MERGED,
    GS_VERDICTS
} gs_verdict;

/* One attractor's pull. `direction` and `strength` mean something only when it is kept. */
typedef struct {
    gs_vec3 direction; /* a unit vector */
    double distance;
    double strength; /* in units of g */
    uint32_t item, group;
    int priority;
    gs_verdict verdict;
    uint32_t culprit; /* the attractor that beats it or the zone that shuts it out, or GS_NONE */
    bool added;       /* the attractor has `add` */
} gs_pull;

/* The lists belong to the run, and are valid until it is next passed to anything as not const. */
typedef struct {
    gs_vec3 acceleration;
    gs_vec3 unturned;        /* the same before any zone inverts or tilts it */
    GS_LIST(uint32_t) zones; /* that hold the probe, the world's first */
    GS_LIST(gs_pull) pulls;  /* first the kept: the filtered from the nearest on, then the added */
    size_t kept;
} gs_explanation;

/* Every attractor's verdict, at a cost that grows with their number. For a probe that is not a
 * number or lies beyond 1e12, the vectors are GS_UNSET and the lists are empty. */
gs_explanation gs_sim_explain(gs_sim *sim, const gs_probe *probe);

/* The same with only the pulls that are kept, at the cost of gs_sim_probe. */
gs_explanation gs_sim_pulls(gs_sim *sim, const gs_probe *probe, gs_mesh_cache *cache);

/* The length of the sum of the pulls on a body, over the sum of their lengths, as of its last tick:
 * 1 where they agree or there are none, and 0 where they cancel. GS_UNSET for no body. */
double gs_sim_pull_agreement(const gs_sim *sim, uint32_t body);

/* How much of the pipeline to put an attractor through; each takes in those before it. */
typedef enum { GS_BY_OWN_KEYS, GS_BY_SWITCH_AND_ZONES, GS_BY_RIVALS } gs_scrutiny;

/* One attractor's verdict, at no more than about that cost. Where its group and a later step would
 * each drop it, either may be named. It is GS_VERDICTS for a bad probe, or for no attractor. */
gs_pull gs_sim_verdict(gs_sim *sim, uint32_t attractor, const gs_probe *probe, gs_scrutiny scrutiny,
                       gs_mesh_cache *cache);

#endif
