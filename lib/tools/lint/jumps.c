/* Faults that a character meets in the air. */
#include "tools/lint/survey.h"

#include "base/rotation.h"

enum { NEWTON_STEPS = 10 };

/* What is left of pulls that oppose one another, as a share of their sum: little enough to search
 * nearby, and as good as nothing. */
#define SUSPECT 0.6
#define CANCELLED 0.02

/* In heights of a jump. */
#define HIGHEST_CIRCLE 25

/* What is left of pulls that oppose one another, as a share of their sum. */
static gs_vec3 imbalance(const gs_explanation *pulls)
{
    gs_vec3 sum = GS_ZERO;
    double weight = 0;
    for (const gs_pull *pull = pulls->pulls.items; pull < pulls->pulls.items + pulls->kept;
         pull++) {
        sum = gs_add_scaled(sum, pull->direction, pull->strength);
        weight += pull->strength;
    }
    return pulls->kept < 2 || weight == 0 ? GS_UP : gs_scale(sum, 1 / weight);
}

static gs_vec3 balance_at(gs_scout *scout, gs_vec3 point, gs_explanation *sum)
{
    *sum = gs_scout_feel(scout, point);
    return imbalance(sum);
}

/* The least-squares step that takes `error` to zero, given its slope along each axis. The damping
 * picks the nearest answer when there are many, as between two parallel floors. */
static gs_vec3 newton_step(const gs_axes *slopes, gs_vec3 error)
{
    gs_axes normal = {gs_to_axes(slopes, slopes->x), gs_to_axes(slopes, slopes->y),
                      gs_to_axes(slopes, slopes->z)};
    const double damping = 1e-5 * (normal.x.x + normal.y.y + normal.z.z) + 1e-30;
    normal.x.x += damping;
    normal.y.y += damping;
    normal.z.z += damping;
    const gs_axes inverse = {gs_cross(normal.y, normal.z), gs_cross(normal.z, normal.x),
                             gs_cross(normal.x, normal.y)};
    return gs_scale(gs_to_axes(&inverse, gs_to_axes(slopes, error)),
                    -1 / gs_dot(normal.x, inverse.x));
}

/* Moves `point` to where the pulls cancel, and leaves those in `sum`. */
static bool find_balance(gs_scout *scout, gs_vec3 *point, gs_explanation *sum)
{
    const double enough = CANCELLED / (scout->survey->crowded ? 4 : 1e4);
    for (int i = 0;; i++) {
        const gs_vec3 error = balance_at(scout, *point, sum);
        if (gs_length(error) < enough || gs_length(error) > 1.5 * SUSPECT || i == NEWTON_STEPS)
            return gs_length(error) < CANCELLED;
        const double room = sum->pulls.items->distance + scout->survey->walker.radius;
        const double h = 1e-4 * room;
        gs_axes slopes;
        slopes.x = gs_sub(balance_at(scout, gs_add(*point, (gs_vec3){h, 0, 0}), sum), error);
        slopes.y = gs_sub(balance_at(scout, gs_add(*point, (gs_vec3){0, h, 0}), sum), error);
        slopes.z = gs_sub(balance_at(scout, gs_add(*point, (gs_vec3){0, 0, h}), sum), error);
        const gs_vec3 step = gs_scale(newton_step(&slopes, error), h);
        *point =
            gs_add_scaled(*point, gs_unit_or(step, GS_ZERO), gs_min(gs_length(step), room / 2));
    }
}

static uint32_t strongest_but(const gs_explanation *pulls, uint32_t excepted)
{
    gs_weighed_pull strongest = {GS_NONE};
    for (const gs_pull *pull = pulls->pulls.items; pull < pulls->pulls.items + pulls->kept; pull++)
        if (pull->strength > strongest.weight && pull->item != excepted)
            strongest = (gs_weighed_pull){pull->item, pull->strength};
    return strongest.item;
}

