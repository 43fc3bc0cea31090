/* libgravsim: planetary gravity, bodies, a camera rig, navigation and shot prediction.
 *
 * A gs_world is built once and is then constant; a gs_sim is one run through it. Any number of
 * runs, on any threads, may share a world. Units are metres, seconds, kilograms and degrees, in
 * right-handed axes with Y up.
 *
 * A function that can fail returns false or NULL and fills the gs_error, if it was given one. */
#ifndef GRAVSIM_H
#define GRAVSIM_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define GS_VERSION "0.1.0"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Each part builds on those above it. */
#include "gravsim/base.h"

#include "gravsim/shape.h"

#include "gravsim/geometry.h"

#include "gravsim/rules.h"

#include "gravsim/level.h"

#include "gravsim/script.h"

#include "gravsim/character.h"

#include "gravsim/camera.h"

#include "gravsim/navigation.h"

#include "gravsim/shot.h"

#include "gravsim/body.h"

#include "gravsim/world.h"

#include "gravsim/sim.h"

#include "gravsim/query.h"

#include "gravsim/live.h"

#include "gravsim/rollout.h"

#include "gravsim/explain.h"

#include "gravsim/aim.h"

#include "gravsim/profile.h"

#include "gravsim/flat.h"

#include "gravsim/load.h"

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
