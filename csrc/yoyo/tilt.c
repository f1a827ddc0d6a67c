/* Models the spin axis. A yo-yo is a fast top, so its axis follows its angular momentum: axis' = torque / (I spin).
 * The same torque therefore turns it faster as the spin runs down. */
#include "../internal.h"

#define FLARE 0.6     /* rad past the clearance over which a strand's bearing moves from the axle to the rim */
#define FLOP_SPAN 0.1 /* m between the hands at each end of a half turn round each other */
#define FLOP_LAG 0.6  /* rad by which the yo-yo may trail the hands as they begin another half turn */

void yy_aim_axis(YyYoyo *yoyo, YyVec3 axis) {
    yoyo->axis = axis = unit_of(axis);
    yoyo->lean = yy_atan2(axis.y, norm(vec(axis.x, axis.z)));
    yoyo->yaw += reduced_angle(yy_atan2(axis.x, axis.z) - yoyo->yaw);
}

/* Turns the axis towards `change`, which is perpendicular to it, by that vector's length. tan x is x + x^3 / 3 here. */
static void turn_axis(YyYoyo *yoyo, YyVec3 change) {
    yy_aim_axis(yoyo, add_scaled(yoyo->axis, change, 1 + dot(change, change) / 3));
}

/* `impulse` is a torque times the time for which it acts. Its part along the axis changes the spin. */
void yy_apply_torque(YyYoyo *yoyo, YyVec3 impulse) {
    double along = dot(impulse, yoyo->axis), momentum = yoyo->gear.inertia * larger(fabs(yoyo->spin), 1);
    turn_axis(yoyo, limit(scale(add_scaled(impulse, yoyo->axis, -along), sign(yoyo->spin) / momentum), 0.02));
    yoyo->spin += along / yoyo->gear.inertia;
}

/* These return the directions in which the axis's tip moves as its yaw grows, and as its lean does. */
static YyVec3 yawing(YyVec3 axis) { return unit_of(vec3(axis.z, 0, -axis.x)); }
static YyVec3 leaning(YyVec3 axis) { return cross3(axis, yawing(axis)); }

/* ---- Catches ------------------------------------------------------------------------------ */

double yy_rubbing_lean(const YyWorld *world, int yoyo) {
    return larger(0, fabs(world->yoyos[yoyo].lean) - world->constants.lean_clearance);
}

/* Returns the yaw as a share of the most at which the gap can still take string. */
static double yaw_share(const YyWorld *world, int yoyo) {
    return fabs(reduced_angle(world->yoyos[yoyo].yaw)) / world->constants.yaw_limit;
}

int yy_is_yawed(const YyWorld *world, int yoyo) { return yaw_share(world, yoyo) >= 1; }

/* Returns how far from the gap's middle a run is, as a share of the most that lands. */
static double off_centre(const YyWorld *world, int yoyo, double depth) {
    return command_for(world, yoyo)->catch_offset * 0.01 + depth / world->constants.gap_reach;
}

/* Returns 0 when a run meets the middle of the gap, and 1 or more when it misses. `depth` is the z between them. */
double yy_misalignment(const YyWorld *world, int yoyo, double depth) {
    double askew = yy_rubbing_lean(world, yoyo) / world->constants.lean_limit + yaw_share(world, yoyo);
    return fabs(off_centre(world, yoyo, depth)) + askew;
}

/* Slows the spin and tilts the axis for string that rubs on one half, and returns the roughness from 0 to 1.
 * `miss` is 1 at the very edge of the gap. */
static double rub(YyWorld *world, int index, double miss, int way) {
    YyYoyo *yoyo = &world->yoyos[index];
    double roughness = miss * miss;
    yoyo->spin *= 1 - world->constants.rough_spin_loss * roughness;
    turn_axis(yoyo, scale(leaning(yoyo->axis), way * world->constants.rough_lean * roughness));
    return roughness;
}

/* Lands the yo-yo on a run. Off centre, the string scrapes down one half on its way in. */
void yy_land(YyWorld *world, int index, double depth) {
    int way = sign(off_centre(world, index, depth));
    report(world, YY_MOUNTED, index, rub(world, index, yy_misalignment(world, index, depth), way));
}

void yy_scrape(YyWorld *world, int index) {
    double miss = clamp(command_for(world, index)->scrape * 0.01, -1, 1);
    report(world, YY_SCRAPED, index, rub(world, index, miss, sign(miss)));
}

/* ---- Precession --------------------------------------------------------------------------- */

/* Returns the yaw of the plane that the strands are in. Twisting hands pass round each other, so each time that
 * they change places is half a turn. Otherwise the strands are in the plane of play. */
