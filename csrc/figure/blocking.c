/* Keeps the yo-yo, the hands and the string out of the figure. Like every collision, these only cancel the speed of
 * approach. String does not bend round the trunk or the head: a run that meets one is stopped as a straight rod is. */
#include "../internal.h"

#define HAND_RADIUS 0.02 /* m round the index finger */
#define HARD_KNOCK 0.5   /* m/s */
#define LEAST_GIVE 0.5   /* 1/kg; a run that is pressed next to a limb cannot be levered without limit */

typedef struct {
    YyVec3 normal, velocity; /* the part's outward normal and its velocity there, in the plane's frame */
    double share;            /* of the way along the run */
} Nearest;

/* Finds the nearest points of a part and a run, as in Ericson's Real-Time Collision Detection. A point is a run with
 * no length. Returns whether they are within `margin` of touching. */
static int find_touch(const YyWorld *world, const YyPart *part, YyVec3 a, YyVec3 b, double margin, Nearest *touch) {
    YyVec3 start = on_stage(world, a), run = on_stage(world, sub(b, a));
    YyVec3 axis = sub(part->to, part->from), apart = sub(start, part->from);
    double rr = dot(run, run) + 1e-12, aa = dot(axis, axis) + 1e-12, ra = dot(run, axis);
    double share = clamp((ra * dot(axis, apart) - aa * dot(run, apart)) / (rr * aa - ra * ra + 1e-12), 0, 1);
    double along = clamp((ra * share + dot(axis, apart)) / aa, 0, 1);
    share = clamp((ra * along - dot(run, apart)) / rr, 0, 1);
    YyVec3 gap = add_scaled(add_scaled(apart, run, share), axis, -along);
    if (dot(gap, gap) >= (part->radius + margin) * (part->radius + margin)) return 0;
    YyVec3 velocity = add_scaled(part->from_velocity, sub(part->to_velocity, part->from_velocity), along);
    *touch = (Nearest){off_stage(world, unit_of(gap)), off_stage(world, velocity), share};
    return 1;
}

/* Stops a body that is moving into a part, and returns the speed at which it was approaching. */
static double block_body(YyWorld *world, YyBody *body, double radius, int part) {
    Nearest touch;
    if (!find_touch(world, &world->figure.parts[part], body->position, body->position, radius, &touch)) return 0;
    double closing = larger(0, dot(sub(touch.velocity, body->velocity), touch.normal));
    body->velocity = add_scaled(body->velocity, touch.normal, closing);
    return closing;
}

/* Returns the body that moves when this contact is pushed. */
static YyBody *pushed_body(YyWorld *world, int body) {
    return &world->bodies[is_peg(body) ? finger_id(hand_of(body)) : body];
}

static double inverse_mass(const YyWorld *world, int body) {
    if (is_peg(body)) return 1 / world->constants.hand_mass;
    if (is_yoyo(body)) return 1 / world->yoyos[BODIES[body].owner].gear.mass;
    return is_limb(body) ? 0 : 1 / (is_hook(body) ? HOOK_MASS : world->constants.weight_mass);
}

/* Stops the run from body a to body b if it is moving into a part, and returns the speed of its approach. */
static double block_run(YyWorld *world, int a, int b, int part) {
    Nearest touch;
    const YyPart *solid = &world->figure.parts[part];
    if (!find_touch(world, solid, world->bodies[a].position, world->bodies[b].position, 0, &touch)) return 0;
    YyBody *near = pushed_body(world, a), *far = pushed_body(world, b);
    YyVec3 velocity = add_scaled(near->velocity, sub(far->velocity, near->velocity), touch.share);
    double closing = dot(sub(touch.velocity, velocity), touch.normal);
    if (closing <= 0) return 0;
    double near_give = (1 - touch.share) * inverse_mass(world, a), far_give = touch.share * inverse_mass(world, b);
    double impulse = closing / larger(LEAST_GIVE, (1 - touch.share) * near_give + touch.share * far_give);
    near->velocity = add_scaled(near->velocity, touch.normal, impulse * near_give);
    far->velocity = add_scaled(far->velocity, touch.normal, impulse * far_give);
    return closing;
}

/* An arm stops a yo-yo only while it is raised. A hanging arm's place is only an estimate, and is often where the
 * hand's own yo-yo has to be. */
static int stops_yoyo(const YyFigure *figure, int part) {
    return part < PART_ARM || part >= PART_ARM + YY_HANDS || figure->joints[YY_RIGHT_ARM + part - PART_ARM] > 0.5;
}

static void block_yoyo(YyWorld *world, int yoyo) {
    YyString *string = &world->strings[yoyo];
    double hardest = 0;
    for (int part = 0; part < YY_PARTS; part++)
        if (stops_yoyo(&world->figure, part))
            hardest = larger(hardest, block_body(world, yoyo_body(world, yoyo), world->yoyos[yoyo].gear.radius, part));
    for (int i = 0; world->yoyos[yoyo].state == YY_OUT && i < string->node_count - 1; i++)
        for (int part = 0; part < PART_NECK; part++)
            hardest = larger(hardest, block_run(world, string->nodes[i].body, string->nodes[i + 1].body, part));
    if (hardest > 0) string->taut = 0;
    if (hardest > HARD_KNOCK) report(world, YY_BONKED, yoyo, hardest);
}

void yy_block(YyWorld *world) {
    for (int limb = NECK_ID; limb < NECK_ID + YY_LIMBS; limb++) {
        YyBody *peg = &world->bodies[limb];
        *peg = (YyBody){add_scaled(peg->position, peg->velocity, SUBSTEP), peg->velocity, peg->position, {0, 0, 0}};
    }
    for (int hand = 0; hand < YY_HANDS; hand++)
        for (int part = 0; part < PART_NECK; part++)
            block_body(world, &world->bodies[finger_id(hand)], HAND_RADIUS, part);
    for (int i = 0; i < world->yoyo_count; i++)
        if (world->yoyos[i].state != YY_HELD) block_yoyo(world, i);
}
