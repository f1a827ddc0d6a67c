/* Collisions cancel the speed of approach and never push bodies apart, so they add no energy.
 * Bodies that share no run of string pass each other in depth. */
#include "../internal.h"

#define FINGER_CLEARANCE 0.03 /* m between the centres of fingers of different hands */
#define FELT_BLOW 0.5         /* m/s */
#define LEAST_BOUNCE 0.3      /* m/s; slower impacts would only jitter */

/* Returns the speed of approach. `a_share` is how much of the change in velocity falls on a. */
double yy_stop_approach(YyVec3 apart, double clearance, YyVec3 *a, YyVec3 *b, double a_share) {
    double squared = dot(apart, apart);
    if (squared >= clearance * clearance || squared == 0) return 0;
    double closing = -dot(apart, sub(*b, *a)) / squared;
    if (closing <= 0) return 0;
    *a = add_scaled(*a, apart, -closing * a_share);
    *b = add_scaled(*b, apart, closing * (1 - a_share));
    return closing * sqrt(squared);
}

/* A slipknot puts an index finger in the string's plane even when it takes no wraps. */
static int can_be_struck(const YyWorld *world, int digit) {
    return is_thumb(digit) ? peg_state(world, digit) == YY_FINGER_SOLID : peg_state(world, digit) != YY_FINGER_CARRY;
}

void yy_collide_hands(YyWorld *world) {
    YyBody *bodies = world->bodies;
    for (int a = finger_id(0); a <= thumb_id(0); a++)
        for (int b = finger_id(1); b <= thumb_id(1); b++) {
            int is_either_solid = peg_state(world, a) == YY_FINGER_SOLID || peg_state(world, b) == YY_FINGER_SOLID;
            if (is_either_solid && can_be_struck(world, a) && can_be_struck(world, b))
                yy_stop_approach(offset(world, a, b), FINGER_CLEARANCE, &bodies[finger_id(0)].velocity,
                                 &bodies[finger_id(1)].velocity, 0.5);
        }
}

void yy_collide_with_fingers(YyWorld *world, int yoyo) {
    const YyString *string = &world->strings[yoyo];
    const YyGear *gear = &world->yoyos[yoyo].gear;
    for (int i = 0; i < string->node_count - 1; i++) {
        int near = string->nodes[i].body, far = string->nodes[i + 1].body;
        int finger = is_peg(near) ? near : far;
        if (!is_peg(finger) || !(is_yoyo(near) || is_yoyo(far))) continue;
        YyBody *body = &world->bodies[is_yoyo(near) ? near : far];
        YyVec3 apart = sub(body->position, world->bodies[finger].position);
        double clearance = gear->radius + contact_radius(world, yoyo, finger);
        if (dot(apart, apart) >= clearance * clearance) continue;
        if (is_digit(finger) && world->commands[hand_of(finger)].tip) continue; /* tips.c has its true shape */
        /* A hand is immovable until the string has used up its strength. */
        int yielding = string->nodes[i].tension > world->constants.hand_force / 2;
        double share = yielding ? gear->mass / (gear->mass + world->constants.hand_mass) : 0;
        YyBody *hand = &world->bodies[finger_id(hand_of(finger))];
        double speed = yy_stop_approach(apart, clearance, &hand->velocity, &body->velocity, share);
        if (speed > FELT_BLOW) report(world, YY_BONKED, yoyo, speed);
    }
}

/* Two yo-yos are in one plane, and so can meet, only while a run of string joins them. */
void yy_collide_yoyos(YyWorld *world) {
    int is_joined = 0;
    for (const YyString *string = world->strings; string < world->strings + 2; string++)
        for (const YyNode *node = string->nodes; node < string->nodes + string->node_count - 1; node++)
            is_joined |= is_yoyo(node[0].body) && is_yoyo(node[1].body) && node[0].body != node[1].body;
    if (!is_joined) return;
    const YyGear *first = &world->yoyos[0].gear, *second = &world->yoyos[1].gear;
    double speed = yy_stop_approach(offset(world, yoyo_id(0), yoyo_id(1)), first->radius + second->radius,
                                    &yoyo_body(world, 0)->velocity, &yoyo_body(world, 1)->velocity,
                                    second->mass / (first->mass + second->mass));
    for (int yoyo = 0; yoyo < 2 && speed > FELT_BLOW; yoyo++) report(world, YY_BONKED, yoyo, speed);
}

void yy_collide_weight(YyWorld *world, int yoyo) {
    YyBody *weight = weight_body(world, yoyo), *next = &world->bodies[world->strings[yoyo].nodes[1].body];
    double clearance = WEIGHT_RADIUS + world->yoyos[yoyo].gear.radius; /* enough for a finger too */
    YyVec3 unmoved = next->velocity;
    yy_stop_approach(sub(weight->position, next->position), clearance, &unmoved, &weight->velocity, 0);
    if (height_of(world, weight->position) < WEIGHT_RADIUS && dot(weight->velocity, world->up) < 0)
        weight->velocity = vec3(0, 0, 0);
}

/* The rims skid, so friction trades spin for travel until they roll. */
void yy_collide_with_floor(YyWorld *world, int index) {
    const YyConstants *constants = &world->constants;
    YyYoyo *yoyo = &world->yoyos[index];
    const YyGear *gear = &yoyo->gear;
    YyBody *body = yoyo_body(world, index);
    double height = height_of(world, body->position) - gear->radius, falling = -dot(body->velocity, world->up);
    if (height > 0.004) yoyo->on_floor = 0;
    if (height > 0 || falling <= 0) return;

    double normal = gear->mass * falling * (falling > LEAST_BOUNCE ? 1 + constants->floor_bounce : 1);
    double skid = body->velocity.x + world->frame_velocity + yoyo->spin * gear->radius;
    double to_roll = -skid / (1 / gear->mass + gear->radius * gear->radius / gear->inertia);
    double most = constants->floor_friction * normal, friction = clamp(to_roll, -most, most);
    YyVec3 sideways = cross3(vec3(1, 0, 0), world->up);
    YyVec3 impulse = add_scaled(vec3(friction, 0, 0), world->up, normal);
    impulse = add_scaled(impulse, sideways, clamp(-gear->mass * dot(body->velocity, sideways), -most, most));
    body->velocity = add_scaled(body->velocity, impulse, 1 / gear->mass);
    yoyo->spin += friction * gear->radius / gear->inertia;

    if (!yoyo->on_floor) report(world, YY_GROUNDED, index, falling);
    yoyo->on_floor = 1;
    const YyString *string = &world->strings[index];
    if (yoyo->state == YY_OUT && (is_off_string(string) || weight_is_free(string))) {
        yoyo->state = YY_LOOSE;
        yy_unlace(world, index);
        report(world, YY_ESCAPED, index, 0);
    }
    if (falling > gear->crash_speed && yoyo->state == YY_OUT) yy_detach(world, index);
}