static double yaw_of_strands(YyWorld *world, int index) {
    YyYoyo *yoyo = &world->yoyos[index];
    if (!command_for(world, index)->twist || !is_mounted(&world->strings[index])) {
        yoyo->crossing = 0;
        yoyo->half_turns = 2 * nearest(yoyo->yaw / TAU);
        return yoyo->half_turns * PI;
    }
    double apart = offset(world, finger_id(0), finger_id(1)).x;
    if (!yoyo->crossing) yoyo->crossing = sign(apart);
    double gone = clamp((FLOP_SPAN - yoyo->crossing * apart) / (2 * FLOP_SPAN), 0, 1);
    double plane = (yoyo->half_turns + gone) * PI;
    if (gone == 1 && plane - yoyo->yaw < FLOP_LAG) {
        yoyo->half_turns++;
        yoyo->crossing = -yoyo->crossing;
    }
    return plane;
}

typedef struct {
    YyVec3 torque;
    double tension; /* N, of all the strands that meet the yo-yo */
    double rubbing; /* N m against the spin */
} Bearing;

/* A strand that leaves the gap at a slant bears on one half: at the axle while it is within the clearance, and
 * further out the more that it slants. That gives a torque r x T, and past the clearance it rubs too. */
static void add_strand(Bearing *sum, const YyWorld *world, const YyYoyo *yoyo, YyVec3 way, double tension) {
    const YyGear *gear = &yoyo->gear;
    double slant = dot(way, yoyo->axis), past = larger(0, fabs(slant) - world->constants.lean_clearance);
    double lever = gear->axle_radius + (gear->radius - gear->axle_radius) * smaller(1, past / FLARE);
    sum->torque = add_scaled(sum->torque, cross3(way, yoyo->axis), tension * slant * lever);
    sum->tension += tension;
    sum->rubbing += world->constants.rim_friction * tension * past * lever;
}

/* In a flop the crossed strands go round in the gap, with the yo-yo. */
static Bearing bearing_of_strands(const YyWorld *world, int index) {
    const YyString *string = &world->strings[index];
    const YyYoyo *yoyo = &world->yoyos[index];
    YyVec turning = yoyo->crossing ? yy_direction(yoyo->yaw) : vec(1, 0);
    Bearing sum = {{0, 0, 0}, 0, 0};
    for (const YyNode *node = string->nodes; node < string->nodes + string->node_count - 1; node++) {
        int body = yoyo_id(index), far = node->body == body ? node[1].body : node->body;
        if (node->body != body && node[1].body != body) continue;
        YyVec3 way = unit_of(offset(world, body, far));
        YyVec level = rotated(vec(way.z, way.x), turning);
        add_strand(&sum, world, yoyo, vec3(level.y, way.y, level.x), node->tension);
    }
    return sum;
}

/* The hands add to the strands' own torque by pressing them on one half. They can right a lean. They also keep the
 * gap in line with the strands, as far as the tension lets them, which in a flop takes the yo-yo all the way round. */
void yy_precess(YyWorld *world, int index) {
    const YyConstants *constants = &world->constants;
    const YyString *string = &world->strings[index];
    YyYoyo *yoyo = &world->yoyos[index];
    yoyo->rubbing = 0;
    if (string->coil_sense || yoyo->stalled) return; /* the coil fills the gap and holds the string central */
    double angle_per_torque = 1.0 / YY_TICK_RATE / (yoyo->gear.inertia * larger(fabs(yoyo->spin), 1));
    double yaw = yaw_of_strands(world, index);
    Bearing strands = bearing_of_strands(world, index);
    yoyo->rubbing = strands.rubbing;

    double load = string->node_count == 2 ? string->nodes[0].tension : norm(yoyo_body(world, index)->force);
    /* Left alone, the string rides towards the lower half, so a lean feeds itself. */
    double arm = sign(yoyo->lean) * constants->lean_bias;
    arm += clamp(command_for(world, index)->lean, -1, 1) * constants->lean_steer;
    YyVec3 torque = add_scaled(scale(strands.torque, sign(yoyo->spin)), leaning(yoyo->axis), load * arm);
    YyVec3 round = yawing(yoyo->axis);
    double level = norm(vec(yoyo->axis.x, yoyo->axis.z)), most = strands.tension * constants->flop_lever;
    double needed = (yaw - yoyo->yaw) * level / angle_per_torque - dot(torque, round);
    torque = add_scaled(torque, round, clamp(needed, -most, most));
    turn_axis(yoyo, limit(scale(torque, angle_per_torque), 0.5));
}
