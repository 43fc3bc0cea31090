#include "tools/plot/panels.h"

const gs_panel gs_layer_panels[GS_LAYER_PANELS] = {
    {"1: pivot's up", {"pivot_upx", "pivot_upy", "pivot_upz"}},
    {"1: pivot's lag (°)", {"pivot_lag"}},
    {"2: yaw (°)", {"yaw"}},
    {"3, 4: dolly, zoom", {"dolly", "zoom"}},
    {"4: tilt, view (°)", {"tilt", "fov"}},
    {"5: position (m)", {"distance", "pulled_in"}},
    {"5: off aim (°)", {"player_angle"}},
    {"5: turning (°/s)", {"angular_speed"}},
};

const char *gs_layer_column(size_t index)
{
    for (const gs_panel *panel = gs_layer_panels; panel < gs_layer_panels + GS_LAYER_PANELS;
         panel++)
        for (const char *const *column = panel->columns; *column; column++)
            if (index-- == 0)
                return *column;
    return NULL;
}
