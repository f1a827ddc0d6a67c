/* Looks for a yo-yo that spins on a fingertip or a thumb, and a string that whirls in a helix. */
#include "cups.h"

#define REPORT_TICKS 12  /* in a cup for each `spun` or `hung` */
#define LYING_FLAT 0.7   /* the sine of 45 degrees */
#define OVERHEAD 0.8     /* the cosine of the angle from the axis within which a helix must end */
#define WATCHED_POINT 36 /* of the rope, a quarter of the way from the yo-yo */
#define NARROWEST 0.01   /* m from the helix's middle, within which a point has no bearing */

/* Returns the hand whose tip has the yo-yo, or -1. It does not count while the string bears the weight. */
static int bearer_of(const Subject *it) {
    for (int hand = 0; hand < YY_HANDS && it->yoyo->slack > 0; hand++)
        if (it->world->channels.hands[hand].in_cup == 1 + it->slot) return hand;
    return -1;
}

/* Returns the offset of a point of the rope from the line between its ends, as it is seen along z. */
static YyVec from_chord(const YyRope *rope, int point) {
    YyVec3 start = rope_place(rope, 0), chord = sub(rope_place(rope, YY_LINKS), start);
    YyVec3 place = sub(rope_place(rope, point), start);
    return flat(add_scaled(place, chord, -dot(place, chord) / (dot(chord, chord) + 1e-12)));
}

/* Returns the turns that the rope makes round that line, from one end to the other. Crossing it is half a turn. */
static double turns_of_helix(const YyRope *rope) {
    double angle = 0;
    YyVec last = vec(0, 0);
    for (int point = 1; point < YY_LINKS; point++) {
        YyVec next = from_chord(rope, point);
        if (norm(next) < NARROWEST) continue;
        angle += fabs(turn(last, next));
        last = next;
    }
    return angle / TAU;
}

static int see_helix(const Subject *it, YyCupMemory *memory, YySighting *seen) {
    YyVec3 to_start = unit_of(offset(it->world, yoyo_id(it->slot), it->string->nodes[0].body));
    int is_overhead = fabs(dot(to_start, it->world->yoyos[it->slot].axis)) > OVERHEAD;
    int is_whirling = memory->ticks && it->yoyo->flying && is_overhead;
    YyVec bearing = is_whirling ? from_chord(&it->string->rope, WATCHED_POINT) : vec(0, 0);
    memory->gone = is_whirling ? memory->gone + turn(memory->bearing, bearing) : 0;
    memory->bearing = bearing;
    if (fabs(memory->gone) < TAU) return 0;
    memory->gone = 0;
    *seen = (YySighting){YY_SPIRALLED, it->slot, 0, turns_of_helix(&it->string->rope)};
    return 1;
}

static int see_spin_or_hang(const Subject *it, int hand, YySighting *seen) {
    const YyWorld *world = it->world;
    YyVec3 tip = add(offset(world, yoyo_id(it->slot), tip_body(world, hand)), world->hands[hand].give);
    int is_thumb_tip = world->channels.hands[hand].tip == YY_TIP_THUMB, is_under = dot(tip, world->up) < 0;
    if (is_thumb_tip ? is_under : !is_under || it->yoyo->flatness < LYING_FLAT) return 0;
    *seen = (YySighting){is_thumb_tip ? YY_HUNG : YY_SPUN, it->slot, sense_of_hand(it, hand),
                         norm(cross3(tip, world->yoyos[it->slot].axis))};
    return 1;
}

int yy_watch_cups(const Subject *it, YyCupMemory *memory, YySighting seen[2]) {
    int hand = bearer_of(it);
    if (hand < 0 && !memory->ticks) return 0;
    memory->ticks = hand < 0 ? 0 : memory->ticks + 1;
    int count = see_helix(it, memory, seen);
    return count + (hand >= 0 && memory->ticks % REPORT_TICKS == 0 && see_spin_or_hang(it, hand, seen + count));
}
