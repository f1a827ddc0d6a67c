/* Models a fingertip or a thumb in one of a yo-yo's cups.
 *
 * The tip is a ball of flesh, and the cup is a surface of revolution. Nothing holds them together but contact and
 * friction. Friction makes the yo-yo whirl round the tip, and a rigid finger would throw it off. So the tip hangs on a
 * spring from where the hand puts it: firm against the yo-yo's weight, and loose and damped sideways. */
#include "../internal.h"

#define TIP_MASS 0.02         /* kg */
#define FLESH_STIFFNESS 3000. /* N/m */
#define FLESH_DAMPING 6.      /* N s/m */
#define FIRM_STIFFNESS 1000.  /* N/m, upwards */
#define FIRM_DAMPING 12.      /* N s/m */
#define LOOSE_STIFFNESS 12.   /* N/m, sideways */
#define LOOSE_DAMPING 1.3     /* N s/m */
#define MOST_GIVE 0.02        /* m sideways, past which the finger is firm that way too */
#define PATCH 0.002           /* m: the mean radius of the patch of skin that rubs, even on the axis */
#define SLOWEST_SKID 0.05     /* m/s below which friction fades to nothing */
#define CLEAR_OF_CUP 0.004    /* m of clearance at which the tip has left */
#define OUTLINE_POINTS 6

typedef struct {
    YyVec3 force, torque; /* on the yo-yo */
    double clearance;      /* m between the tip and the nearest part of the cup */
    double closing;       /* m/s at which they met */
} Touch;

/* Adds the push of the flesh along `normal`, and its friction. `arm` is from the yo-yo's middle to the contact. */
static void add_contact(Touch *touch, const YyWorld *world, const YyYoyo *yoyo, YyVec3 arm, YyVec3 normal,
                        YyVec3 drift, double depth) {
    YyVec3 skid = add_scaled(drift, cross3(yoyo->axis, arm), yoyo->spin);
    double parting = dot(skid, normal), push = larger(0, FLESH_STIFFNESS * depth - FLESH_DAMPING * parting);
    double grip = world->constants.arm_friction * push, rubbing = clamp(yoyo->spin * PATCH / SLOWEST_SKID, -1, 1);
    skid = add_scaled(skid, normal, -parting);
    /* Friction may not reverse the skid within a substep. */
    double drag = smaller(grip / larger(norm(skid), SLOWEST_SKID), smaller(TIP_MASS, yoyo->gear.mass) / (8 * SUBSTEP));
    YyVec3 force = add_scaled(scale(normal, push), skid, -drag);
    touch->force = add(touch->force, force);
    touch->torque = add_scaled(add(touch->torque, cross3(arm, force)), yoyo->axis, -grip * PATCH * rubbing);
    touch->closing = larger(touch->closing, -parting);
}

/* Returns the contact between a tip and the cup that faces it.
 * `place` is the tip's offset from the yo-yo, and `drift` is the yo-yo's velocity past it. The work is done in the
 * section through the axis and the tip, where x is from the axis and y is along it. A tip that is behind the cup's
 * surface came in some other way, and touches nothing. */
static Touch touch_cup(const YyWorld *world, const YyYoyo *yoyo, YyVec3 place, YyVec3 drift, double radius) {
    const YyGear *gear = &yoyo->gear;
    Touch touch = {.clearance = 1};
    if (dot(place, place) > 0.1 * 0.1 || gear->cup_radius == 0) return touch;
    YyVec3 out = scale(yoyo->axis, sign(dot(place, yoyo->axis))), aside = add_scaled(place, out, -dot(place, out));
    YyVec tip = vec(norm(aside), dot(place, out));
    aside = unit_of(aside);
    YyVec outline[OUTLINE_POINTS] = {
        {-gear->cup_radius / 2, gear->cup_shelf}, {0, gear->cup_floor}, {gear->cup_radius / 2, gear->cup_shelf},
        {gear->cup_radius, gear->cup_foot}, {gear->cup_radius - gear->cup_lip, gear->cup_mouth},
        {gear->radius, gear->cup_mouth}};
    int had_corner = 0;
    for (const YyVec *from = outline; from < outline + OUTLINE_POINTS - 1; from++) {
        YyVec span = sub(from[1], *from), to_tip = sub(tip, *from);
        double share = clamp(dot(to_tip, span) / (dot(span, span) + 1e-12), 0, 1);
        YyVec spot = add_scaled(*from, span, share), apart = sub(tip, spot);
        int is_counted = had_corner && share == 0, is_behind = cross(span, to_tip) <= 0;
        had_corner = share == 1 && !is_behind;
        if (is_counted || is_behind) continue;
        touch.clearance = smaller(touch.clearance, norm(apart) - radius);
        if (norm(apart) >= radius) continue;
        YyVec3 normal = unit_of(add_scaled(scale(aside, -apart.x), out, -apart.y));
        add_contact(&touch, world, yoyo, add_scaled(scale(aside, spot.x), out, spot.y), normal, drift,
                    radius - norm(apart));
    }
    return touch;
}

static YyVec3 pull_of_finger(const YyWorld *world, const YyHand *hand) {
    double lift = dot(hand->give, world->up), rising = dot(hand->give_velocity, world->up);
    YyVec3 aside = add_scaled(hand->give, world->up, -lift);
    YyVec3 force = scale(world->up, -FIRM_STIFFNESS * lift - FIRM_DAMPING * rising);
    force = add_scaled(force, add_scaled(hand->give_velocity, world->up, -rising), -LOOSE_DAMPING);
    force = add_scaled(force, sub(aside, limit(aside, MOST_GIVE)), -FIRM_STIFFNESS);
    return add_scaled(force, aside, -LOOSE_STIFFNESS);
}

static void press_tip(YyWorld *world, int side) {
    YyHand *hand = &world->hands[side];
    const YyBody *digit = &world->bodies[tip_body(world, side)];
    YyVec3 place = add(digit->position, hand->give), velocity = add(digit->velocity, hand->give_velocity);
    YyVec3 force = pull_of_finger(world, hand);
    for (int i = 0; i < world->yoyo_count; i++) {
        YyYoyo *yoyo = &world->yoyos[i];
        YyBody *body = yoyo_body(world, i);
        Touch touch = {.clearance = 1};
        if (yoyo->state == YY_OUT)
            touch = touch_cup(world, yoyo, sub(place, body->position), sub(body->velocity, velocity),
                              tip_radius(world, side));
        if (hand->in_cup == 1 + i && touch.clearance > CLEAR_OF_CUP) hand->in_cup = 0;
        if (touch.clearance >= 0) continue;
        if (!hand->in_cup) report(world, YY_PERCHED, i, touch.closing);
        hand->in_cup = 1 + i;
        force = sub(force, touch.force);
        body->velocity = add_scaled(body->velocity, touch.force, SUBSTEP / yoyo->gear.mass);
        yy_apply_torque(yoyo, scale(touch.torque, SUBSTEP));
    }
    hand->give_velocity = add_scaled(hand->give_velocity, force, SUBSTEP / TIP_MASS);
    hand->give = add_scaled(hand->give, hand->give_velocity, SUBSTEP);
}

void yy_press_tips(YyWorld *world) {
    for (int side = 0; side < YY_HANDS; side++)
        if (world->commands[side].tip) press_tip(world, side);
}
