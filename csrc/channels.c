/* Copies the results of a tick into the channels and paths that kernel.h declares. */
#include "internal.h"

YyBodyRow yy_body_row(int body) { return BODIES[body]; }

static int pinches_of(const YyString *string) {
    int hands = 0;
    for (int i = 1; i < string->node_count - 1; i++)
        if (string->nodes[i].pinched) hands |= 1 << hand_of(string->nodes[i].body);
    return hands;
}

static int loose_end_of(const YyString *string) {
    if (weight_is_free(string)) return YY_WEIGHT_FREE;
    return !is_off_string(string) ? YY_TIED_ON : is_thumb(last_body(string)) ? YY_END_ON_THUMB : YY_YOYO_OFF;
}

static YyHandChannels hand_channels(const YyWorld *world, int hand) {
    const YyHandCommand *command = &world->commands[hand];
    int finger = finger_id(hand);
    return (YyHandChannels){
        .position = flat(world->bodies[finger].position), .depth = world->bodies[finger].position.z,
        .thumb_offset = flat_offset(world, finger, thumb_id(hand)),
        .wrist_offset = command->wrist || command->grind ? flat_offset(world, finger, wrist_id(hand)) : vec(0, 0),
        .give = flat(world->hands[hand].give), .give_depth = world->hands[hand].give.z,
        .tip = command->tip, .in_cup = world->hands[hand].in_cup,
        .finger = command->finger, .thumb = command->thumb, .pinch = command->pinch, .grind = command->grind};
}

static YyVec peg_place(const YyWorld *world, int limb) {
    return is_in_plane(world, limb) ? flat(world->bodies[limb].position) : vec(0, 0);
}

static YyFigureChannels figure_channels(const YyWorld *world) {
    const double *joints = world->figure.joints, *bearings = world->figure.bearings;
    if (!world->figure.is_posed) return (YyFigureChannels){0};
    return (YyFigureChannels){
        joints[YY_ASIDE], joints[YY_AHEAD], joints[YY_TURN], joints[YY_BOW], joints[YY_RIGHT_ARM], joints[YY_LEFT_ARM],
        joints[YY_RIGHT_LEG], joints[YY_LEFT_LEG], bearings[0], bearings[1], peg_place(world, NECK_ID),
        peg_place(world, arm_id(0)), peg_place(world, arm_id(1)), peg_place(world, leg_id(0)),
        peg_place(world, leg_id(1))};
}

static YyYoyoChannels yoyo_channels(const YyWorld *world, int index) {
    const YyYoyo *yoyo = &world->yoyos[index];
    const YyString *string = &world->strings[index];
    const YyBody *body = &world->bodies[yoyo_id(index)], *start = &world->bodies[string->nodes[0].body];
    YyVec3 pivot = pivot_of(world, string);
    YyVec3 hook = string->hook.exists ? world->bodies[hook_id(index)].position : vec3(0, 0, 0);
    return (YyYoyoChannels){
        .position = flat(body->position), .velocity = flat(body->velocity), .pivot = flat(pivot), .hook = flat(hook),
        .start = flat(start->position), .start_velocity = flat(start->velocity),
        .start_offset = flat_offset(world, finger_id(string->hand), string->nodes[0].body),
        .depth = body->position.z, .depth_speed = body->velocity.z, .pivot_depth = pivot.z,
        .start_depth = start->position.z, .hook_depth = hook.z, .tilt = world->tilt,
        .flatness = fabs(dot(yoyo->axis, world->up)),
        .spin = yoyo->spin, .lean = yoyo->lean, .yaw = yoyo->yaw, .up_arm = yoyo->up_arm,
        .slack = string->slack, .sweep = string->sweep, .wound = string->wound / string->length,
        .tension = string->nodes[0].tension,
        .state = yoyo->state, .front = yoyo->front, .stalled = yoyo->stalled,
        .on_floor = yoyo->on_floor, .on_arm = yoyo->on_arm,
        .hand = string->hand, .sense = string->sense, .knots = string->knots, .revision = string->revision,
        .gap = string->flight.gap, .flying = string->flight.flying, .loose_end = loose_end_of(string),
        .behind = string->is_behind, .limb_contacts = world->limb_count ? limb_contacts(string) : 0,
        .pinches = pinches_of(string), .contact_count = string->node_count - 2};
}

/* The last character of a path is always 0, so one that is too long is cut short. */
static void append(YyPath *path, int *length, char letter) {
    if (*length < YY_PATH_CHARS - 1) path->text[(*length)++] = letter;
}

static YyPath path_of(const YyYoyoChannels *yoyo, const YyString *string, int index) {
    if (yoyo->state != YY_OUT) return yoyo->state == YY_HELD ? (YyPath){"in-hand"} : (YyPath){"lost"};
    YyPath path = {""};
    int length = 0;
    if (yoyo->loose_end == YY_WEIGHT_FREE) append(&path, &length, 'W');
    if (yoyo->loose_end == YY_END_ON_THUMB) append(&path, &length, 'E');
    if (yoyo->behind && length) append(&path, &length, ' ');
    if (yoyo->behind) append(&path, &length, 'R');
    for (const YyNode *node = string->nodes + 1; node < string->nodes + string->node_count - 1; node++) {
        int turns = node->turns * string->sense;
        if (length) append(&path, &length, ' ');
        append(&path, &length, letter_of(node->body, string->hand, index));
        if (is_hook(node->body)) continue;
        if (!turns) append(&path, &length, '0');
        for (int turn = 0; turn < turns * sign(turns); turn++) append(&path, &length, turns > 0 ? '+' : '-');
    }
    return path;
}

void yy_fill_channels(YyWorld *world) {
    world->channels.figure = figure_channels(world);
    for (int hand = 0; hand < YY_HANDS; hand++) world->channels.hands[hand] = hand_channels(world, hand);
    for (int i = 0; i < world->yoyo_count; i++) {
        YyYoyoChannels *yoyo = &world->channels.yoyos[i];
        int revision = yoyo->revision;
        *yoyo = yoyo_channels(world, i);
        if (yoyo->revision != revision) world->paths[i] = path_of(yoyo, &world->strings[i], i);
    }
}
