#include "base/maths.h"

#include <math.h>
#include <sleef.h>

gs_angle gs_sincos(double degrees)
{
    /* Whole quarter turns come off exactly, before the conversion to radians can round them. */
    const double turn = fmod(degrees, 360);
    const double quarters = floor(turn / 90 + 0.5);
    const Sleef_double_2 rest =
        Sleef_cinz_sincosd1_u10purec((turn - 90 * quarters) * GS_RADIANS_PER_DEGREE);
    switch ((isfinite(quarters) ? (int)quarters + 4 : 0) % 4) {
    case 0:
        return (gs_angle){rest.x, rest.y};
    case 1:
        return (gs_angle){rest.y, -rest.x};
    case 2:
        return (gs_angle){-rest.x, -rest.y};
    default:
        return (gs_angle){-rest.y, rest.x};
    }
}

double gs_atan2(double y, double x)
{
    return Sleef_cinz_atan2d1_u10purec(y, x) / GS_RADIANS_PER_DEGREE;
}

double gs_exp(double x)
{
    return Sleef_cinz_expd1_u10purec(x);
}

double gs_log(double x)
{
    return Sleef_cinz_logd1_u10purec(x);
}
