/* Paths, and the agents that follow them. Include gravsim.h, not this file. */
#ifndef GRAVSIM_NAVIGATION_H
#define GRAVSIM_NAVIGATION_H

typedef struct {
    bool given; /* TO FILL */
} gs_navigation_def;

typedef struct {
    bool given; /* TO FILL */
} gs_seek_def;

#endif
