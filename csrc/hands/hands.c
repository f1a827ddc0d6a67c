/* Hands chase their targets within limits of speed and acceleration, and yield to the string once
 * it asks for more force than an arm has. */
#include "../internal.h"

#define POSITION_GAIN 40.0  /* 1/s */
#define VELOCITY_GAIN 120.0 /* 1/s */
#define THUMB_SPEED 0.8     /* m/s, relative to its hand */
#define WRIST_SPEED 1.2     /* m/s, relative to its hand */
#define REACH 0.95          /* m from the origin along each axis, but downwards the floor is the limit */

static YyVec3 target_of(const YyWorld *world, int hand) {
    const YyHandCommand *command = &world->commands[hand];
    return vec3(clamp(command->x * 1e-4, -REACH, REACH),
                clamp(command->y * 1e-4, world->constants.floor_height + 0.05, REACH),
                clamp(command->z * 1e-4, -REACH, REACH));
}

void yy_place_hand(YyWorld *world, int hand, double x, double y) {
    world->commands[hand] = (YyHandCommand){.x = nearest(x * 1e4), .y = nearest(y * 1e4)};
    YyVec3 place = target_of(world, hand);
    world->hands[hand] = (YyHand){.aim = place};
    world->bodies[finger_id(hand)] = world->bodies[thumb_id(hand)] = (YyBody){.position = place, .previous = place};
    world->bodies[wrist_id(hand)] = world->bodies[finger_id(hand)];
}

static int offers_arm(const YyHandCommand *command) { return command->wrist || command->grind; }

static YyVec wrist_target(const YyWorld *world, int hand) {
    const YyHandCommand *command = &world->commands[hand];
    return limit(vec(command->wrist_x * 1e-3, command->wrist_y * 1e-3), world->constants.thumb_span);
}

/* Sets each hand's travel for the tick, and lists the pegs that take string. A wrist is not simulated while its arm is
 * out of the plane, so it starts at its target when the arm comes in. */
void yy_begin_hand_tick(YyWorld *world) {
    for (int h = 0; h < YY_HANDS; h++) {
        YyHand *hand = &world->hands[h];
        hand->travel = sub(target_of(world, h), hand->aim);
        if (!world->commands[h].tip) hand->give = hand->give_velocity = vec3(0, 0, 0), hand->in_cup = 0;
        if (!offers_arm(&world->commands[h])) hand->wrist_offset = vec(0, 0);
        else if (dot(hand->wrist_offset, hand->wrist_offset) == 0) hand->wrist_offset = wrist_target(world, h);
        else continue;
        YyVec3 place = add(world->bodies[finger_id(h)].position, at_depth(hand->wrist_offset, 0));
        world->bodies[wrist_id(h)] = (YyBody){place, world->bodies[finger_id(h)].velocity, place, {0, 0, 0}};
    }
    world->solid_count = 0;
    for (int peg = 0; peg < YY_BODIES; peg++)
        if (is_peg(peg) && peg_state(world, peg) == YY_FINGER_SOLID) world->solid[world->solid_count++] = peg;
}

/* Returns the velocity that follows the target as it slides from last tick's place to this one's. Any gap is closed
 * no faster than the hand could stop again. */
static YyVec3 wanted_velocity(const YyWorld *world, int hand, int substep) {
    const YyConstants *constants = &world->constants;
    YyVec3 travel = world->hands[hand].travel;
    YyVec3 target = add_scaled(world->hands[hand].aim, travel, substep * (1.0 / YY_SUBSTEPS));
    YyVec3 gap = sub(target, world->bodies[finger_id(hand)].position);
    double near = constants->hand_acceleration * (1 / (POSITION_GAIN * POSITION_GAIN));
    double gain = dot(gap, gap) > near * near ? sqrt(constants->hand_acceleration / norm(gap)) : POSITION_GAIN;
    return limit(add_scaled(scale(travel, YY_TICK_RATE), gap, gain), constants->hand_speed);
}

/* Returns the strings' force on a hand. A rigid string is solved after the hands move, so its pull is a substep old. */
static YyVec3 load_on(YyWorld *world, int hand) {
    YyVec3 load = add(world->bodies[finger_id(hand)].force, world->bodies[thumb_id(hand)].force);
    if (world->commands[hand].wrist) load = add(load, world->bodies[wrist_id(hand)].force);
    for (int i = 0; i < world->yoyo_count; i++) {
        const YyString *string = &world->strings[i];
        if (string->hand != hand || !string->taut) continue;
        YyVec3 run = sub(yoyo_body(world, i)->position, anchor_body(world, i)->position);
        load = add_scaled(load, run, string->nodes[0].tension / free_length(world, string));
    }
    return load;
}

void yy_drive_hands(YyWorld *world, int substep) {
    const YyConstants *constants = &world->constants;
    for (int hand = 0; hand < YY_HANDS; hand++) {
        YyBody *index = &world->bodies[finger_id(hand)];
        YyVec3 shortfall = sub(wanted_velocity(world, hand, substep), index->velocity);
        YyVec3 acceleration = limit(scale(shortfall, VELOCITY_GAIN), constants->hand_acceleration);
        YyVec3 load = load_on(world, hand);
        YyVec3 effort = sub(scale(acceleration, constants->hand_mass), load);
        if (dot(effort, effort) > constants->hand_force * constants->hand_force)
            acceleration = scale(add(limit(effort, constants->hand_force), load), 1 / constants->hand_mass);
        /* Collisions may still change the velocity, so yy_move_hands adds the final one to finish this difference. */
        world->hands[hand].acceleration = scale(index->velocity, -1 / SUBSTEP);
        index->velocity = add_scaled(index->velocity, acceleration, SUBSTEP);
    }
}

/* A thumb or a wrist goes with its index finger, and moves beside it at a limited speed. */
static inline void carry_along(YyBody *part, const YyBody *index, YyVec *offset, YyVec wanted, double speed) {
    YyVec move = limit(sub(wanted, *offset), speed * SUBSTEP);
    *offset = add(*offset, move);
    part->position = add(index->position, at_depth(*offset, 0));
    part->velocity = add_scaled(index->velocity, at_depth(move, 0), 1 / SUBSTEP);
}

/* The acceleration is constant over a substep, which is what the rigid string assumes. */
void yy_move_hands(YyWorld *world) {
    for (int h = 0; h < YY_HANDS; h++) {
        YyHand *hand = &world->hands[h];
        YyBody *index = &world->bodies[finger_id(h)], *thumb = index + 1;
        hand->acceleration = add_scaled(hand->acceleration, index->velocity, 1 / SUBSTEP);
        YyVec3 mean_velocity = add_scaled(index->velocity, hand->acceleration, -SUBSTEP / 2);
        index->position = add_scaled(index->position, mean_velocity, SUBSTEP);

        YyVec spread = vec(world->commands[h].thumb_x * 1e-3, world->commands[h].thumb_y * 1e-3);
        carry_along(thumb, index, &hand->thumb_offset, limit(spread, world->constants.thumb_span), THUMB_SPEED);
        if (!offers_arm(&world->commands[h])) continue;
        YyBody *wrist = &world->bodies[wrist_id(h)];
        wrist->previous = wrist->position;
        wrist->force = vec3(0, 0, 0);
        carry_along(wrist, index, &hand->wrist_offset, wrist_target(world, h), WRIST_SPEED);
    }
}

void yy_end_hand_tick(YyWorld *world) {
    for (int hand = 0; hand < YY_HANDS; hand++) world->hands[hand].aim = target_of(world, hand);
}
