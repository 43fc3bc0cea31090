/* Functions that give the same bits on every machine, which the C library's do not.
 * Angles are in degrees. */
#ifndef GS_BASE_MATHS_H
#define GS_BASE_MATHS_H

#define GS_PI 3.14159265358979323846
#define GS_RADIANS_PER_DEGREE (GS_PI / 180)

typedef struct {
    double sin, cos;
} gs_angle;

/* Exact at the multiples of 90. */
gs_angle gs_sincos(double degrees);
double gs_atan2(double y, double x);
double gs_exp(double x);
double gs_log(double x);

#endif
