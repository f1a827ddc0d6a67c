"""The performer's face shows each expression."""

from itertools import combinations

import numpy as np

from systems.rendering.rig.expression import Expression
from tests.screens.test_picture import viewed


def test_each_expression_changes_the_face_and_nothing_else(app, monkeypatch):
    pictures = []
    for parts in np.eye(5, 4).tolist():  # Each part is shown alone, and the last row is a face at rest.
        monkeypatch.setattr("systems.rendering.solids.face.expression_of", lambda *_, parts=parts: Expression(*parts))
        app.view.angle = 0.0  # Each picture would otherwise turn the yo-yo further.
        pictures.append(viewed(app, size=(640, 360)))
    for one, other in combinations(pictures, 2):
        rows, columns = np.nonzero(np.abs(one - other).max(axis=2) > 40)
        assert len(rows) > 10
        assert max(np.ptp(rows), np.ptp(columns)) < 90
