/* Steers a hand whose tip is to be in the yo-yo's cup. It first flies with the yo-yo and closes on it, so that they
 * meet gently. It then carries the yo-yo to the hand's goal, slowly enough to keep it on the tip. */
#include "following.h"

#define TICK (1.0 / YY_TICK_RATE)
#define STAND_OFF 0.04    /* m from its seat at which the tip waits */
#define LINED_UP 0.01     /* m from where it should be, within which it may close in */
#define OVERLAP 0.003     /* m past its seat that it aims, to be sure of touching */
#define ARMS_LENGTH 0.8   /* m from the chest, past which the hand lets it go */
#define CARRYING_RATE 7.0 /* 1/s of a critically damped move */
#define MOST_SIDEWAYS 1.8 /* m/s^2 */
#define MOST_DOWN 4.0
#define MOST_UP 20.0

static YyVec3 mirrored3(const Subject *it, YyVec3 a) { return at_depth(mirrored(it, flat(a)), a.z); }

/* Returns the tip's place from the yo-yo's middle, `gap` m short of its seat in the cup on the performer's side. A
 * finger's seat is on the axis, and a thumb's is just under the top of the rim. */
static YyVec3 seat_of(const Subject *it, int hand, double gap) {
    const YyYoyo *yoyo = &it->world->yoyos[it->slot];
    const YyGear *gear = &yoyo->gear;
    double radius = tip_radius(it->world, hand);
    YyVec3 out = scale(yoyo->axis, -sign(yoyo->axis.z)), up = it->world->up;
    if (!is_thumb_out(it->world, hand)) return scale(out, gear->cup_floor + radius + gap);
    YyVec3 top = unit_of(add_scaled(up, out, -dot(up, out)));
    double raised = gear->cup_radius - gear->cup_lip - 1.5 * radius + 2 * larger(0, -gap); /* it goes in, and then up */
    double depth = larger(gear->cup_foot + 0.7 * radius, gear->cup_shelf + radius);
    return add_scaled(scale(out, depth + larger(0, gap)), top, raised);
}

static void close_in(YyCradle *cradle, const Subject *it, int hand, double speed) {
    const YyWorld *world = it->world;
    const YyBody *yoyo = &world->bodies[yoyo_id(it->slot)];
    YyVec3 tip = world->bodies[tip_body(world, hand)].position;
    YyVec3 wanted = add(yoyo->position, seat_of(it, hand, STAND_OFF - cradle->closed));
    double change = distance_between(tip, wanted) < LINED_UP ? speed * TICK : 0;
    cradle->closed = smaller(cradle->closed + change, STAND_OFF + OVERLAP);
    cradle->velocity = add_scaled(yoyo->velocity, free_fall(world), TICK / 2);
    wanted = add_scaled(add(yoyo->position, seat_of(it, hand, STAND_OFF - cradle->closed)), cradle->velocity, TICK);
    cradle->place = limit(add(wanted, sub(world->bodies[finger_id(hand)].position, tip)), ARMS_LENGTH);
}

static void carry(YyCradle *cradle, YyVec3 goal, YyVec3 up) {
    YyVec3 pull = scale(sub(goal, cradle->place), CARRYING_RATE * CARRYING_RATE);
    YyVec3 wanted = add_scaled(pull, cradle->velocity, -2 * CARRYING_RATE);
    YyVec3 sideways = limit(add_scaled(wanted, up, -dot(wanted, up)), MOST_SIDEWAYS);
    YyVec3 acceleration = add_scaled(sideways, up, clamp(dot(wanted, up), -MOST_DOWN, MOST_UP));
    cradle->velocity = add_scaled(cradle->velocity, acceleration, TICK);
    cradle->place = add_scaled(cradle->place, cradle->velocity, TICK);
}

void yy_cradle(YyArm *arm, const Subject *it, const YyStep *step, int role) {
    YyCradle *cradle = &arm->cradle;
    int hand = hand_in_role(it, role);
    double length = it->string->length;
    int is_free = it->yoyo->state == YY_OUT && it->yoyo->wound == 0;
    if (!arm->tip || !is_given(step->cradle) || !is_free) {
        *cradle = (YyCradle){.place = it->world->hands[hand].aim};
        return;
    }
    YyVec3 goal = mirrored3(it, scale(at_depth(arm->goal, arm->depth.goal), length));
    if (it->world->hands[hand].in_cup) carry(cradle, goal, it->world->up);
    else close_in(cradle, it, hand, step->cradle);
    /* Cradling cancels any move that the arm was making, and its next move starts from here. */
    YyVec3 place = mirrored3(it, scale(cradle->place, 1 / length));
    arm->duration = arm->depth.duration = 0;
    arm->place = flat(place), arm->depth.place = place.z;
}
