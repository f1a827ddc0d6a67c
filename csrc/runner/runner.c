/* Takes each follower through the steps of its script, and turns what its arms want into commands. */
#include <ctype.h>

#include "following.h"

#define STEADINESS 0.25 /* share of the way to a steered place that a hand goes each tick, so that a key is no jolt */
#define UPRIGHT 0.06    /* rad of lean that a careful hand lets pass */
#define LOOP_SECONDS 0.48 /* for each pass of a loop, until the music gives a tempo */

/* These letters stand for the finger, the thumb and the wrist of the throw hand, and then of the free hand. */
static const char PART_LETTERS[2][4] = {"THU", "FGV"};

static const YyStep *step_of(const YyFollower *follower, const YyScript *script) {
    int index = follower->index < follower->end ? follower->index : follower->end - 1;
    return index < 0 ? script->idle : &script->steps[index];
}

/* Returns the subject that a step watches. The other yo-yo is seen with the mirroring of the step's own string. */
static Subject watched(Subject it, const YyStep *step) {
    if (step->watch != YY_WATCH_OTHER || it.world->yoyo_count != 2) return it;
    Subject other = subject_of(it.world, 1 - it.slot);
    other.string = it.string;
    return other;
}

/* ---- Beginning ---------------------------------------------------------------------------- */

/* A capital letter means that the part takes string, and a small one that it only carries what it has. */
static int state_in(const char *fingers, char letter) {
    if (strchr(fingers, letter)) return YY_FINGER_SOLID;
    return strchr(fingers, tolower(letter)) ? YY_FINGER_CARRY : YY_FINGER_OUT;
}

static void change_grip(YyArm *arm, const YyStep *step, int role) {
    const char *letters = PART_LETTERS[role];
    YyVec thumb = role ? step->thumb : step->throw_thumb, wrist = role ? step->free_wrist : step->throw_wrist;
    if (is_given(thumb.x)) arm->thumb_offset = thumb;
    if (is_given(wrist.x)) arm->wrist_offset = wrist;
    if (step->grind) arm->grind = step->grind[0] == letters[0];
    if (step->tip) arm->tip = step->tip[0] == letters[0] ? YY_TIP_FINGER : YY_TIP_THUMB * (step->tip[0] == letters[1]);
    if (step->pinch)
        arm->pinch = strchr(step->pinch, letters[0])   ? YY_PINCH_FINGER
                     : strchr(step->pinch, letters[1]) ? YY_PINCH_THUMB
                                                       : 0;
    if (!step->fingers) return;
    arm->finger = state_in(step->fingers, letters[0]);
    arm->thumb = state_in(step->fingers, letters[1]);
    arm->wrist = state_in(step->fingers, letters[2]);
}

static void begin_step(YyFollower *follower, const Subject *own, const YyStep *step) {
    const Subject seen = watched(*own, step), *it = &seen;
    follower->age = follower->calm = 0;
    follower->calm_from = vec(0, 0);
    follower->first_path = it->world->paths[it->slot];
    follower->first_sweep = it->yoyo->sweep;
    follower->first_yaw = it->yoyo->yaw;
    if (step->body) follower->body = *step->body;
    if (step->cast != YY_NONE) follower->cast = step->cast;
    for (int role = 0; role < 2; role++) change_grip(&follower->arms[role], step, role);
    yy_begin_moves(follower, it, step);
    yy_begin_depth_moves(follower, step);
}

void yy_reset_runner(YyRunner *runner, const YyWorld *world) {
    *runner = (YyRunner){.loop_seconds = LOOP_SECONDS};
    for (int yoyo = 0; yoyo < world->yoyo_count && yoyo < 2; yoyo++) {
        Subject it = subject_of(world, yoyo);
        for (int role = 0; role < 2; role++)
            runner->followers[yoyo].arms[role] = (YyArm){.place = in_lengths(&it, hand_place(&it, role)),
                                                         .thumb_offset = {0, 0.06},
                                                         .wrist_offset = {role ? 0.11 : -0.11, -0.04}};
    }
}

static void start_follower(YyFollower *follower, Subject it, const YyScript *script, int index, int end,
                           double speed, int front) {
    follower->status = script->step_count ? YY_STATUS_RUNNING : YY_STATUS_DONE;
    follower->index = index, follower->end = end, follower->is_steered = 0;
    if (!is_on_the_body(it.path)) follower->body = (YyPosture){0};
    follower->throw_speed = speed, follower->front = front;
    begin_step(follower, &it, step_of(follower, script));
}

int yy_start_script(YyRunner *runner, const YyWorld *world, int yoyo, const YyScript *script, double throw_speed,
                    int front) {
    int split = script->step_count > 0;
    while (split < script->step_count && !script->steps[split].second) split++;
    start_follower(&runner->followers[yoyo], subject_of(world, yoyo), script, 0, split, throw_speed, front);
    if (yoyo || world->yoyo_count < 2) return 0;
    int is_split = split < script->step_count;
    runner->is_shared = is_split || (script->step_count && is_given(script->steps[0].both));
    runner->is_in_unison = is_split || (runner->is_shared && script->steps[0].both == 0);
    runner->is_waiting = 0;
    if (runner->is_shared)
        start_follower(&runner->followers[1], subject_of(world, 1), script, is_split ? split : runner->is_in_unison - 1,
                       script->step_count, throw_speed, front);
    return runner->is_shared;
}

