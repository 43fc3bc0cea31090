/* Shots, goals and their prediction. Include gravsim.h, not this file. */
#ifndef GRAVSIM_SHOT_H
#define GRAVSIM_SHOT_H

typedef struct {
    bool to_fill;
} gs_shots_def;

#endif
