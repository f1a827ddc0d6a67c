/* Hands chase their targets within limits of speed and acceleration, and yield to the string once
 * it asks for more force than an arm has. */
#include "internal.h"

#define POSITION_GAIN 40.0  /* 1/s */
#define VELOCITY_GAIN 120.0 /* 1/s */
#define THUMB_SPEED 0.8     /* m/s, relative to its hand */
#define REACH 0.95          /* m sideways or up from the origin; downwards the floor is the limit */

static YyVec target_of(const YyWorld *world, int hand) {
    const YyHandCommand *command = &world->commands[hand];
    return vec(clamp(command->x * 1e-4, -REACH, REACH),
               clamp(command->y * 1e-4, world->constants.floor_height + 0.05, REACH));
}

void yy_place_hand(YyWorld *world, int hand, double x, double y) {
    world->commands[hand] = (YyHandCommand){.x = nearest(x * 1e4), .y = nearest(y * 1e4)};
    YyVec place = target_of(world, hand);
    world->hands[hand] = (YyHand){.aim = place};
    world->bodies[2 * hand] = world->bodies[2 * hand + 1] = (YyBody){.position = place, .previous = place};
}

/* Follow the target as it slides from last tick's to this one's, closing any gap no faster than
 * the hand could stop again. */
static YyVec wanted_velocity(const YyWorld *world, int hand, int substep) {
    const YyConstants *constants = &world->constants;
    YyVec travel = sub(target_of(world, hand), world->hands[hand].aim);
    YyVec target = add_scaled(world->hands[hand].aim, travel, substep * (1.0 / YY_SUBSTEPS));
    YyVec gap = sub(target, world->bodies[2 * hand].position);
    double near = constants->hand_acceleration * (1 / (POSITION_GAIN * POSITION_GAIN));
    double gain = dot(gap, gap) > near * near ? sqrt(constants->hand_acceleration / norm(gap)) : POSITION_GAIN;
    return limit(add_scaled(scale(travel, YY_TICK_RATE), gap, gain), constants->hand_speed);
}

/* A rigid string is solved after the hands have moved, so its pull is the one of a substep ago. */
static YyVec load_on(YyWorld *world, int hand) {
    YyVec load = add(world->bodies[2 * hand].force, world->bodies[2 * hand + 1].force);
    for (int i = 0; i < world->yoyo_count; i++) {
        const YyString *string = &world->strings[i];
        if (string->hand != hand || !string->taut) continue;
        YyVec run = sub(yoyo_body(world, i)->position, anchor_body(world, i)->position);
        load = add_scaled(load, run, string->nodes[0].tension / free_length(world, string));
    }
    return load;
}

void yy_drive_hands(YyWorld *world, int substep) {
    const YyConstants *constants = &world->constants;
    for (int hand = 0; hand < YY_HANDS; hand++) {
        YyBody *index = &world->bodies[2 * hand];
        YyVec shortfall = sub(wanted_velocity(world, hand, substep), index->velocity);
        YyVec acceleration = limit(scale(shortfall, VELOCITY_GAIN), constants->hand_acceleration);
        YyVec load = load_on(world, hand);
        YyVec effort = sub(scale(acceleration, constants->hand_mass), load);
        if (dot(effort, effort) > constants->hand_force * constants->hand_force)
            acceleration = scale(add(limit(effort, constants->hand_force), load), 1 / constants->hand_mass);
        /* Collisions may yet change the velocity: yy_move_hands works out what the change came to. */
        world->hands[hand].acceleration = scale(index->velocity, -1 / SUBSTEP);
        index->velocity = add_scaled(index->velocity, acceleration, SUBSTEP);
    }
}

/* The acceleration is constant over a substep, which is what the rigid string assumes. */
void yy_move_hands(YyWorld *world) {
    for (int h = 0; h < YY_HANDS; h++) {
        YyHand *hand = &world->hands[h];
        YyBody *index = &world->bodies[2 * h], *thumb = index + 1;
        hand->acceleration = add_scaled(hand->acceleration, index->velocity, 1 / SUBSTEP);
        YyVec mean_velocity = add_scaled(index->velocity, hand->acceleration, -SUBSTEP / 2);
        index->position = add_scaled(index->position, mean_velocity, SUBSTEP);

        YyVec spread = vec(world->commands[h].thumb_x * 1e-3, world->commands[h].thumb_y * 1e-3);
        YyVec move = limit(sub(limit(spread, world->constants.thumb_span), hand->thumb_offset), THUMB_SPEED * SUBSTEP);
        hand->thumb_offset = add(hand->thumb_offset, move);
        thumb->position = add(index->position, hand->thumb_offset);
        thumb->velocity = add_scaled(index->velocity, move, 1 / SUBSTEP);
    }
}

void yy_end_hand_tick(YyWorld *world) {
    for (int hand = 0; hand < YY_HANDS; hand++) world->hands[hand].aim = target_of(world, hand);
}
