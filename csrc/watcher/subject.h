/* A Subject is one yo-yo and its string as a right-handed player has them. The watcher, runner and trials use it. */
#ifndef YY_SUBJECT_H
#define YY_SUBJECT_H

#include "../internal.h"

enum { THROW_HAND, FREE_HAND };

typedef struct {
    const YyWorld *world;
    const YyYoyoChannels *yoyo;
    const YyString *string;
    const char *path;
    int slot;
} Subject;

static inline Subject subject_of(const YyWorld *world, int slot) {
    return (Subject){world, &world->channels.yoyos[slot], &world->strings[slot], world->paths[slot].text, slot};
}

static inline YyVec mirrored(const Subject *it, YyVec a) { return vec(a.x * it->string->sense, a.y); }

static inline YyVec in_lengths(const Subject *it, YyVec a) {
    return vec(a.x * it->string->sense / it->string->length, a.y / it->string->length);
}

/* `role` is THROW_HAND or FREE_HAND. */
static inline int hand_in_role(const Subject *it, int role) { return it->string->hand ^ role; }

/* Returns the sense that an event gives a hand: 1 for the throw hand, and -1 for the free hand. */
static inline int sense_of_hand(const Subject *it, int hand) { return hand == it->string->hand ? 1 : -1; }

static inline YyVec hand_place(const Subject *it, int role) {
    return it->world->channels.hands[hand_in_role(it, role)].position;
}

static inline double height_over_hands(const Subject *it) {
    return it->yoyo->position.y - larger(hand_place(it, THROW_HAND).y, hand_place(it, FREE_HAND).y);
}

static inline int is_path(const char *path, const char *other) { return other && !strcmp(path, other); }
static inline int is_on_the_body(const char *path) { return strpbrk(path, "RNABLM") != NULL; }
static inline int is_mount(const char *path) { return strpbrk(path, "YO") != NULL; }

/* The loop is the flying rope that hangs from the gap or, until some does, the half that is next to the yo-yo. */
static inline int first_of_loop(const Subject *it) { return it->yoyo->gap >= 0 ? it->yoyo->gap : YY_POINTS / 2; }

static inline YyVec middle_of_loop(const Subject *it) {
    YyVec sum = vec(0, 0);
    int count = YY_POINTS - first_of_loop(it);
    for (int i = first_of_loop(it); i < YY_POINTS; i++) sum = add(sum, rope_point(&it->string->rope, i));
    return vec(sum.x / count, sum.y / count);
}

#endif
