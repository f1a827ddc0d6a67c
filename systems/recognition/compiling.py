"""Compiles an element's pattern for the kernel's trials and forecasts."""

from functools import lru_cache

from components.definitions.elements import PatternStep
from systems.physics.trials import CompiledPattern
from systems.recognition.patterns import milestones_of


@lru_cache(maxsize=1024)
def compiled(pattern: tuple[PatternStep, ...], second: tuple[PatternStep, ...] = ()) -> CompiledPattern:
    return CompiledPattern(pattern[0].at or "", milestones_of(pattern), compiled(second) if second else None)
