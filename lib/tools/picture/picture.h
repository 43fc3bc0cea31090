/* Pictures in space: a level in true shape, with paths and marks on it. Any text may be a user's,
 * and any may be NULL. */
#ifndef GS_TOOLS_PICTURE_PICTURE_H
#define GS_TOOLS_PICTURE_PICTURE_H

#include "base/array.h"
#include "base/vec.h"
#include "tools/figure/figure.h"
#include "tools/inventory/inventory.h"

typedef enum {
    GS_VIEW_AUTO, /* face on to flat motion, or else 3D */
    GS_VIEW_TOP,
    GS_VIEW_FRONT,
    GS_VIEW_SIDE,
    GS_VIEW_3D,
} gs_view_kind;

/* The names of the views, then NULL. */
extern const char *const gs_view_names[];

typedef enum {
    GS_TRACK_PATH,     /* a line with a ring at its start and arrowheads along it */
    GS_TRACK_DASHED,   /* the same, dashed */
    GS_TRACK_DOTTED,   /* evenly spaced dots, as games show a predicted shot */
    GS_TRACK_TELEPORT, /* a fine dashed line, for a way that was not travelled */
    GS_TRACK_ARC,      /* the same but bolder, for a flight that the level offers */
    GS_TRACK_THIN,     /* a plain thin line */
    GS_TRACK_ARROWS,   /* from each even point to the next */
    GS_TRACK_MARKS,    /* a symbol at each point */
    GS_TRACK_BALLS,    /* a circle of `radius` at each point */
} gs_track_style;

typedef enum {
    GS_SYMBOL_DOT,
    GS_SYMBOL_RING,
    GS_SYMBOL_CROSS,
    GS_SYMBOL_PLUS,
    GS_SYMBOL_STAR,
    GS_SYMBOL_SQUARE,
    GS_SYMBOL_DIAMOND,
    GS_SYMBOL_UP,
    GS_SYMBOL_DOWN,
    GS_SYMBOL_SPECK, /* for thousands of points */

    /* These are kept for the level's own signs. */
    GS_SYMBOL_BOLD_CROSS,
    GS_SYMBOL_FULL_UP,
    GS_SYMBOL_FULL_DOWN,
    GS_SYMBOL_FULL_DIAMOND,
    GS_SYMBOL_SMALL_DIAMOND,
    GS_SYMBOL_FULL_PENTAGON,
    GS_SYMBOL_FULL_SQUARE,
    GS_SYMBOL_FULL_DOT,
    GS_SYMBOL_HALO, /* goes round any other */
} gs_symbol;

/* What lies behind a solid is drawn faintly. */
typedef struct {
    const char *label;       /* in the legend */
    GS_LIST(gs_vec3) points; /* one that is not finite breaks a line */
    gs_track_style style;
    unsigned colour; /* 0 for the next usual one */
    gs_symbol symbol;
    bool sparse;        /* a mark is left out where an earlier sparse one stands */
    bool backdrop;      /* it does not affect the view or the frame, and its far side is left out */
    bool repels_labels; /* of a line */
    double radius;      /* of balls; a path that has one ends in a ball */
    const char *const *notes; /* a word beside each mark, or one for a path too short to see */
} gs_track;

/* Three colours, for good, bad and neither, that stand in for the solids' own. */
enum { GS_OVERLAY_CLASSES = 3, GS_NO_CLASS = -1 };

typedef struct {
    int (*class_at)(void *context, uint32_t item, gs_vec3 point); /* on that item's surface */
    void *context;
    const char *labels[GS_OVERLAY_CLASSES];
} gs_overlay;

typedef struct {
    const char *title;
    const gs_inventory *scene; /* or NULL for the tracks alone */
    GS_LIST(gs_track) tracks;

    /* All of these are optional. */
    gs_view_kind view;
    const gs_vec2 *angles; /* of the 3D view: degrees round y from the front, and above the level */
    const gs_box *frame;   /* what to show; by default the tracks and the level near them */
    unsigned hidden;       /* a mask of the GS_HIDE values */
    const gs_overlay *overlay;
} gs_picture;

enum {
    GS_HIDE_ZONES = 1,
    GS_HIDE_RANGES = 2,
    GS_HIDE_NAMES = 4,
    GS_HIDE_CAMERA_ZONES = 8,
    GS_HIDE_EVENTS = 16,
    GS_HIDE_BOX = 32 /* the axes of a 3D view, which then closes in on what the frame holds */
};

gs_plot_result gs_draw_picture(const gs_picture *picture, const gs_plot_target *target,
                               gs_error *error);

#endif