void yy_steer(YyRunner *runner, const YyWorld *world, int yoyo, const YyStep *step, YyVec throw_hand, YyVec free_hand) {
    YyFollower *follower = &runner->followers[yoyo];
    Subject it = subject_of(world, yoyo);
    follower->is_steered = 1;
    if (step) follower->index = 0, follower->end = 1, begin_step(follower, &it, step);
    for (int role = 0; role < 2; role++) {
        YyArm *arm = &follower->arms[role];
        arm->duration = 0;
        arm->place = add_scaled(arm->place, sub(role ? free_hand : throw_hand, arm->place), STEADINESS);
    }
}

/* ---- Commands ----------------------------------------------------------------------------- */

static int slip_in(YyAction action) {
    if (action == YY_DO_SLIP) return YY_SLIP_OVER;
    return action == YY_DO_SLIP_THROUGH ? YY_SLIP_THROUGH : action == YY_DO_TAKE_BACK ? YY_SLIP_BACK : YY_SLIP_NOTHING;
}

/* A command is in tenths of a millimetre for the finger, and in millimetres for the rest. */
static YyHandCommand hand_command(const YyArm *arm, const Subject *it, const YyStep *step, int role, YyVec target) {
    double length = it->string->length;
    YyVec finger = mirrored(it, scale(target, length * 10000));
    YyVec thumb = mirrored(it, scale(arm->thumb_offset, length * 1000));
    double wrist_scale = arm->wrist || arm->grind ? length * 1000 : 0;
    YyVec wrist = mirrored(it, scale(yy_balanced_wrist(arm, it, step, role), wrist_scale));
    int is_twirling = is_given(step->twirl) && arm->finger && pivot_body(it) == finger_id(hand_in_role(it, role));
    return (YyHandCommand){.x = whole(finger.x), .y = whole(finger.y),
                           .finger = is_twirling && it->yoyo->contact_count ? YY_FINGER_TIP : arm->finger,
                           .thumb_x = whole(thumb.x), .thumb_y = whole(thumb.y), .thumb = arm->thumb,
                           .wrist_x = whole(wrist.x), .wrist_y = whole(wrist.y), .wrist = arm->wrist,
                           .pinch = arm->pinch, .grind = arm->grind, .tip = arm->tip};
}

static void add_posture(YyHandCommand pair[2], const YyPosture *body, int sense) {
    YyHandCommand *thrower = &pair[THROW_HAND], *other = &pair[FREE_HAND];
    thrower->aside = whole(sense * body->aside * 1000), thrower->ahead = whole(body->ahead * 1000);
    thrower->turn = whole(sense * body->turn * 10), thrower->bow = whole(body->bow * 10);
    thrower->arm = whole(body->throw_arm * 100), other->arm = whole(body->free_arm * 100);
    thrower->leg = whole(body->throw_leg * 100), other->leg = whole(body->free_leg * 100);
}

/* In a tilted plane the strands always bear on one half, so the hands always right the lean. */
static int lean_for(const YyYoyoChannels *yoyo, int asked) {
    if (!asked && yoyo->tilt != 0) asked = YY_KEEP_UPRIGHT;
    return asked != YY_KEEP_UPRIGHT ? asked : fabs(yoyo->lean) < UPRIGHT ? 0 : -sign(yoyo->lean);
}

static void add_throw(YyHandCommand *command, const YyFollower *follower, const Subject *it, const YyStep *step) {
    double degrees = it->string->sense > 0 ? step->throw.x : 180 - step->throw.x, share = step->throw.y;
    command->throw_speed = whole(follower->throw_speed * share * 1000);
    command->throw_loft = is_given(step->loft) ? whole(step->loft * 10) : 0;
    command->throw_angle = whole((degrees - 360 * floor(degrees / 360)) * 10);
    command->throw_front = follower->front;
}

/* Fills in the commands for the throw hand and the free hand. A catch or a tug that is outside its window is left
 * out. */
