"""The dance says how the body is held and where the feet are, from the music and the last few seconds of play.

A foot's place on the stage is settled when the foot leaves the ground, from what had happened by then. It cannot change
afterwards, so a planted foot never slides, and nothing has to be remembered from one frame to the next.
"""

from math import ceil, cos, floor, hypot, pi, sin
from typing import NamedTuple

from components.command import TICK_RATE
from systems.music import beat_seconds, energy_at
from systems.rendering.rig.moves import FINISH, READY, STANDING, STRUT, Step, last_beat, scaled, step_on
from systems.rendering.scene import Scene
from systems.rendering.vectors import clamped, placed, smooth_step, turned

BESIDE = 0.24  # m to one side of the string, after a front throw
FRONT_YAW = 0.85  # rad. A full profile would hide the far hand, and put the body in the yo-yo's way
UPSTAGE, WALK_ON, ARRIVED = 1.2, 2.1, 0.6  # The entrance is this many m, takes these s, and ends these s before play.
EASY_BEAT = 0.45  # s. Moves are made smaller for beats that are shorter than this.
LIFT_OFF = 0.2  # the share of a beat for which both feet are down
STEP_HEIGHT, WALKING_OUT = 0.07, 0.2  # m
AVERAGED = 0.7  # s over which the yo-yo's place is averaged for the body to follow
SAMPLED = 4  # ticks between the places of the yo-yo that are averaged
FINISHING_STEP = 0.28  # s that each foot takes to reach the finishing pose, once a round is over
CALM = 0.4  # the share of the body's reaction to a trick, and of the finishing pose, that reduced motion keeps


class Foot(NamedTuple):
    x: float
    z: float
    yaw: float
    lift: float = 0.0


class Dance(NamedTuple):
    body: Step
    feet: tuple[Foot, Foot]  # from the performer's place on the stage
    shrugs: tuple[float, float]  # rad by which each shoulder is raised
    depth: float  # m towards the viewer, which is negative during the entrance
    showing: float  # from 0 to 1, as the performer looks at the audience instead of the yo-yo


def _is_muted(scene: Scene) -> bool:
    """Return whether a screen shows the scene without its music, as the trick book does."""
    return not scene.energy and bool(energy_at(scene.music, scene.beat))


def groove_of(scene: Scene) -> float:
    """Return the music's energy, eased over a beat so that the body does not jump when a passage begins."""
    if _is_muted(scene):
        return 0.0
    beat = floor(scene.beat)
    before, after = energy_at(scene.music, beat), energy_at(scene.music, beat + 1)
    return before + (after - before) * smooth_step(scene.beat - beat)


class _Timing(NamedTuple):
    scene: Scene
    still: bool
    seconds: float  # in a beat

    def tick_on(self, beat: float) -> float:
        return self.scene.tick + (beat - self.scene.beat) * self.seconds * TICK_RATE

    def depth_at(self, tick: float) -> float:
        if self.still or self.scene.music.repeats:
            return 0.0
        return -UPSTAGE * smooth_step((-tick / TICK_RATE - ARRIVED) / WALK_ON)

    def finishing(self, step: Step) -> Step:
        """Return a step of the finish, leaning away from the throwing hand, which would hide the face."""
        step, way = scaled(step, CALM if self.still else 1.0), -self.scene.pose.yoyos[0].sense
        return step._replace(shift=way * step.shift, yaw=way * step.yaw, roll=way * step.roll)

    def step(self, beat: int) -> Step:
        music = self.scene.music
        if _is_muted(self.scene):
            return STANDING
        if beat >= last_beat(music) - 1:
            return self.finishing(step_on(music, beat))
        if self.still:
            return STANDING
        if beat < 0 and not music.repeats:
            return STRUT[beat % 2] if self.depth_at(self.tick_on(beat)) < -0.01 else READY
        return scaled(step_on(music, beat), min(1.0, self.seconds / EASY_BEAT))

    def footprint(self, beat: int, step: Step) -> Foot:
        """Return where a foot lands. It is put where a walking body will be half-way through the foot's stay."""
        past, leaves, way = self.scene.past, self.tick_on(beat - 1 + LIFT_OFF), 2 * (beat % 2) - 1
        stance = past.stance_at(leaves - 1)
        stride = (stance - past.stance_at(leaves - 7)) / 6 * self.seconds * TICK_RATE  # m in a beat
        # Walking parts the feet by itself, so the move's own width gives way to it.
        out = step.out + (WALKING_OUT - step.out) * min(0.7, abs(stride) / 0.3)
        turn = past.at(floor(leaves - 1.01)).facing
        x, _, z = placed(turned(0.6 * FRONT_YAW * turn, 0.0), (way * out, 0.0, step.ahead))
        x += stance + (1.6 - LIFT_OFF) * stride - self.scene.pose.stance - BESIDE * turn
        return Foot(x, z + self.depth_at(self.tick_on(beat + 0.6)), FRONT_YAW * turn + way * (0.1 + step.out))


