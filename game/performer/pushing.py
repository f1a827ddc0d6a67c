"""A pushed element is the same script with more behind it."""

from msgspec.structs import replace

from components.definitions.elements import ScriptStep


def pushed(script: tuple[ScriptStep, ...], push: float) -> tuple[ScriptStep, ...]:
    """Up to the first catch, or the last step if it has none, the hands move and tow `push` times as fast."""
    landing = next((index for index, step in enumerate(script) if step.catch), len(script) - 1)
    harder = (
        replace(step, seconds=step.seconds / push, pace=step.pace and (step.pace[0] * push, step.pace[1]))
        for step in script[:landing]
    )
    return (*harder, *script[landing:])
