/* Definitions of what a level is made of. Include gravsim.h, not this file.
 * The members are the scenario keys of the same names; see gravsim-scenario(5). */
#ifndef GRAVSIM_LEVEL_H
#define GRAVSIM_LEVEL_H

/* What a name stands for. Names are unique within a role. */
typedef enum {
    GS_ATTRACTOR,
    GS_OBSTACLE,
    GS_ZONE,
    GS_GOAL,
    GS_CAMERA_ZONE,
    GS_BODY,
    GS_GROUP,
    GS_KIND,
    GS_SHOT,
    GS_TELEPORTER,
    GS_COUNTER,
    GS_ROLES
} gs_role;

typedef enum { GS_BETWEEN_HOLD, GS_BETWEEN_NEAREST } gs_between;
typedef enum { GS_OUTSIDE_KEEP, GS_OUTSIDE_NONE } gs_outside;
typedef enum { GS_INSIDE_ATTRACT, GS_INSIDE_NONE, GS_INSIDE_INVERT } gs_inside;
typedef enum { GS_ZONE_INCLUSIVE, GS_ZONE_EXCLUSIVE, GS_ZONE_SUBTRACT } gs_zone_mode;
typedef enum { GS_TRIGGER_POINT, GS_TRIGGER_COLLIDER } gs_trigger;

typedef struct {
    double g;
    gs_vec3 direction;
    double merge_angle;
    double cutoff, max; /* infinite when there is none */
    double refresh;
    gs_between between;
    gs_outside outside;
    double turn_rate;
    GS_ROOM(4);
} gs_gravity_def;

typedef struct {
    gs_shape_def shape;
    gs_material material;
    bool enabled;
    GS_ROOM(7);
} gs_obstacle_def;

typedef struct {
    gs_shape_def shape;
    gs_material material;
    bool solid, enabled;
    GS_LIST(gs_name) disable;
    gs_span range;
    double fade;
    double factor;
    GS_LIST(gs_named_number) kind_factors; /* by body kind; "default" replaces `factor` */
    gs_inside inside;
    gs_vec3 tilt;
    int priority;
    const char *group;
    double sector_width; /* optional: a sector centred on the front */
    gs_span sector;      /* optional */
    gs_vec3 direction;   /* optional */
    double swirl;
    double falloff; /* 0 for none */
    bool add;
    GS_ROOM(14);
} gs_attractor_def;

typedef struct {
    gs_shape_def shape;
    GS_LIST(gs_name) attractors;
    gs_zone_mode mode;
    gs_trigger trigger;
    bool invert, weightless, stop, replace;
    int priority;
    gs_vec3 tilt;
    gs_material surface; /* replaces that of the solids, for contacts within it */
    gs_rules_def rules;
    bool enabled;
    GS_ROOM(19);
} gs_zone_def;

/* Definitions with every default filled in; start from these. */
gs_attractor_def gs_default_attractor(gs_shape_kind kind);
gs_obstacle_def gs_default_obstacle(gs_shape_kind kind);
gs_zone_def gs_default_zone(gs_shape_kind kind);

#endif