static void command_pair(YyFollower *follower, Subject it, const YyStep *step, int offset, double push,
                         YyHandCommand pair[2]) {
    YyVec targets[2];
    YyAction action = follower->status == YY_STATUS_RUNNING || follower->is_steered ? step->action : YY_DO_NONE;
    int is_in_time = offset != YY_OFF_THE_GAP;
    for (int role = 0; role < 2; role++) yy_cradle(&follower->arms[role], &it, step, role);
    it = watched(it, step);
    yy_move_arms(follower, &it, step, push, targets);
    for (int role = 0; role < 2; role++) {
        pair[role] = hand_command(&follower->arms[role], &it, step, role, targets[role]);
        pair[role].z = whole(yy_depth_of_arm(&follower->arms[role], &it, step, role) * it.string->length * 10000);
    }
    pair[step->by[0] == 'T' ? THROW_HAND : FREE_HAND].slip = slip_in(action);
    YyHandCommand *thrower = &pair[THROW_HAND];
    thrower->catch_run = is_in_time ? step->catch : 0;
    thrower->catch_other = thrower->catch_run && step->on_other;
    thrower->catch_offset = thrower->catch_run ? offset : 0;
    thrower->tug = action == YY_DO_TUG && is_in_time;
    thrower->bind = action == YY_DO_BIND, thrower->let_pass = action == YY_DO_LET_PASS;
    if (follower->wrist.is_looping && step->loop.y != 0) thrower->let_pass = 1, thrower->tug = is_in_time;
    thrower->twist = action == YY_DO_TWIST, thrower->release = action == YY_DO_RELEASE;
    thrower->reject = action == YY_DO_REJECT;
    thrower->cast = follower->cast, thrower->side = step->side;
    add_posture(pair, &follower->body, it.string->sense);
    thrower->tilt = whole(follower->tilt * 10);
    if (++follower->age == 1 && is_given(step->throw.x)) add_throw(thrower, follower, &it, step);
}

/* Loops keep time from the first string's throw, which is half a pass before it runs out. */
static void keep_loops_going(YyRunner *runner, const YyWorld *world, const YyScript *const scripts[2]) {
    runner->loop_phase += 1 / (runner->loop_seconds * YY_TICK_RATE) - (runner->loop_phase >= 1);
    if (world->channels.yoyos[0].state == YY_HELD) runner->loop_phase = 0.5;
    for (int yoyo = 0; yoyo < world->yoyo_count && yoyo < 2; yoyo++) {
        YyFollower *follower = &runner->followers[yoyo];
        Subject it = subject_of(world, yoyo);
        const YyStep *step = step_of(follower, scripts[yoyo]);
        int has_next = follower->index + 1 < follower->end;
        yy_loop(follower, &it, step, step + has_next, runner->loop_seconds, runner->loop_phase - yoyo * 0.5);
    }
}

/* When both hands move in unison, `offset` applies to both catches. Otherwise the second hand's is always on time. */
void yy_command_hands(YyRunner *runner, const YyWorld *world, const YyScript *first, const YyScript *second, int offset,
                      int lean, double push) {
    YyHandCommand own[2], other[2];
    YyFollower *followers = runner->followers;
    keep_loops_going(runner, world, (const YyScript *[]){first, second});
    command_pair(&followers[0], subject_of(world, 0), step_of(&followers[0], first), offset, push, own);
    own[THROW_HAND].lean = lean_for(&world->channels.yoyos[0], lean);
    if (world->yoyo_count > 1) {
        command_pair(&followers[1], subject_of(world, 1), step_of(&followers[1], second), offset * runner->is_in_unison,
                     0, other);
        other[THROW_HAND].lean = lean_for(&world->channels.yoyos[1], lean);
        if (other[FREE_HAND].finger) own[THROW_HAND].finger = other[FREE_HAND].finger;
        if (own[FREE_HAND].finger) other[THROW_HAND].finger = own[FREE_HAND].finger;
        own[FREE_HAND] = other[THROW_HAND];
    }
    for (int role = 0; role < 2; role++) runner->commands[world->strings[0].hand ^ role] = own[role];
}

/* ---- Advancing through the script --------------------------------------------------------- */

static void follow(YyFollower *follower, Subject it, const YyWatcher *watcher, const YyScript *script) {
    if (follower->status != YY_STATUS_RUNNING || !follower->age) return;
    const YyStep *step = step_of(follower, script);
    Subject own = it;
    it = watched(own, step);
    int ticks = whole((follower->index < 0 ? script->steps[0].both : step->seconds) * YY_TICK_RATE);
    int is_expected = is_path(it.path, follower->first_path.text) || (step->until && is_path(it.path, step->until->at));
    if (!is_expected && !is_among(it.path, step->via)) follower->status = YY_STATUS_FAILED;
    else if (step->until ? yy_is_wait_over(follower, &it, watcher, step) : follower->age >= ticks) {
        if (++follower->index == follower->end) follower->status = YY_STATUS_DONE;
        else begin_step(follower, &own, step_of(follower, script));
    } else if (step->until && follower->age >= step->timeout * YY_TICK_RATE) follower->status = YY_STATUS_FAILED;
}

/* A shared script is running until both followers have finished it, and has failed as soon as either has. */
void yy_follow_script(YyRunner *runner, const YyWorld *world, const YyWatcher *watcher, const YyScript *first,
                      const YyScript *second) {
    YyFollower *own = &runner->followers[0], *other = &runner->followers[1];
    if (world->yoyo_count > 1) follow(other, subject_of(world, 1), watcher, second);
    if (!runner->is_waiting) follow(own, subject_of(world, 0), watcher, first);
    if (!runner->is_shared || own->status == YY_STATUS_FAILED) return;
    runner->is_waiting |= own->status == YY_STATUS_DONE;
    if (runner->is_waiting || other->status == YY_STATUS_FAILED) own->status = other->status;
}
