/* The camera rig. Include gravsim.h, not this file. */
#ifndef GRAVSIM_CAMERA_H
#define GRAVSIM_CAMERA_H

typedef struct {
    bool given; /* TO FILL */
} gs_camera_def;

#endif
