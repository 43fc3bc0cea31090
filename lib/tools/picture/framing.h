/* Choosing what a picture shows, and from where. The default view faces motion that is flat along
 * an axis, and is otherwise the one of nine that shows most of the paths. The default frame leaves
 * out parts of the level that would dwarf the paths, and lets a body that escapes run off it. */
#ifndef GS_TOOLS_PICTURE_FRAMING_H
#define GS_TOOLS_PICTURE_FRAMING_H

#include "tools/picture/picture.h"

typedef struct {
    gs_view_kind kind; /* never GS_VIEW_AUTO */
    gs_axes axes;      /* right, up, and toward the viewer */
    gs_box frame;
    gs_box seen; /* round what is to be shown, in `axes` from the middle of the frame */
    bool bare;   /* it has no axes, and `seen` may be off that middle */
} gs_framing;

gs_framing gs_choose_framing(const gs_picture *picture);

enum { GS_TRACK_SAMPLES = 64 };

typedef struct {
    gs_vec3 points[GS_TRACK_SAMPLES]; /* evenly along the tracks */
    gs_vec3 ways[GS_TRACK_SAMPLES];   /* the direction of travel there, or zero */
    int count;
} gs_track_samples;

void gs_sample_tracks(const gs_picture *picture, gs_track_samples *samples);

/* A bit for each of the points that the solid hides from a viewer in the direction `toward`. */
uint64_t gs_hidden_samples(const gs_track_samples *samples, const gs_inventory *scene, uint32_t id,
                           gs_vec3 toward);

/* With more items than this, a level is a crowd: it is drawn paler, and hides no track. */
enum { GS_CROWD = 400 };

#endif
