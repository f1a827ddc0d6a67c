/* Adds up what happens in a trial, and plays a whole one as a rollout. */
#include "matching.h"

#define FIRM_PULL 12.0     /* N */
#define CLEAR_OF_YOYO 0.07 /* m within which a whipping hand would be in its way */
#define ELBOW_ROOM 0.07    /* m within which two hands, or a hand and the yo-yo, hide each other */
#define YOYO_ROOM 0.12     /* m within which two yo-yos read as one */
#define DAWDLE 0.5         /* m/s */
#define TRUNK_RADIUS 0.21  /* m, with room for a yo-yo */
#define CROWN 0.42         /* m above the origin, where the upright line through the trunk and the head ends */
#define PATIENCE 3         /* times `linger_ticks`, for which the judges may still be deciding */

static double overlap(YyVec a, YyVec b, double room) { return larger(0, room - distance_between(a, b)) / YY_TICK_RATE; }

static void note_pass(YyTrial *trial) {
    int pass = trial->tick - trial->last_pass;
    if (trial->last_pass && (trial->quickest == YY_NONE || pass < trial->quickest)) trial->quickest = pass;
    trial->last_pass = trial->tick;
}

static void note_sighting(YyTrial *trial, const Subject *it, const YySighting *sighting) {
    YyMoveFeatures *features = &trial->features;
    double *peak = is_mount(it->path) ? &features->roll : &features->flight;
    switch (sighting->type) {
    case YY_PEAKED: *peak = larger(*peak, sighting->value); break;
    case YY_WHIPPED: features->whips++; break;
    case YY_HOOKED: features->hooks++; break;
    case YY_UNDERPASSED: features->underpasses++; break;
    case YY_GRABBED: features->grabs++; break;
    case YY_WHIRLED: features->whirls += sighting->sense; break;
    case YY_REGENERATED: note_pass(trial); break;
    case YY_GROUNDED: trial->untidiness.blows += sighting->value; break;
    case YY_BONKED:
    case YY_SNAGGED:
    case YY_KNOTTED: trial->untidiness.blows++; break;
    }
}

static double depth_in_trunk(const YyWorld *world, YyVec3 place) {
    YyVec3 at = on_stage(world, place);
    return larger(0, TRUNK_RADIUS - norm(vec3(at.x, larger(0, at.y - CROWN), at.z + BEHIND)));
}

static double intrusion(const Subject *it) {
    const YyWorld *world = it->world;
    YyVec3 yoyo = world->bodies[yoyo_id(it->slot)].position, pivot = pivot_of(world, it->string);
    double sum = 0;
    for (int third = 0; third < 3; third++) sum += depth_in_trunk(world, add_scaled(yoyo, sub(pivot, yoyo), third / 3.));
    for (int hand = 0; hand < YY_HANDS; hand++) sum += depth_in_trunk(world, world->bodies[finger_id(hand)].position);
    return sum;
}

static void add_up(YyTrial *trial, const Subject *it, const YyFollower *follower) {
    YyUntidiness *sums = &trial->untidiness;
    const YyYoyoChannels *yoyo = it->yoyo;
    for (int role = 0; role < 2; role++) {
        YyVec place = hand_place(it, role), move = sub(place, trial->hands[role]);
        trial->hands[role] = place;
        /* A free hand that has a string of its own is not moving for this one. */
        if (role == THROW_HAND || it->world->yoyo_count == 1) sums->effort += dot(move, move) * YY_TICK_RATE;
        if (yoyo->flying) sums->grazing += overlap(place, yoyo->position, CLEAR_OF_YOYO);
        if (yoyo->contact_count) sums->crowding += overlap(place, yoyo->position, ELBOW_ROOM);
    }
    if (yoyo->contact_count) sums->crowding += overlap(trial->hands[0], trial->hands[1], ELBOW_ROOM);
    if (it->slot) sums->crowding += overlap(yoyo->position, it->world->channels.yoyos[0].position, YOYO_ROOM);
    int is_borne = yoyo->on_arm || is_on_a_tip(it->world, it->slot);
    double slack = yoyo->wound == 0 && !follower->cast && !is_borne ? yoyo->slack : 0;
    sums->slack += slack / YY_TICK_RATE;
    if (is_mount(it->path)) sums->loosest = larger(sums->loosest, slack);
    if (is_mount(it->path) && !yoyo->front && !yoyo->behind)
        sums->crossing += (double)(mirrored(it, sub(trial->hands[0], trial->hands[1])).x > 0) / YY_TICK_RATE;
    if (yoyo->tilt != 0) sums->intrusion += intrusion(it) / YY_TICK_RATE;
    sums->strain += larger(0, yoyo->tension - FIRM_PULL) / YY_TICK_RATE;
    if (follower->status == YY_STATUS_RUNNING)
        sums->dawdling += (double)(yoyo->state == YY_OUT && norm(yoyo->velocity) < DAWDLE) / YY_TICK_RATE;
    else if (is_mount(it->path) || borrowed_strands(it->world, it->slot))
        sums->sway += yoyo->velocity.x * yoyo->velocity.x / YY_TICK_RATE;
    sums->spin_lost = trial->first_spin > 0 && yoyo->spin != 0 ? trial->first_spin - fabs(yoyo->spin) : 0;
}

