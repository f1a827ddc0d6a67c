/* This header holds what the runner's files share. */
#ifndef YY_FOLLOWING_H
#define YY_FOLLOWING_H

#include "../watcher/subject.h"
#include "runner.h"

/* A Motion is that of the yo-yo or the counterweight, relative to the finger that the yo-yo hangs from, in SI. */
typedef struct {
    YyVec place, velocity;
} Motion;

static inline int is_given(double number) { return number == number; } /* an omitted key is NaN */
static inline int whole(double x) { return (int)nearbyint(x); } /* unlike nearest(), it rounds a half to even */
static inline double to_radians(double degrees) { return degrees * PI / 180; }
static inline double to_degrees(double angle) { return angle * 180 / PI; }

/* Returns the ticks that a step's moves take, which is at least one. */
static inline int move_ticks(const YyStep *step) { return whole(larger(1, step->seconds * YY_TICK_RATE)); }

static inline Motion watched_motion(const Subject *it, const YyStep *step) {
    int is_weight_watched = step->watch == YY_WATCH_WEIGHT;
    return (Motion){mirrored(it, sub(is_weight_watched ? it->yoyo->start : it->yoyo->position, it->yoyo->pivot)),
                    mirrored(it, is_weight_watched ? it->yoyo->start_velocity : it->yoyo->velocity)};
}

/* Returns the body that the yo-yo hangs from. */
static inline int pivot_body(const Subject *it) { return it->string->nodes[it->string->node_count - 2].body; }

/* Says whether a path is in a list that ends with NULL. An entry of "*" matches every path. */
static inline int is_among(const char *path, const char *const *paths) {
    while (*paths && !is_path(path, *paths) && !is_path("*", *paths)) paths++;
    return *paths != NULL;
}

/* moving.c */
void yy_begin_moves(YyFollower *follower, const Subject *it, const YyStep *step);
void yy_move_arms(YyFollower *follower, const Subject *it, const YyStep *step, double push, YyVec targets[2]);
YyVec yy_balanced_wrist(const YyArm *arm, const Subject *it, const YyStep *step, int role);

/* depth.c */
void yy_begin_depth_moves(YyFollower *follower, const YyStep *step);
double yy_depth_of_arm(YyArm *arm, const Subject *it, const YyStep *step, int role);
int yy_is_still_braking_depth(const Subject *it, const YyStep *step);

/* cradling.c */
void yy_cradle(YyArm *arm, const Subject *it, const YyStep *step, int role);

/* tightening.c */
void yy_draw_hands(YyFollower *follower, const Subject *it, double reach);

/* looping.c */
/* `next` is the step that follows, and `seconds` is the time for a pass. `phase` counts passes, and is a whole number
 * at each moment when the yo-yo should reach the end of its string. */
void yy_loop(YyFollower *follower, const Subject *it, const YyStep *step, const YyStep *next, double seconds,
             double phase);

/* waiting.c */
int yy_is_wait_over(YyFollower *follower, const Subject *it, const YyWatcher *watcher, const YyStep *step);

#endif
