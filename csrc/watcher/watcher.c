/* Each function below looks for a few kinds of event in the motion of one yo-yo. */
#include "watcher.h"

#include "cups.h"
#include "subject.h"

#define STRIDE 0.1             /* m along the floor for each `walked` */
#define NEARBY 0.1             /* string lengths from the pivot */
#define FAR_OFF 0.16           /* string lengths that it must go out to before it is `neared` again */
#define SLIGHTEST_SWING 0.02   /* string lengths */
#define SLOWEST_CROSSING 0.1   /* m/s */
#define TURNING_WOUND 0.5      /* share of the string that must be wound on for a reversal to be `regenerated` */
#define DEEPEST_UNDERPASS 0.35 /* string lengths below the yo-yo */
#define RIDE_TICKS 12          /* on an arm for each `rode` */
#define SLACK 0.05             /* m */
#define TAUT 0.01              /* m that the slack must fall to before it is `slackened` again */
#define TOGETHER 0.15          /* string lengths between the hands */
#define APART 0.5
#define HORIZONTAL 0.8192      /* the sine of 55 degrees */
#define STEEP 2.0              /* height over width, from which one hand is above the other */

static void see(YyWatcher *watcher, const Subject *it, int type, double value, int sense) {
    if (watcher->sighting_count < YY_MAX_SIGHTINGS && !watcher->is_ignored[type])
        watcher->sightings[watcher->sighting_count++] = (YySighting){type, it->slot, sense, value};
}

static int sense_of_way(const Subject *it, double way) { return way > 0 ? it->string->sense : -it->string->sense; }
static YyVec from_pivot(const Subject *it) { return sub(it->yoyo->position, it->yoyo->pivot); }

/* Returns the degrees from the pivot to the yo-yo, -45 to 315: 0 is forwards or the free hand's side, and 90 is up. */
static double bearing(const Subject *it) {
    YyVec way = mirrored(it, from_pivot(it));
    double shifted = yy_atan2(way.y, way.x) * 180 / PI + 45;
    return (shifted < 0 ? shifted + 360 : shifted) - 45;
}

/* Turns and swings are counted afresh when the yo-yo reaches the end of its string, and in each new lacing. */
static void count_afresh(YyMemory *memory, const YyYoyoChannels *yoyo) {
    memory->orbit_from = yoyo->sweep;
    memory->orbit_low = memory->orbit_high = yoyo->position.y;
    memory->turned_at = yoyo->position.x;
    memory->flops = (int)(yoyo->yaw / TAU);
}

/* Turns one of the kernel's events into a sighting. YY_UNWOUND's value changes from the spin, which the bench reads,
 * to the direction of the throw, which patterns ask for. */
static void pass_on(YyWatcher *watcher, const Subject *it, const YyEvent *event) {
    if (event->type == YY_UNWOUND) {
        see(watcher, it, YY_UNWOUND, bearing(it), 0);
        count_afresh(&watcher->yoyos[it->slot], it->yoyo);
    } else if (event->type == YY_WHIPPED) {
        see(watcher, it, YY_WHIPPED, fabs(event->value), sense_of_way(it, event->value));
    } else {
        see(watcher, it, event->type, event->value, 0);
    }
}

static void watch_lacing(YyWatcher *watcher, const Subject *it, YyMemory *memory) {
    if (memory->revision == it->yoyo->revision) return;
    memory->revision = it->yoyo->revision;
    if (is_path(it->path, memory->path.text)) return;
    memory->path = it->world->paths[it->slot];
    see(watcher, it, YY_LACED, 0, 0);
    count_afresh(memory, it->yoyo);
}

static void widen_box(YyMemory *memory, YyVec place) {
    memory->low = vec(smaller(memory->low.x, place.x), smaller(memory->low.y, place.y));
    memory->high = vec(larger(memory->high.x, place.x), larger(memory->high.y, place.y));
}