void yy_begin_trial(YyTrial *trial, const YyPattern *pattern, const YyWorld *world, int yoyo) {
    Subject it = subject_of(world, yoyo);
    *trial = (YyTrial){.landed_at = YY_NONE, .quickest = YY_NONE, .goal = YY_NONE, .path = world->paths[yoyo],
                       .yoyo = yoyo, .first_spin = fabs(it.yoyo->spin),
                       .hands = {hand_place(&it, 0), hand_place(&it, 1)}};
    for (int goal = 0; goal < pattern->goal_count; goal++) trial->unseen += pattern->goals[goal].times;
}

void yy_observe(YyTrial *trial, const YyPattern *pattern, const YyWorld *world, const YyWatcher *watcher,
                const YyRunner *runner) {
    Subject it = subject_of(world, trial->yoyo);
    trial->tick++;
    yy_match(trial, pattern, &it, watcher);
    add_up(trial, &it, &runner->followers[it.slot]);
    for (int i = 0; i < watcher->sighting_count; i++)
        if (watcher->sightings[i].yoyo == it.slot) note_sighting(trial, &it, &watcher->sightings[i]);
    if (watcher->sighting_count) trial->path = world->paths[it.slot];
}

/* If only the second hand has failed to finish a shared script, that counts as one step left. */
void yy_end_script(YyTrial *trial, const YyRunner *runner) {
    const YyFollower *follower = &runner->followers[trial->yoyo];
    int steps_left = follower->end - follower->index;
    trial->steps_left = follower->status == YY_STATUS_DONE ? 0 : steps_left ? steps_left : 1;
    trial->script_ticks = trial->tick;
    for (int role = 0; role < 2; role++)
        trial->places[role] = add(follower->arms[role].goal, follower->arms[role].landmark);
}

/* The second hand's places are in its own mirrored frame. Time counts as dawdling only if both yo-yos are slow. */
YyTrial yy_join_trials(const YyTrial *first, const YyTrial *second) {
    YyTrial both = *first;
    YyUntidiness *sums = &both.untidiness;
    const YyUntidiness *more = &second->untidiness;
    both.steps_left += second->steps_left, both.misses += second->misses, both.unseen += second->unseen;
    if (first->landed_at != YY_NONE && (second->landed_at == YY_NONE || second->landed_at > first->landed_at))
        both.landed_at = second->landed_at;
    both.places[FREE_HAND] = vec(-second->places[THROW_HAND].x, second->places[THROW_HAND].y);
    sums->blows += more->blows, sums->effort += more->effort, sums->slack += more->slack, sums->sway += more->sway;
    sums->strain += more->strain, sums->crowding += more->crowding;
    sums->loosest = larger(sums->loosest, more->loosest);
    sums->dawdling = smaller(sums->dawdling, more->dawdling), sums->spin_lost = larger(sums->spin_lost, more->spin_lost);
    size_t length = strlen(first->path.text), added = strlen(second->path.text);
    if (!is_path(first->path.text, second->path.text) && length + 3 + added < YY_PATH_CHARS) {
        memcpy(both.path.text + length, " | ", 3);
        memcpy(both.path.text + length + 3, second->path.text, added + 1);
    }
    return both;
}

typedef struct {
    YyWorld world;
    YyWatcher watcher;
    YyRunner runner;
    YyTrial trial, second;
    const YyScript *scripts[2];
    const YyPattern *pattern;
} Rollout;

/* Returns 0 if the state is no longer finite. */
static int roll_tick(Rollout *it) {
    yy_command_hands(&it->runner, &it->world, it->scripts[0], it->scripts[1], 0, 0, 0);
    for (int hand = 0; hand < YY_HANDS; hand++) it->world.commands[hand] = it->runner.commands[hand];
    if (yy_step(&it->world)) return 0;
    yy_watch(&it->watcher, &it->world);
    yy_observe(&it->trial, it->pattern, &it->world, &it->watcher, &it->runner);
    if (it->pattern->second) yy_observe(&it->second, it->pattern->second, &it->world, &it->watcher, &it->runner);
    yy_follow_script(&it->runner, &it->world, &it->watcher, it->scripts[0], it->scripts[1]);
    return 1;
}

YyTrial yy_roll_out(const YyStart *start, const YyScript *script, const YyPattern *pattern, int front, int most_ticks,
                    int linger_ticks) {
    Rollout it = {*start->world, *start->watcher, *start->runner, {0}, {0}, {script, start->second_script}, pattern};
    if (yy_start_script(&it.runner, &it.world, 0, script, start->throw_speed, front)) it.scripts[1] = script;
    memset(it.watcher.is_ignored, 0, sizeof it.watcher.is_ignored); /* a new move may be known by any event */
    yy_begin_trial(&it.trial, pattern, &it.world, 0);
    if (pattern->second) yy_begin_trial(&it.second, pattern->second, &it.world, 1);
    while (it.runner.followers[0].status == YY_STATUS_RUNNING && it.trial.tick < most_ticks)
        if (!roll_tick(&it)) break;
    yy_end_script(&it.trial, &it.runner);
    if (pattern->second) yy_end_script(&it.second, &it.runner);
    for (int after = 0; !it.trial.steps_left && after < PATIENCE * linger_ticks; after++)
        if ((after >= linger_ticks && it.trial.landed_at != YY_NONE && it.second.landed_at != YY_NONE) || !roll_tick(&it))
            break;
    return pattern->second ? yy_join_trials(&it.trial, &it.second) : it.trial;
}
