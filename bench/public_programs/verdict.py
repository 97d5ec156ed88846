"""Decides whether a rewritten program trained as its original did."""

import math

from public_programs.training import Training

TOLERANCE = 1e-4
FEWEST_LOSSES = 4


def largest_difference(reference: Training, migrated: Training) -> float | None:
    """Relative, because AMP scales losses by 65,536. None if the losses do not pair up."""
    if not reference.losses or len(reference.losses) != len(migrated.losses):
        return None
    if not all(map(math.isfinite, reference.losses + migrated.losses)):
        return math.inf
    return max(
        abs(actual - expected) / (abs(expected) or 1)
        for expected, actual in zip(reference.losses, migrated.losses, strict=True)
    )


def failure_of_original(reference: Training) -> str | None:
    if reference.error:
        return f"the original stops with `{reference.error}`"
    if len(set(reference.losses)) < FEWEST_LOSSES:
        return f"the original gives fewer than {FEWEST_LOSSES} different losses"
    return None


def failure(reference: Training, migrated: Training) -> str | None:
    if unfit := failure_of_original(reference):
        return unfit
    if migrated.error:
        return f"`{migrated.error}`"
    computes_on_cpu = migrated.operators["cpu_compute"] and not migrated.operators["npu_compute"]
    if migrated.loss_devices != {"npu"} or computes_on_cpu:
        return "it does not train on the NPU"
    difference = largest_difference(reference, migrated)
    if difference is None:
        return f"{len(migrated.losses)} losses in place of {len(reference.losses)}"
    if difference > TOLERANCE:
        return "the losses differ"
    return None
