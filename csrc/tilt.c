/* The spin axis. Motion stays in the plane; the axis is a gyroscope that rides along, precessing
 * at torque / (I spin), so the same torque turns it faster as the spin runs down. */
#include "internal.h"

#define ON_ITS_SIDE 1.3 /* rad */

double yy_rubbing_lean(const YyWorld *world, int yoyo) {
    return larger(0, fabs(world->yoyos[yoyo].lean) - world->constants.lean_clearance);
}

/* 0 when the chosen run meets the middle of the gap; from 1 on it misses. */
double yy_misalignment(const YyWorld *world, int yoyo) {
    double off_centre = fabs(command_for(world, yoyo)->catch_offset * 0.01);
    return off_centre + yy_rubbing_lean(world, yoyo) / world->constants.lean_limit;
}

static void add_lean(YyYoyo *yoyo, double angle) { yoyo->lean = clamp(yoyo->lean + angle, -ON_ITS_SIDE, ON_ITS_SIDE); }

/* Off centre, the string scrapes down one half on its way in. */
void yy_land(YyWorld *world, int index) {
    YyYoyo *yoyo = &world->yoyos[index];
    double miss = yy_misalignment(world, index), roughness = miss * miss;
    yoyo->spin *= 1 - world->constants.rough_spin_loss * roughness;
    add_lean(yoyo, sign(command_for(world, index)->catch_offset) * world->constants.rough_lean * roughness);
    report(world, YY_MOUNTED, index, roughness);
}

void yy_precess(YyWorld *world, int index) {
    const YyConstants *constants = &world->constants;
    const YyHandCommand *command = command_for(world, index);
    const YyString *string = &world->strings[index];
    YyYoyo *yoyo = &world->yoyos[index];
    if (string->coil_sense) return; /* the coil fills the gap and holds the string central */

    double momentum = yoyo->gear.inertia * larger(fabs(yoyo->spin), constants->dead_spin + 1);
    double angle_per_torque = 1.0 / YY_TICK_RATE / momentum;
    double load = string->node_count == 2 ? string->nodes[0].tension : norm(yoyo_body(world, index)->force);
    /* Left alone, the string rides towards the lower half, so a lean feeds itself. */
    double arm = sign(yoyo->lean) * constants->lean_bias + clamp(command->lean, -1, 1) * constants->lean_steer;
    add_lean(yoyo, load * arm * angle_per_torque);
    if (command->twist && is_mounted(string) && !yoyo->stalled) yoyo->yaw += constants->flop_torque * angle_per_torque;
}
