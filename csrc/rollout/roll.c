/* One attempt from start to finish, and the sums of what a player would not do. */
#include "take.h"

#define FIRM_PULL 12.0     /* N */
#define CLEAR_OF_YOYO 0.07 /* m within which a whipping hand would be in its way */
#define ELBOW_ROOM 0.07    /* m within which two hands, or a hand and the yo-yo, hide each other */
#define DAWDLE 0.5         /* m/s */

static double overlap(YyVec a, YyVec b) { return larger(0, ELBOW_ROOM - norm(sub(a, b))) / YY_TICK_RATE; }

static void note_deed(Take *take, const Fact *fact) {
    YyDeeds *deeds = &take->outcome.deeds;
    double *peak = is_mount(&take->path) ? &deeds->roll : &deeds->flight;
    switch (fact->kind) {
    case YY_PEAKED: *peak = larger(*peak, fact->value); break;
    case YY_WHIPPED: deeds->whips++; break;
    case YY_HOOKED: deeds->hooks++; break;
    case YY_UNDERPASSED: deeds->underpasses++; break;
    case YY_GRABBED: deeds->grabs++; break;
    case YY_WHIRLED: deeds->whirls += fact->sense; break;
    case YY_ORBITED: deeds->orbits += fact->sense; break;
    }
}

static void add_up(Take *take, YyVec throw_from, YyVec free_from) {
    YyOutcome *outcome = &take->outcome;
    const YySummary *yoyo = take->yoyo;
    YyVec throw_move = sub(hand_place(take, 0), throw_from), free_move = sub(hand_place(take, 1), free_from);
    if (take->now.world.yoyo_count > 1) free_move = vec(0, 0);
    outcome->effort += (dot(throw_move, throw_move) + dot(free_move, free_move)) * YY_TICK_RATE;
    if (yoyo->wound == 0 && !command_for(&take->now.world, 0)->cast && !yoyo->on_arm)
        outcome->slack += yoyo->slack / YY_TICK_RATE;
    outcome->strain += larger(0, yoyo->tension - FIRM_PULL) / YY_TICK_RATE;
    for (int h = 0; yoyo->flying && h < 2; h++)
        outcome->grazing += larger(0, CLEAR_OF_YOYO - norm(sub(hand_place(take, h), yoyo->position))) / YY_TICK_RATE;
    if (take->string->node_count > 2)
        outcome->crowding += overlap(hand_place(take, 0), hand_place(take, 1)) +
                             overlap(hand_place(take, 0), yoyo->position) + overlap(hand_place(take, 1), yoyo->position);
    if (take->step < take->plan->step_count)
        outcome->dawdling += (double)(yoyo->state == YY_OUT && norm(yoyo->velocity) < DAWDLE) / YY_TICK_RATE;
    else if (is_mount(&take->path))
        outcome->sway += yoyo->velocity.x * yoyo->velocity.x / YY_TICK_RATE;
    for (const Fact *fact = take->facts; fact < take->facts + take->fact_count; fact++) {
        note_deed(take, fact);
        outcome->blows += fact->kind == YY_BONKED || fact->kind == YY_SNAGGED || fact->kind == YY_KNOTTED;
        if (fact->kind == YY_GROUNDED) outcome->blows += fact->value;
        if (fact->kind != YY_REGENERATED) continue;
        int pass = take->tick - take->last_pass;
        if (take->last_pass && (outcome->quickest == YY_NONE || pass < outcome->quickest)) outcome->quickest = pass;
        take->last_pass = take->tick;
    }
}

/* Returns 0 if the state is no longer finite. */
static int tick(Take *take) {
    YyVec throw_from = hand_place(take, 0), free_from = hand_place(take, 1);
    yy_command_hands(take);
    if (yy_step(&take->now.world)) return 0;
    take->tick++;
    yy_watch(take);
    yy_match(take);
    add_up(take, throw_from, free_from);
    return 1;
}

YyOutcome yy_roll(const YyOpening *opening, const YyPlan *plan) {
    Take take = {.now = *opening, .plan = plan, .goal = YY_NONE};
    YyOutcome *outcome = &take.outcome;
    take.yoyo = &take.now.world.summaries[0], take.string = &take.now.world.strings[0];
    *outcome = (YyOutcome){.landed_at = YY_NONE, .quickest = YY_NONE};
    for (int goal = 0; goal < plan->goal_count; goal++) outcome->unseen += plan->goals[goal].times;
    yy_spell_path(&take);
    take.judged_path = take.path;
    yy_begin_step(&take);
    while (take.step < plan->step_count && !take.has_failed && take.tick < plan->most_ticks && tick(&take))
        yy_follow_script(&take);
    outcome->steps_done = take.step, outcome->ticks = take.tick;
    for (int h = 0; h < 2; h++) outcome->goals[h] = add(take.now.arms[h].goal, take.now.arms[h].landmark);
    /* The result has to last, and the judges may still be making up their minds. */
    for (int after = 0; take.step == plan->step_count && after < 3 * plan->linger_ticks; after++)
        if ((after >= plan->linger_ticks && outcome->landed_at != YY_NONE) || !tick(&take)) break;
    double before = fabs(opening->world.summaries[0].spin), after = fabs(take.yoyo->spin);
    outcome->spin_lost = before > 0 && after > 0 ? before - after : 0;
    outcome->path = take.path;
    return *outcome;
}