def _swinging(start: Foot, end: Foot, kick: float, share: float) -> Foot:
    """Return a foot between two footprints. It rises before it travels, and has stopped before it comes down."""
    far = hypot(end.x - start.x, end.z - start.z) + 0.2 * abs(end.yaw - start.yaw)
    height, gone = max(kick, min(STEP_HEIGHT, 0.8 * far)), smooth_step((share - 0.1) / 0.8)
    x, z, yaw, _ = (a + (b - a) * gone for a, b in zip(start, end, strict=True))
    return Foot(x, z, yaw, height * sin(pi * share) ** 1.5)


def _following(scene: Scene) -> tuple[float, float, float, float]:
    """Return how far aside, how low and how high the yo-yo has lately been, and how high the hands, as shares."""
    span, aside, low, high, raised, total = AVERAGED * TICK_RATE, 0.0, 0.0, 0.0, 0.0, 0.0
    first = SAMPLED * ceil((scene.tick - span) / SAMPLED)
    age = scene.tick - first + SAMPLED
    for _, _, x, y, hands, _, _ in scene.past.between(first, floor(scene.tick))[::SAMPLED]:
        age -= SAMPLED
        weight = age * (span - age)
        total, aside, raised = total + weight, aside + weight * x, raised + weight * hands
        if y < -0.45:
            low += weight * (-0.45 - y)
        elif y > 0.1:
            high += weight * (y - 0.1)
    low, high = smooth_step(low / total / 0.6), smooth_step(high / total / 0.35)
    return clamped(aside / total / 0.55, -1.0, 1.0), low, high, smooth_step(raised / total / 0.16 + 0.3)


def _with_the_trick(body: Step, scene: Scene, share: float) -> Step:
    """Crouch over a low yo-yo, lean after a wide one, and arch back under a high one. The dance gives way to them."""
    aside, low, high, raised = (share * each for each in _following(scene))
    kept = 1 - 0.5 * max(abs(aside), low, high)
    sink = (1 - 0.6 * low) * body.sink + 0.21 * low + 0.05 * abs(aside) + 0.04 * high
    return body._replace(
        shift=kept * body.shift + 0.1 * aside,
        sink=(1 - 0.7 * raised) * sink,  # Sinking behind raised hands would put the string across the face.
        yaw=kept * body.yaw + 0.15 * aside,
        roll=kept * body.roll - 0.24 * aside,
        pitch=kept * body.pitch + 0.16 * low - 0.3 * high,
    )


def _finished(dance: Dance, timing: _Timing) -> Dance:
    """Step into the finishing pose from wherever the round ended, one foot at a time, and a lifted one first."""
    pose, steps, beat = timing.finishing(FINISH), timing.scene.since_end / FINISHING_STEP, floor(timing.scene.beat)
    feet = list(dance.feet)
    for turn, side in enumerate(sorted((0, 1), key=lambda side: -dance.feet[side].lift)):
        share, start = clamped(steps - turn, 0.0, 1.0), dance.feet[side]
        foot = _swinging(start, timing.footprint(beat - (beat + side) % 2, pose), 0.0, share)
        feet[side] = foot._replace(lift=foot.lift + start.lift * (1 - smooth_step(share)))
    done = smooth_step(steps / 2)
    body = Step(*(a + (b - a) * done for a, b in zip(dance.body, pose, strict=True)))
    return dance._replace(body=body, feet=(feet[0], feet[1]), showing=max(dance.showing, done))


def dance_of(scene: Scene, still: bool) -> Dance:
    timing = _Timing(scene, still, beat_seconds(scene.music, scene.tick) or EASY_BEAT)
    beat, share = floor(scene.beat), scene.beat % 1
    steps = [timing.step(each) for each in (beat - 1, beat, beat + 1)]
    left, planted, next_ = (timing.footprint(beat - 1 + number, step) for number, step in enumerate(steps))
    moving = _swinging(left, next_, steps[2].kick, max(0.0, (share - LIFT_OFF) / (1 - LIFT_OFF)))
    arrived = smooth_step(share)
    body = Step(*(a + (b - a) * arrived for a, b in zip(steps[1], steps[2], strict=True)))
    # The weight goes over the planted foot while the other is in the air.
    body = body._replace(shift=body.shift + 0.3 * moving.lift * (1 if beat % 2 else -1))
    bounce, rocking = 0.0 if still else groove_of(scene), 0.09 * cos(pi * scene.beat)
    shrug = 0.05 - 0.1 * cos(2 * pi * (share - 0.1))  # The shoulders drop just after the knees do.
    depth = timing.depth_at(scene.tick)
    showing = max(smooth_step(-depth / 0.3), smooth_step(scene.beat - last_beat(scene.music) + 0.7))
    dance = Dance(
        _with_the_trick(body, scene, CALM if still else 1.0),
        (moving, planted) if beat % 2 else (planted, moving),
        (bounce * (shrug + rocking), bounce * (shrug - rocking)),
        depth,
        showing,
    )
    return _finished(dance, timing) if scene.since_end and scene.beat < last_beat(scene.music) else dance
