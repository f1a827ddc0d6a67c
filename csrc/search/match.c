/* Follows one pattern, and says how near the motion came to the rest of it, so that a search can improve by degrees.
 * The judges, who follow every pattern at once, are in systems/recognition. */
#include "matching.h"

#define CLOSE 0.15  /* string lengths from a goal at which it counts for a quarter */
#define UNKNOWN 0.5 /* m; the distance to a goal that has no simple measure */

/* ---- Distances to goals, in metres -------------------------------------------------------- */

static double to_run(YyVec3 point, YyVec3 a, YyVec3 b) {
    YyVec3 span = sub(b, a);
    double along = clamp(dot(sub(point, a), span) / (dot(span, span) + 1e-12), 0, 1);
    return distance_between(point, add_scaled(a, span, along));
}

static const char *next_word(const char *path) { return path + strcspn(path, " ") + (strchr(path, ' ') != NULL); }
static int word_count(const char *path) { return *path ? 1 + word_count(next_word(path)) : 0; }

static int is_same_word(const char *a, const char *b) {
    return *a && strcspn(a, " ") == strcspn(b, " ") && !strncmp(a, b, strcspn(a, " "));
}

/* Returns how far the string is from having the path `want`.
 * The distance for a body that has to meet the string is that to the run it has to meet. A contact that has to come
 * off does so when its two runs are in line. */
static double to_path(const Subject *it, const char *want) {
    const char *have = it->path;
    const YyNode *node = it->string->nodes;
    if (is_path(have, want)) return 0;
    if (it->yoyo->state != YY_OUT || is_path(want, "in-hand")) return UNKNOWN;
    if ((*have == 'W') != (*want == 'W') || (*have == 'E') != (*want == 'E')) return UNKNOWN;
    if (!strchr(have, 'R') != !strchr(want, 'R')) return UNKNOWN;
    for (; is_same_word(have, want); have = next_word(have), want = next_word(want))
        node += !strchr("WER", *have);
    const YyBody *bodies = it->world->bodies;
    YyVec3 a = bodies[node[0].body].position, b = bodies[node[1].body].position;
    if (word_count(want) < word_count(have)) {
        YyVec3 c = bodies[node[2].body].position;
        return distance_between(a, b) + distance_between(b, c) - distance_between(a, c);
    }
    for (int body = 0; body < YY_BODIES && word_count(want) > word_count(have); body++)
        if (letter_of(body, it->string->hand, it->slot) == *want && !is_hook(body))
            return to_run(bodies[body].position, a, b);
    return UNKNOWN;
}

/* Returns the distance from a hand to a point `depth` m below the yo-yo. `sense` picks the hand; 0 takes the nearer. */
static double to_hands(const Subject *it, double depth, int sense) {
    YyVec place = add(it->yoyo->position, vec(0, -depth));
    double throw_hand = distance_between(hand_place(it, THROW_HAND), place);
    double free_hand = distance_between(hand_place(it, FREE_HAND), place);
    return sense > 0 ? throw_hand : sense < 0 ? free_hand : smaller(throw_hand, free_hand);
}

static double to_event(const Subject *it, const YyMemory *memory, const YyGoal *goal) {
    const YyYoyoChannels *yoyo = it->yoyo;
    double least = 2 * UNKNOWN, turned = (yoyo->sweep - memory->orbit_from) * it->string->sense;
    switch (goal->event) {
    case YY_WHIPPED: /* The links next to each end can never reach the gap. */
        for (int i = 4; yoyo->flying && i < YY_LINKS - 9; i += 2)
            least = smaller(least, distance_between(rope_point(&it->string->rope, i), yoyo->position));
        return least;
    case YY_SPEARED: return yoyo->flying ? distance_between(hand_place(it, FREE_HAND), middle_of_loop(it)) : least;
    case YY_UNDERPASSED: return to_hands(it, 0.08, goal->sense);
    case YY_PERCHED:
    case YY_SPUN:
    case YY_HUNG:
    case YY_RODE: return yoyo->on_arm || is_on_a_tip(it->world, it->slot) ? 0 : to_hands(it, 0.05, goal->sense);
    case YY_ORBITED: return UNKNOWN * smaller(1, 1 - (goal->sense ? turned * goal->sense : fabs(turned)) / TAU);
    case YY_CIRCLED:
        return UNKNOWN * (1 - larger(memory->thigh_laps[goal->sense > 0], memory->thigh_laps[goal->sense >= 0]) / TAU);
    case YY_PEAKED: return 0.05 + larger(0, -height_over_hands(it));
    default: return least;
    }
}

/* ---- The pattern -------------------------------------------------------------------------- */

static const YyGoal *goal_of(const YyTrial *trial, const YyPattern *pattern) {
    return &pattern->goals[trial->goal == YY_NONE ? 0 : trial->goal];
}

