/* Works out where the hands go in depth. In a tilted plane, gravity keeps taking the yo-yo out of line with them. */
#include "following.h"

#define LEVELLING 0.5 /* share of a change in its response that a hand takes up each tick */
#define SOON 0.025        /* s ahead that lifting hands look, which is how far they trail their targets */
#define STIFFNESS 1.2     /* rad more slant for each metre that the yo-yo is too low */
#define STEADYING 0.25    /* rad more for each m/s at which it is sinking */
#define LEAST_SLANT -0.3  /* rad */
#define MOST_SLANT 0.55   /* rad; any more would grind the string on the rim */
#define WIDEST_STEP 0.25  /* m of depth between the hands */
#define BRAKING 0.6       /* of critical, while braking a swing in depth */
#define BRAKING_REACH 0.2 /* string lengths */
#define STILL 0.004       /* m of swing in depth that may be left; rolls and hops make any more grow */

void yy_begin_depth_moves(YyFollower *follower, const YyStep *step) {
    if (is_given(step->tilt)) follower->tilt = step->tilt;
    for (int role = 0; role < 2; role++) {
        YyDepth *depth = &follower->arms[role].depth;
        double goal = role ? step->free_depth : step->throw_depth;
        if (!is_given(goal)) continue;
        depth->origin = depth->place, depth->goal = goal;
        depth->age = 0, depth->duration = move_ticks(step);
    }
}

/* Returns the shift in depth that a step's `level` asks of a hand, in string lengths.
 * A finger that is to take the last run goes all the way to that run's depth. Any other hand goes a share of the way
 * to the yo-yo's. Both aim at where things will be in the seconds that `level` gives. */
static double levelling(const YyArm *arm, const Subject *it, const YyStep *step, int role) {
    if (!is_given(step->level.x) || it->yoyo->state != YY_OUT) return 0;
    const YyYoyoChannels *yoyo = it->yoyo;
    double soon = yoyo->depth + step->level.y * yoyo->depth_speed, length = it->string->length;
    if (arm->finger != YY_FINGER_SOLID || pivot_body(it) == finger_id(hand_in_role(it, role)))
        return step->level.x * (soon / length - arm->depth.place);
    double out = distance_between(hand_place(it, role), yoyo->pivot);
    double share = out / larger(out + 1e-9, distance_between(yoyo->position, yoyo->pivot));
    return (yoyo->pivot_depth + share * (soon - yoyo->pivot_depth)) / length - arm->depth.place;
}

/* The hands take any swing in depth out of an upright yo-yo, unless the step has another use for depth. */
static int is_braking_depth(const Subject *it, const YyStep *step) {
    int has_other_use = is_given(step->level.x) || is_given(step->lift.x) || is_given(step->cradle);
    int is_hanging = it->yoyo->state == YY_OUT && !it->yoyo->loose_end && fabs(it->yoyo->tilt) < 0.01;
    return is_hanging && !has_other_use;
}

/* Returns the seconds in which the yo-yo's swing goes through a radian. */
static double swing_time(const Subject *it) {
    return sqrt(distance_between(it->yoyo->position, it->yoyo->pivot) / it->world->constants.gravity);
}

/* Returns the shift that damps a swing in depth.
 * A pendulum whose pivot trails by gain * speed is damped at gain / swing_time / 2 of critical. */
static double braking(const Subject *it) {
    double trail = 2 * BRAKING * swing_time(it) * it->yoyo->depth_speed / it->string->length;
    return clamp(-trail, -BRAKING_REACH, BRAKING_REACH);
}

int yy_is_still_braking_depth(const Subject *it, const YyStep *step) {
    YyVec swing = vec(it->yoyo->depth - it->yoyo->pivot_depth, it->yoyo->depth_speed * swing_time(it));
    return step->brake > 0 && is_braking_depth(it, step) && norm(swing) > STILL;
}

typedef enum { HOLDS_NOTHING, HOLDS_STRING, HOLDS_YOYO } Hold;

/* A hand holds the yo-yo if a strand goes straight from one to the other. */
static Hold hold_of(const Subject *it, int role) {
    const YyNode *nodes = it->string->nodes;
    Hold hold = HOLDS_NOTHING;
    for (int i = 0; i < it->string->node_count - 1; i++) {
        if (!is_peg(nodes[i].body) || hand_of(nodes[i].body) != hand_in_role(it, role)) continue;
        if (is_yoyo(nodes[i + 1].body) || (i > 0 && is_yoyo(nodes[i - 1].body))) return HOLDS_YOYO;
        hold = HOLDS_STRING;
    }
    return hold;
}

/* Returns the depth that a step's `lift` asks of a hand, in string lengths.
 * Only the slant of its strands keeps a flat yo-yo up. A hand that holds it therefore stays above it, and more so while
 * it is low or sinking. The other hand stays level with that one, unless it is to take the last run or to offer one to
 * the gap. It then goes onto the cone that the last run sweeps out. */
static double lifting(const YyArm *arm, const Subject *it, const YyStep *step, int role) {
    const YyYoyoChannels *yoyo = it->yoyo;
    double length = it->string->length, soon = yoyo->depth + SOON * yoyo->depth_speed;
    double wanted = to_radians(step->lift.x) + STIFFNESS * (step->lift.y * length - yoyo->depth);
    double slant = clamp(wanted - STEADYING * yoyo->depth_speed, LEAST_SLANT, MOST_SLANT);
    Hold hold = hold_of(it, role);
    if (hold == HOLDS_YOYO) return (soon + slant * distance_between(hand_place(it, role), yoyo->position)) / length;
    double radius = distance_between(yoyo->position, yoyo->pivot) + 1e-9;
    if (hold == HOLDS_STRING && !step->catch && arm->finger != YY_FINGER_SOLID) return (soon + slant * radius) / length;
    double pivot = yoyo->pivot_depth + SOON * it->world->bodies[pivot_body(it)].velocity.z;
    double below = (pivot - soon) * distance_between(hand_place(it, role), yoyo->pivot) / radius;
    return (pivot - clamp(below, -WIDEST_STEP, WIDEST_STEP)) / length;
}

/* Advances the arm's move by a tick, and returns its target in string lengths. */
double yy_depth_of_arm(YyArm *arm, const Subject *it, const YyStep *step, int role) {
    YyDepth *depth = &arm->depth;
    if (depth->age < depth->duration) {
        double done = (double)++depth->age / depth->duration, gone = step->flow ? done : done * done * (3 - 2 * done);
        depth->place = depth->origin + (depth->goal - depth->origin) * gone;
    }
    int is_lifting = is_given(step->lift.x) && it->yoyo->state == YY_OUT;
    double response = is_lifting ? lifting(arm, it, step, role) - depth->place : levelling(arm, it, step, role);
    if (is_braking_depth(it, step)) response = braking(it);
    depth->shift += LEVELLING * (response - depth->shift);
    return clamp(depth->place + depth->shift, -2, 2);
}