static void watch_swing(YyWatcher *watcher, const Subject *it, YyMemory *memory) {
    YyVec out = from_pivot(it), velocity = it->yoyo->velocity;
    double length = it->string->length;
    int is_asleep = it->yoyo->wound == 0; /* a yo-yo on its way up or down the string is not swinging */
    if (is_asleep && memory->velocity.y > 0 && velocity.y <= 0)
        see(watcher, it, YY_PEAKED, height_over_hands(it) / length, 0);
    if (memory->velocity.x * velocity.x < 0) {
        double travel = (it->yoyo->position.x - memory->turned_at) / length;
        memory->turned_at = it->yoyo->position.x;
        if (fabs(travel) > SLIGHTEST_SWING) see(watcher, it, YY_SWUNG, fabs(travel), sense_of_way(it, travel));
    }
    if (is_asleep && memory->side * out.x < 0 && out.y < 0 && fabs(velocity.x) > SLOWEST_CROSSING)
        see(watcher, it, YY_CROSSED, fabs(velocity.x), sense_of_way(it, out.x));
    double distance = norm(out) / length;
    if (distance < NEARBY && !memory->is_near) see(watcher, it, YY_NEARED, bearing(it), 0);
    memory->is_near = distance < NEARBY || (memory->is_near && distance <= FAR_OFF);
    memory->velocity = velocity;
    memory->side = out.x;
}

static void watch_orbit(YyWatcher *watcher, const Subject *it, YyMemory *memory) {
    double height = it->yoyo->position.y, turned = it->yoyo->sweep - memory->orbit_from;
    memory->orbit_low = smaller(memory->orbit_low, height);
    memory->orbit_high = larger(memory->orbit_high, height);
    if (fabs(turned) < TAU) return;
    see(watcher, it, YY_ORBITED, (memory->orbit_high - memory->orbit_low) / it->string->length,
        sense_of_way(it, turned));
    memory->orbit_from += sign(turned) * TAU;
    memory->orbit_low = memory->orbit_high = height;
}

static void watch_coil(YyWatcher *watcher, const Subject *it, YyMemory *memory) {
    double wound = it->yoyo->wound;
    int is_winding = wound > memory->wound && memory->wound > 0;
    if (memory->is_winding && !is_winding && wound > TURNING_WOUND) {
        int sense = sense_of_way(it, cross(from_pivot(it), it->yoyo->velocity));
        see(watcher, it, YY_REGENERATED, norm(from_pivot(it)) / it->string->length, sense);
    }
    memory->is_winding = is_winding && wound < 1;
    memory->wound = wound;
}

/* A lap is counted from where the weight was let go, or from where it last turned back. */
static void watch_weight(YyWatcher *watcher, const Subject *it, YyMemory *memory) {
    int was_whirling = memory->is_whirling;
    memory->is_whirling = it->yoyo->loose_end == YY_WEIGHT_FREE;
    if (was_whirling && !memory->is_whirling) see(watcher, it, YY_GRABBED, 0, 0);
    if (!memory->is_whirling) return;
    YyVec out = sub(it->yoyo->start, it->yoyo->pivot);
    double now = yy_atan2(out.y, out.x), change = was_whirling ? reduced_angle(now - memory->whirl_bearing) : 0;
    memory->whirl_gone = was_whirling && change * memory->whirl_gone >= 0 ? memory->whirl_gone + change : change;
    memory->whirl_bearing = now;
    if (fabs(memory->whirl_gone) < TAU) return;
    see(watcher, it, YY_WHIRLED, 0, sense_of_way(it, memory->whirl_gone));
    memory->whirl_gone = 0;
}

static void watch_floor_and_axis(YyWatcher *watcher, const Subject *it, YyMemory *memory) {
    double walked = it->yoyo->position.x - memory->floor_from;
    int has_walked = memory->is_on_floor && it->yoyo->on_floor && fabs(walked) >= STRIDE;
    if (has_walked) see(watcher, it, YY_WALKED, fabs(it->yoyo->velocity.x), sense_of_way(it, walked));
    if (has_walked || !memory->is_on_floor) memory->floor_from = it->yoyo->position.x;
    memory->is_on_floor = it->yoyo->on_floor;
    if (it->yoyo->yaw < (memory->flops + 1) * TAU) return;
    memory->flops++;
    see(watcher, it, YY_FLOPPED, 0, 0);
}

static int has_string(const YyString *string, int hand) {
    int found = hand == string->hand;
    for (int i = 1; i < string->node_count - 1; i++) found |= string->nodes[i].body == finger_id(hand);
    return found;
}

/* In an underpass, a hand that has string goes beneath a mounted yo-yo from one side to the other. */
static void watch_underpasses(YyWatcher *watcher, const Subject *it, YyMemory *memory) {
    for (int hand = 0; hand < YY_HANDS && it->yoyo->contact_count; hand++) {
        YyVec to_hand = sub(it->world->channels.hands[hand].position, it->yoyo->position);
        double depth = -to_hand.y / it->string->length;
        int has_passed = memory->fingers_aside[hand] * to_hand.x < 0 && depth > 0 && depth < DEEPEST_UNDERPASS;
        if (has_passed && has_string(it->string, hand) && is_mount(it->path))
            see(watcher, it, YY_UNDERPASSED, depth, sense_of_hand(it, hand));
        memory->fingers_aside[hand] = to_hand.x;
    }
}