/* Records how near the trial has come to the whole pattern, counting `share` of the present goal as seen. */
static void note_progress(YyTrial *trial, const YyPattern *pattern, double share) {
    double unseen = -trial->seen - share;
    for (const YyGoal *goal = goal_of(trial, pattern); goal < pattern->goals + pattern->goal_count; goal++)
        unseen += goal->times;
    trial->unseen = smaller(trial->unseen, unseen);
}

static void give_up(YyTrial *trial) {
    trial->misses += trial->is_committed;
    trial->goal = YY_NONE, trial->seen = trial->is_committed = 0;
}

static void meet_goal(YyTrial *trial, const YyPattern *pattern) {
    const YyGoal *goal = goal_of(trial, pattern);
    trial->goal = (int)(goal - pattern->goals);
    trial->since = trial->tick;
    if (++trial->seen == goal->times) trial->goal++, trial->seen = 0, trial->is_committed |= goal->commits;
    if (trial->goal == pattern->goal_count) trial->landed_at = trial->tick - goal->hold_ticks;
    note_progress(trial, pattern, 0);
}

static int is_possible(const Subject *it, const YyGoal *goal) {
    return !(goal->needs & ~yy_circumstances(it->world, it->slot));
}

static int is_at_start(const YyTrial *trial, const YyPattern *pattern) {
    const char *path = trial->path.text;
    if (!is_path(pattern->start, "any-mount")) return is_path(path, pattern->start);
    return is_mount(path) && !strchr(path, 'K') && !is_on_the_body(path);
}

static void take_path(YyTrial *trial, const YyPattern *pattern, const Subject *it) {
    if (trial->goal != YY_NONE && !is_among(it->path, goal_of(trial, pattern)->tolerated)) give_up(trial);
    if (trial->goal == YY_NONE && is_at_start(trial, pattern) && is_among(it->path, pattern->goals[0].tolerated))
        trial->goal = 0, trial->since = trial->tick;
    trial->path = it->world->paths[it->slot];
    trial->entered = trial->tick;
}

static int spoils(int type, const YyGoal *goal) {
    return type == YY_SNAGGED || type == YY_KNOTTED || type == YY_DETACHED || type == YY_ESCAPED ||
           type == YY_STALLED || (type == YY_DROPPED && !goal->may_drop) || (type == YY_TUGGED && goal->hold_ticks) ||
           (type == YY_SLACKENED && goal->is_taut);
}

/* Matches one event against the present goal. An event just outside the goal's bounds counts as nearly meeting it. */
static void take_sighting(YyTrial *trial, const YyPattern *pattern, const Subject *it, const YySighting *seen) {
    if (spoils(seen->type, goal_of(trial, pattern))) give_up(trial);
    if (seen->type == YY_LACED) take_path(trial, pattern, it);
    const YyGoal *goal = goal_of(trial, pattern);
    if (seen->type != (int)goal->event || (trial->goal == YY_NONE && !is_at_start(trial, pattern))) return;
    if ((goal->sense && goal->sense != seen->sense) || !is_possible(it, goal)) return;
    double beyond = larger(goal->least - seen->value, seen->value - goal->most);
    double bound = seen->value < goal->least ? goal->least : goal->most;
    if (beyond <= 0) meet_goal(trial, pattern);
    else note_progress(trial, pattern, 0.5 + 0.45 / (1 + beyond / larger(0.03, fabs(bound) / 4)));
}

void yy_match(YyTrial *trial, const YyPattern *pattern, const Subject *it, const YyWatcher *watcher) {
    if (!pattern->goal_count) {
        trial->unseen = larger(trial->unseen, !is_path(it->path, pattern->start));
        trial->landed_at = trial->unseen > 0 ? YY_NONE : 0;
        return;
    }
    for (int i = 0; i < watcher->sighting_count && trial->landed_at == YY_NONE; i++)
        if (watcher->sightings[i].yoyo == it->slot) take_sighting(trial, pattern, it, &watcher->sightings[i]);
    if (trial->landed_at != YY_NONE) return;
    if (trial->goal != YY_NONE && trial->tick > trial->since + goal_of(trial, pattern)->limit_ticks) give_up(trial);
    while (trial->goal != YY_NONE && is_path(it->path, goal_of(trial, pattern)->path)) {
        const YyGoal *goal = goal_of(trial, pattern);
        int held = trial->tick - (trial->entered > trial->since ? trial->entered : trial->since);
        if (held < goal->hold_ticks || !is_possible(it, goal)) {
            note_progress(trial, pattern, 0.5 + 0.5 * held / larger(held + 1, goal->hold_ticks));
            return;
        }
        meet_goal(trial, pattern);
        if (trial->landed_at != YY_NONE) return;
    }
    if (trial->tick % 2) return; /* measuring the distance in every other tick is enough */
    const YyGoal *goal = goal_of(trial, pattern);
    double metres = goal->path ? to_path(it, goal->path) : to_event(it, &watcher->yoyos[it->slot], goal);
    note_progress(trial, pattern, 0.5 / (1 + metres / it->string->length / CLOSE));
}
