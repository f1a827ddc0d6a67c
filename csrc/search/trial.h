/* A trial is one attempt at one element, measured for a search: how near the motion came to the element's pattern,
 * and how much of it a player would not do. A second string is measured if it has a pattern of its own.
 *
 * The game's own simulation can be observed a tick at a time. A rollout is a whole trial with no Python in any tick.
 * It is blind to other elements, so what a search finds with it is confirmed in the game. cffi reads this file too. */
#ifndef YY_TRIAL_H
#define YY_TRIAL_H

#include "../runner/runner.h"

/* A YyGoal is one step of a pattern. It is filled in by name from the Milestone of components/recognition.py. */
typedef struct {
    const char *path;
    const char *const *tolerated; /* ends with NULL */
    YyEventType event;
    int sense, times, hold_ticks, limit_ticks, may_drop, needs, is_taut, commits;
    double least, most;
} YyGoal;

typedef struct YyPattern {
    const char *start;
    const YyGoal *goals;
    int goal_count;                 /* 0 for a string that has only to stay as it is */
    const struct YyPattern *second; /* for the second string, or NULL if that has none of its own */
} YyPattern;

/* These features describe the move as a spectator would see it. */
typedef struct {
    double flight, roll; /* string lengths from the hands up to the highest peak, off the string and on it */
    int whips, hooks, underpasses, grabs;
    int whirls; /* anticlockwise, less clockwise */
} YyMoveFeatures;

/* These sums measure the things that a good player would not do. */
typedef struct {
    double spin_lost; /* rad/s */
    double blows;     /* against fingers and the floor, with snags and knots */
    double effort;    /* m^2/s of the hands' speed squared */
    double slack;     /* m s of loose string */
    double loosest;   /* m: the most string that was loose while it was mounted */
    double crossing;  /* s of a side mount in which the arms are crossed */
    double strain;    /* N s of tension above a firm pull */
    double grazing;   /* m s by which a whipping hand is in the yo-yo's way */
    double crowding;  /* m s by which the hands, or a hand and the yo-yo, hide each other */
    double dawdling;  /* s of the script in which the yo-yo is out and hardly moves */
    double intrusion; /* m s by which a tilted plane takes the yo-yo, its last run or a hand into the performer */
    double sway;      /* m^2/s of swinging that a mount is left with */
} YyUntidiness;

typedef struct {
    /* These fields are the results. Ticks are counted from the trial's start. */
    int steps_left;
    int script_ticks;
    int landed_at;   /* YY_NONE until the pattern has been met */
    int quickest;    /* ticks between two passes of a loop, or YY_NONE */
    int misses;      /* times that the pattern was given up after a goal that commits */
    double unseen;   /* the fewest goals that were left to meet; a near miss of one counts as a fraction */
    YyVec places[2]; /* where the throw hand and the free hand were going as the script ended */
    YyPath path;     /* as it is now */
    YyMoveFeatures features;
    YyUntidiness untidiness;
    /* These fields are the trial's own working state. */
    int yoyo; /* the one that is measured */
    int tick, last_pass;
    int goal; /* YY_NONE until something has begun the pattern */
    int seen, is_committed, since, entered;
    double first_spin;
    YyVec hands[2];
} YyTrial;

void yy_begin_trial(YyTrial *trial, const YyPattern *pattern, const YyWorld *world, int yoyo);

/* Measure the tick that the watcher has just looked at. */
void yy_observe(YyTrial *trial, const YyPattern *pattern, const YyWorld *world, const YyWatcher *watcher,
                const YyRunner *runner);

/* Note how far the script got. The ticks that follow show whether its result lasts. */
void yy_end_script(YyTrial *trial, const YyRunner *runner);

/* Returns the results of two strings' trials as those of one element, with the two paths side by side. */
YyTrial yy_join_trials(const YyTrial *first, const YyTrial *second);

/* This is the state that a rollout starts from. A rollout works on copies of the world, watcher and runner. */
typedef struct {
    const YyWorld *world;
    const YyWatcher *watcher;
    const YyRunner *runner;
    const YyScript *second_script; /* that the second string's follower has been left with */
    double throw_speed;
} YyStart;

/* The script runs for at most `most_ticks`. If it finishes, the result must last for `linger_ticks`. */
YyTrial yy_roll_out(const YyStart *start, const YyScript *script, const YyPattern *pattern, int front, int most_ticks,
                    int linger_ticks);

#endif
