/* Traces the longest path that a rope can have: ten laps round two fingers, and then the gap and a pinch.
 * Random commands do not reach this. The exit code is 0 if the path ends on the yo-yo. */
#include "internal.h"

int main(void) {
    static YyWorld world = {.constants.floor_height = -1.3, .yoyo_count = 1};
    static const YyVec3 LAP[4] = {{0.055, 0.015, 0}, {0.055, -0.015, 0}, {-0.015, -0.015, 0}, {-0.015, 0.015, 0}};
    YyString *string = &world.strings[0];
    for (int hand = 0; hand < YY_HANDS; hand++) {
        yy_place_hand(&world, hand, 0.04 * hand, 0);
        world.commands[hand].finger = YY_FINGER_CARRY;
    }
    yy_unlace(&world, 0);
    YyVec3 yoyo = yoyo_body(&world, 0)->position = vec3(0.02, -0.05, 0);
    for (int i = 1; i < YY_POINTS; i++)
        set_rope_point(&string->rope, i, i <= 40 ? LAP[(i - 1) % 4] : yoyo, vec3(0, 0, 0));
    string->flight = (YyFlight){.flying = 1, .gap = 41, .pinch = 44, .pinch_body = finger_id(1)};
    yy_trace_path(&world, 0);
    return last_body(string) != yoyo_id(0);
}