static void watch_handling(YyWatcher *watcher, const Subject *it, YyMemory *memory) {
    const YyYoyoChannels *yoyo = it->yoyo;
    memory->riding_ticks = yoyo->on_arm ? memory->riding_ticks + 1 : 0;
    if (yoyo->on_arm && memory->riding_ticks % RIDE_TICKS == 0)
        see(watcher, it, YY_RODE, yoyo->up_arm, sense_of_hand(it, yoyo->on_arm - 1));
    int was_slack = memory->is_slack;
    memory->is_slack = yoyo->slack > (was_slack ? TAUT : SLACK);
    if (memory->is_slack && !was_slack) see(watcher, it, YY_SLACKENED, 0, 0);
    for (int hand = 0; hand < YY_HANDS; hand++)
        if ((yoyo->pinches & ~memory->pinches) >> hand & 1) see(watcher, it, YY_PINCHED, 0, sense_of_hand(it, hand));
    memory->pinches = yoyo->pinches;
}

static void watch_cups(YyWatcher *watcher, const Subject *it, YyMemory *memory) {
    YySighting seen[2];
    int count = yy_watch_cups(it, &memory->cup, seen);
    for (int i = 0; i < count; i++) see(watcher, it, seen[i].type, seen[i].value, seen[i].sense);
}

int yy_watch(YyWatcher *watcher, const YyWorld *world) {
    Subject subjects[YY_MAX_YOYOS];
    watcher->sighting_count = 0;
    for (int i = 0; i < world->yoyo_count; i++) subjects[i] = subject_of(world, i);
    for (int i = 0; i < world->event_count; i++) pass_on(watcher, &subjects[world->events[i].yoyo], &world->events[i]);
    for (int i = 0; i < world->yoyo_count; i++) watch_lacing(watcher, &subjects[i], &watcher->yoyos[i]);
    for (int i = 0; i < world->yoyo_count; i++) {
        const Subject *it = &subjects[i];
        YyMemory *memory = &watcher->yoyos[i];
        widen_box(memory, it->yoyo->position);
        if (it->yoyo->state != YY_OUT) continue;
        watch_swing(watcher, it, memory);
        watch_orbit(watcher, it, memory);
        watch_coil(watcher, it, memory);
        watch_weight(watcher, it, memory);
        watch_floor_and_axis(watcher, it, memory);
        watch_underpasses(watcher, it, memory);
        watch_handling(watcher, it, memory);
        watch_cups(watcher, it, memory);
        YySighting lap = yy_watch_thigh(memory, world, i);
        if (lap.type != YY_NONE) see(watcher, it, lap.type, lap.value, lap.sense);
    }
    return watcher->sighting_count;
}

static int circumstances_of_other(const Subject *it) {
    if (partner_of(it->world, it->slot) < 0) return 0;
    Subject other = subject_of(it->world, partner_of(it->world, it->slot));
    int is_below = other.yoyo->position.y < smaller(hand_place(it, THROW_HAND).y, hand_place(it, FREE_HAND).y);
    return YY_IS_OTHER_OUT * (other.yoyo->state == YY_OUT) + YY_IS_OTHER_MOUNTED * is_mount(other.path) +
           YY_IS_OTHER_BELOW * is_below + YY_IS_OTHER_CARRYING * (borrowed_strands(it->world, it->slot) > 0);
}

int yy_circumstances(const YyWorld *world, int yoyo) {
    Subject it = subject_of(world, yoyo);
    YyVec span = in_lengths(&it, sub(hand_place(&it, FREE_HAND), hand_place(&it, THROW_HAND)));
    return YY_IS_PINCHED * (it.yoyo->pinches != 0) + YY_IS_MOUNTED * is_mount(it.path) + YY_IS_CROSSED * (span.x < 0) +
           YY_IS_STACKED * (fabs(span.y) > STEEP * fabs(span.x)) +
           YY_IS_TOGETHER * (dot(span, span) < TOGETHER * TOGETHER) + YY_IS_APART * (dot(span, span) > APART * APART) +
           YY_IS_HORIZONTAL * (it.yoyo->flatness > HORIZONTAL) + circumstances_of_other(&it);
}