static void judge_lightness(gs_scout *scout, const gs_foothold *foothold, const gs_trajectory *path)
{
    const gs_survey *survey = scout->survey;
    const double radius = survey->walker.radius;
    gs_vec3 point = path->lightest;
    gs_explanation sum;
    if (path->least_left > SUSPECT || !find_balance(scout, &point, &sum))
        return;
    /* It is named after the two strongest pulls there, from wherever it is reached. */
    gs_symptom symptom = gs_symptom_of(GS_LINT_WEIGHTLESS, strongest_but(&sum, GS_NONE), point);
    symptom.other = strongest_but(&sum, symptom.ground);
    const double height = gs_sim_gap(scout->sim, foothold->ground, point, radius).gap;
    const double left = gs_length(imbalance(&sum));
    if (height > path->height + 0.1 * radius || gs_scout_overlap(scout, point, radius, 0.1).found)
        return;
    symptom.figures[0] = survey->walker.walk.jump_height;
    /* The lowest is the worst, but not a try that stopped short of the point itself. */
    symptom.severity = -height / radius - left / CANCELLED;
    gs_scout_note(scout, symptom);
}

static void note_lost(gs_scout *scout, const gs_foothold *foothold, const gs_trajectory *path,
                      double speed)
{
    gs_symptom symptom = gs_symptom_of(GS_LINT_NO_LANDING, foothold->ground, foothold->centre);
    if (path->nearest != foothold->ground)
        symptom.other = path->nearest;
    if (path->left && foothold->pulled)
        symptom.cause = gs_scout_verdict(scout, foothold->nearest, path->exit).verdict;
    symptom.figures[0] = scout->survey->walker.walk.jump_height;
    symptom.figures[1] = speed;
    symptom.figures[2] = path->time;
    symptom.severity = -speed;
    gs_scout_note(scout, symptom);
}

static bool can_jump(const gs_scout *scout, const gs_foothold *foothold)
{
    return foothold->ground != GS_NONE && foothold->walkable &&
           scout->survey->walker.walk.jump_height > 0;
}

static gs_vec3 along_ground(const gs_foothold *foothold, gs_vec3 way)
{
    return gs_unit_or(gs_flatten(way, foothold->normal), gs_perpendicular(foothold->normal));
}

void gs_judge_jumps(gs_scout *scout, const gs_foothold *foothold, gs_vec3 way)
{
    if (!can_jump(scout, foothold))
        return;
    const gs_trajectory standing = gs_scout_fly(scout, foothold, GS_ZERO);
    judge_lightness(scout, foothold, &standing);
    /* One that only circles a planet can be steered down. */
    const bool circles = standing.homing &&
                         standing.height < HIGHEST_CIRCLE * scout->survey->walker.walk.jump_height;
    if (!standing.landed && !standing.touched && !circles)
        note_lost(scout, foothold, &standing, 0);

    /* Any ledge can be run off. It is a fault of gravity only if the jump itself leaves it. */
    const double speed = scout->survey->walker.walk.speed;
    if (speed == 0 || !foothold->pulled || !standing.left ||
        gs_scout_has_noted(scout, GS_LINT_NO_LANDING, foothold->ground, GS_NONE))
        return;
    const gs_trajectory running = gs_scout_fly(scout, foothold, along_ground(foothold, way));
    if (!running.landed && !running.touched && running.left && !running.came_back)
        note_lost(scout, foothold, &running, speed);
}

void gs_judge_start(gs_scout *scout, const gs_body_def *body)
{
    const gs_survey *survey = scout->survey;
    const gs_foothold start = {.ground = GS_NONE,
                               .centre =
                                   gs_sim_clear_place(scout->sim, body->position, body->radius),
                               .gravity = gs_scale(survey->down, survey->gravity->g)};
    const gs_trajectory fall = gs_scout_fly(scout, &start, GS_ZERO);
    if (fall.landed || fall.homing)
        return;
    const uint32_t nearest =
        gs_sim_nearest(scout->sim, body->position, 0, GS_FOREVER, GS_AMONG_SOLIDS).item;
    gs_symptom symptom = gs_symptom_of(GS_LINT_NO_LANDING, nearest, body->position);
    symptom.subject = (gs_name){body->name, body->place};
    symptom.severity = 1;
    if (nearest != GS_NONE && !survey->idle[nearest])
        gs_scout_note(scout, symptom);
}
