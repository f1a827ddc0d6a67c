/* Models grinds. A hand and its forearm are one capsule, from the fingertip back through the wrist.
 *
 * The rims skid on it as they do on the floor, so the spin drives the yo-yo along it, and a slope
 * of atan(arm_friction) against that drive holds it still. */
#include "../internal.h"

#define ARM_LENGTH 0.46 /* m from fingertip to elbow */
#define LIFT_OFF 0.006  /* m of clearance at which the yo-yo has left the arm */
#define DEEPEST 0.01    /* m; an arm that comes into the plane further inside the yo-yo has missed it in depth */

static void collide_with_arm(YyWorld *world, int index, int hand) {
    YyYoyo *yoyo = &world->yoyos[index];
    const YyGear *gear = &yoyo->gear;
    const YyBody *tip = &world->bodies[finger_id(hand)], *wrist = &world->bodies[wrist_id(hand)];
    YyBody *body = yoyo_body(world, index);
    YyVec3 back = sub(wrist->position, tip->position), from_tip = sub(body->position, tip->position);
    double to_wrist = larger(norm(back), 0.02), up_arm = clamp(dot(from_tip, back) / to_wrist, 0, ARM_LENGTH);
    YyVec3 apart = add_scaled(from_tip, back, -up_arm / to_wrist);
    double distance = larger(norm(apart), 1e-9), clearance = distance - gear->radius - world->constants.arm_radius;
    if (yoyo->on_arm == 1 + hand && (clearance > LIFT_OFF || clearance < -DEEPEST)) yoyo->on_arm = 0;
    if (clearance > 0 || clearance < -DEEPEST) return;

    YyVec3 normal = scale(apart, 1 / distance), along = cross3(normal, vec3(0, 0, 1));
    YyVec3 skin = add_scaled(tip->velocity, sub(wrist->velocity, tip->velocity), smaller(up_arm / to_wrist, 4));
    double closing = -dot(sub(body->velocity, skin), normal);
    if (closing <= 0) return;
    double pressing = gear->mass * closing, most = world->constants.arm_friction * pressing; /* flesh does not bounce */
    double skid = dot(sub(body->velocity, skin), along) + yoyo->spin * gear->radius;
    double friction = clamp(-skid / (1 / gear->mass + gear->radius * gear->radius / gear->inertia), -most, most);
    body->velocity = add_scaled(body->velocity, add_scaled(scale(normal, pressing), along, friction), 1 / gear->mass);
    yoyo->spin += friction * gear->radius / gear->inertia;
    if (!yoyo->on_arm) report(world, YY_PERCHED, index, closing);
    yoyo->on_arm = 1 + hand;
    yoyo->up_arm = up_arm;
}

void yy_collide_with_arms(YyWorld *world, int yoyo) {
    for (int hand = 0; hand < YY_HANDS; hand++)
        if (world->commands[hand].grind) collide_with_arm(world, yoyo, hand);
}
