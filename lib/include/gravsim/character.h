/* Characters and their inputs. Include gravsim.h, not this file. */
#ifndef GRAVSIM_CHARACTER_H
#define GRAVSIM_CHARACTER_H

typedef struct {
    bool to_fill;
} gs_character_def;

#endif
